"""Chapter E1: what the dark changes."""
