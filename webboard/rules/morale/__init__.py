"""Broken units: rally and rout (A10)."""
