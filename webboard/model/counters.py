"""The values printed on counters. A game carries its own, so it never depends on the shipped data."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct


class Kind(StrEnum):
    SQUAD = "squad"
    HALF_SQUAD = "half-squad"
    CREW = "crew"
    LEADER = "leader"
    HERO = "hero"
    VEHICLE = "vehicle"
    DUMMY = "dummy"
    MANUAL = "manual"  # one that we do not play: the players resolve it
    UNKNOWN = "unknown"  # whatever lies under an enemy's "?"


class Drive(StrEnum):
    TRACKED = "tracked"
    HALFTRACK = "halftrack"
    TRUCK = "truck"


class Armour(Struct, frozen=True):
    hull: int
    turret: int


class WeaponType(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """Any weapon: one that infantry carry, or one with a `mount` on a vehicle."""

    type: str  # "MMG", "BAZ44", "PSK", "75L", "CMG"
    fp: int  # of ordnance, that of a hit on infantry
    range: int = 0  # a MG's Normal Range
    rof: int = 0
    breakdown: int = 12  # a rocket launcher is removed on it
    portage: int = 0
    repair: int = 1
    kind: Literal["mg", "rocket", "cannon", "manual"] = "mg"
    mount: Literal["bow", "coaxial", "aa", "main"] | None = None
    to_hit: tuple[int, ...] = ()  # a rocket's, from range 0
    to_kill: int = 0  # basic, against armour (C7.31, C7.33)
    unarmoured: int = 0  # final, against a truck
    calibre: int = 0  # in mm
    barrel: Literal["", "L", "LL"] = ""
    forward_only: bool = False  # an AAMG that keeps to the hull's arc (D1.83)


class Chassis(Struct, frozen=True, omit_defaults=True):
    """A vehicle's values (D1)."""

    name: str  # in full, such as "PzKpfw IVH"
    mp: int
    drive: Drive
    size: int = 0  # To Hit DRM
    front: Armour | None = None  # None if unarmoured
    side: Armour | None = None  # the rear too
    open_top: bool = False
    turret: Literal["T", "ST", "RST", "NT"] = "NT"
    guns: tuple[WeaponType, ...] = ()
    survival: int = 0  # CS# (D5.6)
    capacity: int = 0  # for passengers, in PP
    points: int = 1  # VP, with its crew
    unreliable: bool = False  # red MP (D2.51)
    burns_easily: bool = False  # red CS# (D5.7)


class Counter(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    type: str  # "6-6-6", "8-1", "M5A1"
    kind: Kind
    fp: int = 0
    range: int = 0
    morale: int = 0  # of a vehicle, its crew's (D5.1)
    broken_morale: int = 0
    leadership: int = 0
    quality: Literal["elite", "first", "second", "green", "conscript"] | None = None
    underlined: bool = False  # morale (A1.23)
    assault_fire: bool = False  # A7.36
    sprays: bool = False  # A7.34
    smoke: int = 0  # the exponent (A24.1)
    # These name other counters of its side's roster.
    half: str | None = None  # what a squad is reduced to
    worse: str | None = None  # what replaces it beyond its ELR (A19.13)
    better: str | None = None  # by Battle Hardening (A15.3)
    chassis: Chassis | None = None
    points: int = 0  # a manual counter's VP


UNKNOWN = Counter("?", Kind.UNKNOWN)
DUMMY = Counter("dummy", Kind.DUMMY, morale=7, broken_morale=7)  # A12.14
HERO, CREW = "hero", "crew"  # their names in every roster
