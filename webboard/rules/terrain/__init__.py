"""Fortifications, digging and walls (B)."""
