"""The values printed on counters. Units carry theirs, so a stored game never depends on the shipped data."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Kind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    LEADER = "leader"
    VEHICLE = "vehicle"
    UNKNOWN = "unknown"  # whatever lies under an enemy's "?"


class Drive(StrEnum):
    TRACKED = "tracked"
    HALFTRACK = "halftrack"
    TRUCK = "truck"


class Armour(Struct, frozen=True):
    hull: int
    turret: int


class Chassis(Struct, frozen=True, omit_defaults=True):
    """A vehicle's values (D1)."""

    name: str  # in full, such as "PzKpfw IVH"
    mp: int
    drive: Drive
    size: int = 0  # To Hit DRM
    front: Armour | None = None  # None if unarmoured
    side: Armour | None = None  # the rear too
    open_top: bool = False
    bow_mg: int = 0
    coaxial_mg: int = 0
    aa_mg: int = 0
    unreliable: bool = False  # red MP (D2.51)
    burns_easily: bool = False  # red CS# (D5.7)


class Counter(Struct, frozen=True, omit_defaults=True):
    type: str  # "6-6-6", "8-1", "M5A1"
    kind: Kind
    fp: int = 0
    range: int = 0
    morale: int = 0  # of a vehicle, its crew's (D5.1)
    broken_morale: int = 0
    leadership: int = 0
    quality: Literal["elite", "first", "second", "green", "conscript"] | None = None
    underlined: bool = False  # morale (A1.23)
    half: "Counter | None" = None  # what a squad is reduced to
    chassis: Chassis | None = None


class MachineGun(Struct, frozen=True):
    type: str  # "LMG", "MMG" or "HMG"
    fp: int
    range: int
    rof: int
    breakdown: int
    portage: int


UNKNOWN = Counter("?", Kind.UNKNOWN)
