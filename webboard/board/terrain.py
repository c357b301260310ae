"""The kinds of terrain, and what chapter B gives for each."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class Terrain(StrEnum):
    """Named as the keys of a board file."""

    OPEN = "open"
    WOODS = "woods"
    BRUSH = "brush"
    GRAIN = "grain"
    ORCHARD = "orchard"
    MARSH = "marsh"
    WATER = "water"
    WOODEN_BUILDING = "wooden-building"
    STONE_BUILDING = "stone-building"
    WOODEN_RUBBLE = "wooden-rubble"
    STONE_RUBBLE = "stone-rubble"
    CRAG = "crag"
    GRAVEYARD = "graveyard"
    SHELLHOLES = "shellholes"
    BRIDGE = "bridge"
    ROAD = "road"
    PATH = "path"
    GULLY = "gully"
    STREAM = "stream"
    TRENCH = "trench"
    WALL = "wall"
    HEDGE = "hedge"
    CLIFF = "cliff"


class Traits(NamedTuple):
    rule: str
    mf: float = 0  # what infantry pay; terrains in one hex add up (A2.4)
    tem: int = 0
    conceals: bool = False  # Concealment Terrain
    hinders: bool = False


TRAITS = {
    Terrain.OPEN: Traits("B1", mf=1),
    Terrain.WOODS: Traits("B13", mf=2, tem=1, conceals=True),
    Terrain.BRUSH: Traits("B12", mf=2, conceals=True, hinders=True),
    Terrain.GRAIN: Traits("B15", mf=1.5, conceals=True, hinders=True),
    Terrain.ORCHARD: Traits("B14", mf=1, conceals=True, hinders=True),
    Terrain.MARSH: Traits("B16", conceals=True, hinders=True),
    Terrain.WATER: Traits("B21"),
    Terrain.WOODEN_BUILDING: Traits("B23", mf=2, tem=2, conceals=True),
    Terrain.STONE_BUILDING: Traits("B23", mf=2, tem=3, conceals=True),
    Terrain.WOODEN_RUBBLE: Traits("B24", mf=3, tem=2, conceals=True),
    Terrain.STONE_RUBBLE: Traits("B24", mf=3, tem=3, conceals=True),
    Terrain.CRAG: Traits("B17", mf=2, tem=1, hinders=True),
    Terrain.GRAVEYARD: Traits("B18", mf=1, tem=1, hinders=True),
    Terrain.SHELLHOLES: Traits("B2", mf=2, tem=1),
    Terrain.BRIDGE: Traits("B6", mf=1),
    Terrain.CLIFF: Traits("B11"),
    Terrain.ROAD: Traits("B3", mf=1),
    Terrain.PATH: Traits("B13.6", mf=1),
    Terrain.GULLY: Traits("B19", mf=2),
    Terrain.STREAM: Traits("B20", mf=3),
    Terrain.TRENCH: Traits("B27.5", mf=1, tem=2),
    Terrain.WALL: Traits("B9", mf=1, tem=2),
    Terrain.HEDGE: Traits("B9", mf=1, tem=1),
}

BUILDINGS = frozenset({Terrain.WOODEN_BUILDING, Terrain.STONE_BUILDING})
OBSTACLES = BUILDINGS | {Terrain.WOODS}
RUBBLE = frozenset({Terrain.WOODEN_RUBBLE, Terrain.STONE_RUBBLE})
CRAMPED = OBSTACLES | RUBBLE  # where a vehicle or a heavy weapon is slow to turn
DEPRESSIONS = frozenset({Terrain.GULLY, Terrain.STREAM})
CHAINS = DEPRESSIONS | {Terrain.ROAD, Terrain.PATH, Terrain.TRENCH}  # these run from hex to hex
HEXSIDES = frozenset({Terrain.WALL, Terrain.HEDGE, Terrain.CLIFF})
OUTLINED = OBSTACLES | {Terrain.BRUSH, Terrain.GRAIN}
UNFIT_TO_DIG = BUILDINGS | RUBBLE | {Terrain.MARSH, Terrain.WATER, Terrain.BRIDGE}  # B27.1

GRAIN_STANDS = range(6, 10)  # months (B15.6)
GRAIN_SLOWS = range(4, 10)
ORCHARD_IN_LEAF = range(4, 11)  # B14


_OVERLAYS = frozenset({Terrain.ROAD, Terrain.PATH, Terrain.TRENCH})
_MIXES = [
    *({building, Terrain.WOODS} for building in BUILDINGS),
    *({depression, cover} for depression in DEPRESSIONS for cover in (Terrain.WOODS, Terrain.BRUSH, Terrain.BRIDGE)),
    *({Terrain.SHELLHOLES, cover} for cover in (Terrain.ORCHARD, Terrain.GRAIN, Terrain.BRUSH)),
    {Terrain.BRIDGE, Terrain.WATER},
    {Terrain.BRIDGE, Terrain.MARSH},
]


def can_share(one: Terrain, other: Terrain, spanned: bool = False) -> bool:
    """Whether one hex may hold both. A road crosses water only where it is `spanned` by a bridge."""
    pair = {one, other}
    if spanned and pair == {Terrain.ROAD, Terrain.WATER}:
        return True
    return one == other or pair in _MIXES or (Terrain.WATER not in pair and not pair.isdisjoint(_OVERLAYS))


@lru_cache(maxsize=1024)
def concealing(held: frozenset[Terrain], month: int) -> bool:
    """Whether a hex that holds these is Concealment Terrain."""
    return any(TRAITS[terrain].conceals and (month in GRAIN_STANDS or terrain is not Terrain.GRAIN) for terrain in held)


def may_be_read_as(old: Terrain, new: Terrain) -> bool:
    """Hexside for hexside, chain for chain, and hex for hex; anything may be read as open ground."""
    alike = all((old in kind) == (new in kind) for kind in (CHAINS, HEXSIDES))
    return new is Terrain.OPEN or (alike and new is not Terrain.BRIDGE)
