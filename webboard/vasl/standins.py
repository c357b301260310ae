"""Lists the terrain that we do not play, and what stands in for it."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from webboard.board import Board, Hex, Terrain
from webboard.board.terrain import BUILDINGS, HEXSIDES
from webboard.vasl.codes import READINGS
from webboard.vasl.cover import Cover
from webboard.vasl.survey import Survey

_SEEN = 0.015  # of a hex: less is a stray pixel or two
_SEEN_UNPLAYED = 0.1  # the same, where the hex did not come to hold the stand-in


class StandIn(NamedTuple):
    terrain: str  # theirs
    played_as: str
    hexes: tuple[Hex, ...]

    def __str__(self) -> str:
        return f"{self.terrain}, played as {self.played_as}: {' '.join(map(str, self.hexes))}"


def stand_ins(survey: Survey, board: Board, covers: Mapping[Hex, Cover], grounds: Mapping[Hex, int]) -> list[StandIn]:
    found: defaultdict[tuple[str, str], set[Hex]] = defaultdict(set)
    for hex, patch in survey.grid.patches.items():
        main = board.main_terrain(hex)
        there = board.terrain(hex).union(*(board.between(hex, other) & HEXSIDES for other in hex.neighbours()))
        shares = np.bincount(survey.codes[patch.pixels]) / len(patch.distance)
        for code in np.flatnonzero(shares >= _SEEN).tolist():
            terrain, theirs, _, _ = READINGS[code]
            if terrain in BUILDINGS and main in BUILDINGS:
                terrain = main
            if terrain is Terrain.ROAD and main is Terrain.BRIDGE:  # the shading of its abutments
                continue
            if theirs and (terrain in there or terrain is Terrain.OPEN):
                found[theirs, _words(terrain)].add(hex)
            elif theirs and shares[code] >= _SEEN_UNPLAYED and Terrain.BRIDGE not in there:
                found[theirs, _words(main)].add(hex)
        for terrain in covers[hex].left_out:
            found[f"{_words(terrain)} with {_words(main)}", _words(main)].add(hex)
        if grounds[hex] != board.ground(hex) and main is not Terrain.WATER:
            found[f"level {grounds[hex]}", f"level {board.ground(hex)}"].add(hex)
    return [StandIn(*names, tuple(sorted(hexes))) for names, hexes in sorted(found.items())]


def _words(terrain: Terrain) -> str:
    return "open ground" if terrain is Terrain.OPEN else terrain.replace("-", " ")
