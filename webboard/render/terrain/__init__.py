"""The ground as cached SVG blocks, one set to a palette."""

from webboard.render.terrain.art import TerrainArt, extent
from webboard.render.terrain.palettes import PALETTES
from webboard.render.terrain.sheet import BLOCK, OVERLAP

__all__ = ["BLOCK", "OVERLAP", "PALETTES", "TerrainArt", "extent"]
