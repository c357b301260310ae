"""Writes a map as the keys that `reader` reads."""

from typing import Any

from webboard.board.board import Board
from webboard.board.terrain import BUILDINGS, DEPRESSIONS, Terrain

# What joins the hexes of one feature into one string. Any other terrain is a plain list.
_JOINERS = dict.fromkeys(BUILDINGS | DEPRESSIONS | {Terrain.ROAD, Terrain.PATH, Terrain.TRENCH}, " ")
_JOINERS |= {Terrain.WALL: "-", Terrain.HEDGE: "-"}


def map_table(board: Board) -> dict[str, Any]:
    """A scenario's [map], or a board file, as plain data. Outlines follow from it."""
    table: dict[str, Any] = {"from": str(board.first), "to": str(board.last)}
    for feature in board.features:
        names, joiner = list(map(str, feature.hexes)), _JOINERS.get(feature.terrain)
        table.setdefault(str(feature.terrain), []).extend([joiner.join(names)] if joiner else names)
    return table | {f"level-{hill.level}": list(map(str, hill.hexes)) for hill in board.hills}
