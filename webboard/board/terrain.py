"""The kinds of terrain, and what chapter B gives for each."""

from enum import StrEnum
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
    ROAD = "road"
    PATH = "path"
    GULLY = "gully"
    STREAM = "stream"
    TRENCH = "trench"
    WALL = "wall"
    HEDGE = "hedge"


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
DEPRESSIONS = frozenset({Terrain.GULLY, Terrain.STREAM})

GRAIN_STANDS = range(6, 10)  # months (B15.6)
GRAIN_SLOWS = range(4, 10)
ORCHARD_IN_LEAF = range(4, 11)  # B14


def concealing(held: frozenset[Terrain], month: int) -> bool:
    """Whether a hex that holds these is Concealment Terrain."""
    return any(TRAITS[terrain].conceals and (month in GRAIN_STANDS or terrain is not Terrain.GRAIN) for terrain in held)
