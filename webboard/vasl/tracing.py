"""The real shapes of things, traced round their pixels."""

import contourpy
import numpy as np
import shapely

from webboard.board.board import Outline
from webboard.board.outlines import patches
from webboard.board.terrain import BUILDINGS, OUTLINED
from webboard.vasl.archive import Refused
from webboard.vasl.grid import Grid, Mask
from webboard.vasl.survey import Survey

# On the drawn map, where a pixel is about 1.45 across.
_BUILT, _GROWN = 1.2, 1.5  # how far an outline may stray from the pixels
_SPECK = 30  # in area
_OVERLAP = 2  # pixels past the board's edge, so that shapes close over a seam
_MAX_EDGE = 300  # pixels of outline to a hex, on average: real boards have under 60


def outlines(survey: Survey) -> list[Outline]:
    """Raises Refused."""
    return [
        outline
        for terrain in sorted(OUTLINED)
        for shape in traced(survey.grid, survey.shows(terrain), _BUILT if terrain in BUILDINGS else _GROWN)
        for outline in patches(terrain, shape)
    ]


def traced(grid: Grid, mask: Mask, tolerance: float) -> list[shapely.Geometry]:
    """Raises Refused."""
    if not mask.any():
        return []
    edge = np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1])
    if edge > _MAX_EDGE * grid.scale * len(grid.hexes):
        raise Refused("the terrain data (LOSData) is too speckled to be a board")
    padded = np.pad(np.pad(mask, _OVERLAP, "edge"), 1)
    shapes = []
    for start, strip in _strips(padded):
        tracer = contourpy.contour_generator(z=strip.T, fill_type=contourpy.FillType.OuterOffset)
        for points, offsets in zip(*tracer.filled(0.5, 2), strict=True):
            placed = grid.on_the_map(np.asarray(points) + np.array([start, 0]) - _OVERLAP - 0.5)
            outer, *holes = np.split(placed, np.asarray(offsets)[1:-1])
            if (shell := shapely.Polygon(outer)).area >= _SPECK:
                shape = shapely.Polygon(shell.exterior, [one for one in holes if shapely.Polygon(one).area >= _SPECK])
                shapes.append(shape.simplify(tolerance).buffer(0))
    return shapes


def _strips(mask: Mask) -> list[tuple[int, Mask]]:
    """The stretches from west to east that hold anything, since tracing takes some 30 bytes to a pixel."""
    changes = np.flatnonzero(np.diff(mask.any(axis=1))).tolist()
    return [(start, mask[start : end + 2]) for start, end in zip(changes[::2], changes[1::2], strict=True)]
