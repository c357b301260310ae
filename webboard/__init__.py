"""The night rules of Advanced Squad Leader. Every Python name is internal: see docs/formats.md for what is public."""
