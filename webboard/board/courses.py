"""The centre lines of roads, paths, streams, gullies and trenches."""

import math
from itertools import combinations

import shapely
from shapely import LineString, MultiLineString

from webboard.board.board import Board
from webboard.board.hexes import Hex, Point
from webboard.board.shapes import chance, hexes_of, nudged, towards
from webboard.board.terrain import Terrain

ROAD_WIDTH = 21

_SWAY = {Terrain.ROAD: 6, Terrain.PATH: 11, Terrain.STREAM: 11, Terrain.GULLY: 9, Terrain.TRENCH: 0}
_STEPS = 8  # to a bend
_TIGHT_BEND = 0.4  # the share of the way from the dot to the hexside in which a road turns among trees


def exits(board: Board, hex: Hex, terrain: Terrain) -> list[Hex]:
    """The neighbours that a road or the like goes on to.

    One that ends in an edge hex runs off the map, and a stream that ends beside water runs into it.
    """
    onward = [other for other in hex.neighbours() if terrain in board.between(hex, other)]
    beyond = [other for other in hex.neighbours() if other not in board or _mouth(board, other, terrain)]
    if len(onward) == 1 and onward[0] in board and beyond and terrain is not Terrain.TRENCH:
        onward.append(max(beyond, key=lambda other: round(math.dist(other.centre, onward[0].centre))))
    return onward


def courses(board: Board, terrain: Terrain) -> list[LineString]:
    """Smooth lines, each from an end or a junction to the next."""
    pieces = [piece for hex in hexes_of(board, terrain) for piece in _pieces(board, hex, terrain)]
    merged = shapely.line_merge(MultiLineString(pieces))
    return [line for line in shapely.get_parts(merged) if not line.is_empty]


def _pieces(board: Board, hex: Hex, terrain: Terrain) -> list[list[Point]]:
    """The straightest way through the hex, and a branch to it from every other exit."""
    pivot = _pivot(board, hex, terrain)
    onward = exits(board, hex, terrain)
    beyond = [_pivot(board, other, terrain) for other in onward]
    # The mean comes out the same from either hex, so their pieces join.
    ends = [((pivot[0] + x) / 2, (pivot[1] + y) / 2) for x, y in beyond]
    if not ends:
        return [[(pivot[0] - 9, pivot[1]), (pivot[0] + 9, pivot[1])]]
    if len(ends) == 1:
        return [[ends[0], pivot]]
    start, end = max(combinations(ends, 2), key=lambda pair: math.dist(*pair))
    if _among_trees(board, hex, terrain):
        through = [start, *_bend(towards(pivot, start, _TIGHT_BEND), pivot, towards(pivot, end, _TIGHT_BEND)), end]
    else:
        through = [start, *_bend(start, pivot, end)[1:-1], end]
    junction = through[len(through) // 2]
    branches = [
        [side, *_bend(side, towards(side, pivot, 0.5), junction)[1:]] for side in ends if side not in (start, end)
    ]
    mouths = [
        [side, towards(side, other.centre, 0.5)]
        for side, other in zip(ends, onward, strict=True)
        if _mouth(board, other, terrain)
    ]
    return [through, *branches, *mouths]


def _mouth(board: Board, hex: Hex, terrain: Terrain) -> bool:
    return terrain is Terrain.STREAM and Terrain.WATER in board.terrain(hex)


def _among_trees(board: Board, hex: Hex, terrain: Terrain) -> bool:
    return terrain is Terrain.ROAD and Terrain.WOODS in board.terrain(hex)


def _pivot(board: Board, hex: Hex, terrain: Terrain) -> Point:
    """The point that the line bends round. A road keeps to the dots in and next to woods, where its gap is cut."""
    if hex not in board or any(_among_trees(board, near, terrain) for near in (hex, *exits(board, hex, terrain))):
        return hex.centre
    return nudged(hex.centre, _SWAY[terrain], chance(terrain, hex))


def _bend(start: Point, pivot: Point, end: Point) -> list[Point]:
    """The curve that cutting the corner again and again tends to."""
    shares = (step / _STEPS for step in range(_STEPS + 1))
    return [towards(towards(start, pivot, share), towards(pivot, end, share), share) for share in shares]
