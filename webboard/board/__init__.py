"""Hexes, terrain, outlines and line of sight. Knows no units."""

from webboard.board.board import Board
from webboard.board.hexes import Hex, Location
from webboard.board.terrain import Terrain

# What nearly every user of the package needs.
__all__ = ["Board", "Hex", "Location", "Terrain"]
