"""Guns and rockets, which must hit before they can hurt (C)."""
