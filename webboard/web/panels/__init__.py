"""The panel beside the map."""
