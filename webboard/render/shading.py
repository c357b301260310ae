"""Dark, within NVR, or illuminated: where each palette shows, and the edges between them."""

import json
import math
from collections.abc import Set as AbstractSet
from functools import lru_cache

from webboard.board.board import Board
from webboard.board.hexes import DIRECTIONS, RADIUS, Y_UNIT, Hex, Lattice, to_point, turned
from webboard.render.ink import Parts, draw, short
from webboard.render.terrain import BLOCK

_RISE = f"{Y_UNIT:.2f}"
# Clockwise along each hexside.
_STROKES = ("54 0", f"27 {_RISE}", f"-27 {_RISE}", "-54 0", f"-27-{_RISE}", f"27-{_RISE}")


def shading(board: Board, seen: frozenset[Hex], lit: frozenset[Hex]) -> Parts:
    parts: Parts = {}
    for palette, hexes in (("moon", seen - lit), ("lit", lit)):
        # The page clips the palette by its edge's path, with the pen put down where it was lifted.
        parts[f"edges/{palette}"] = _edge(hexes, _barriers(board, hexes), f"edge-{palette}")
        parts[f"blocks/{palette}"] = _blocks(hexes)
    if lit - seen:
        parts["edges/hatch"] = _edge(lit - seen, frozenset(), "hatch")
    return parts


def outline(hexes: AbstractSet[Hex], skipping: AbstractSet[tuple[Hex, int]] = frozenset()) -> str:
    """The path round these hexes, lifted over the hexsides skipped."""
    starts: dict[Lattice, tuple[Hex, int]] = {
        hex.vertex(turned(side, -1)): (hex, side)
        for hex in sorted(hexes)
        for side, other in zip(DIRECTIONS, hex.neighbours(), strict=True)
        if other not in hexes
    }
    strokes: list[str] = []
    for vertex in list(starts):
        if vertex in starts:
            strokes.append("M{} {}".format(*map(short, to_point(vertex))))
        while vertex in starts:
            hex, side = starts.pop(vertex)
            strokes.append(("m" if (hex, side) in skipping else "l") + _STROKES[side - 1])
            vertex = hex.vertex(side)
    return "".join(strokes)


@lru_cache(maxsize=512)
def _blocks(hexes: frozenset[Hex]) -> str:
    """The terrain blocks that these hexes touch."""
    blocks = {
        (math.floor((x + across) / BLOCK), math.floor((y + down) / BLOCK))
        for x, y in (hex.centre for hex in hexes)
        for across in (-RADIUS, RADIUS)
        for down in (-Y_UNIT, Y_UNIT)
    }
    return json.dumps(sorted(blocks), separators=(",", ":"))


@lru_cache(maxsize=512)
def _edge(hexes: frozenset[Hex], skipping: frozenset[tuple[Hex, int]], style: str) -> str:
    return str(draw.path(outline(hexes, skipping) or "M0 0", class_=style).tostring())


def _barriers(board: Board, hexes: frozenset[Hex]) -> frozenset[tuple[Hex, int]]:
    """An edge is not drawn over a wall or hedge."""
    return frozenset(side for side in board.barrier_sides if side[0] in hexes)
