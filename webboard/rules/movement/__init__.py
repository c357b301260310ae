"""The Movement Phase: costs, paths and moving along them."""
