"""Hexes, terrain, outlines and line of sight. Knows no units."""
