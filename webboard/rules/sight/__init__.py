"""Who sees what: NVR, light and hindrances (E1.1, E1.9, A6)."""
