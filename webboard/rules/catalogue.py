"""The shipped counters (counters.toml), found by the names that players give them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from webboard.files.faults import advice, quoted
from webboard.rules.counters import Chassis, Counter, Kind, Gun

_OTHER_WEAPONS = {"atr", "baz", "bazooka", "dc", "flamethrower", "ft", "mortar", "mtr", "panzerschreck", "psk", "radio"}


class _Squad(Struct, forbid_unknown_fields=True):
    type: str
    quality: Literal["elite", "first", "second", "green", "conscript"]
    broken: int
    half: str
    half_broken: int
    underlined: bool = False


class _Army(Struct, forbid_unknown_fields=True):
    crew_morale: int
    squads: list[_Squad]
    machine_guns: list[Gun]


class _Vehicle(Struct, forbid_unknown_fields=True):
    type: str
    chassis: Chassis
    also: tuple[str, ...] = ()  # other names


class _Sheet(Struct, forbid_unknown_fields=True):
    leaders: list[str]
    nations: dict[str, _Army]
    vehicles: list[_Vehicle]


def counter(nation: str, text: str) -> Counter:
    """A nation's own infantry, or any vehicle with a crew of that nation. Raises LookupError with the cause."""
    name = _spelling(text)
    if name in _counters(nation):
        return _counters(nation)[name]
    if owners := [other for other in _sheet().nations if name in _counters(other)]:
        raise LookupError(_foreign(_counters(owners[0])[name].type, owners, nation))
    raise LookupError(f"{quoted(text)} is not a type of unit{advice(text, (each.type for each in counters(nation)))}")


def machine_gun(nation: str, text: str) -> Gun:
    """Raises LookupError with the cause."""
    name = _spelling(text)
    guns = _machine_guns(nation)
    if name in guns:
        return guns[name]
    if owners := [other for other in _sheet().nations if name in _machine_guns(other)]:
        raise LookupError(_foreign(name.upper(), owners, nation))
    if name in ("pf", "panzerfaust"):
        raise LookupError("a Panzerfaust is not listed: German infantry check for one when they fire (C13.31)")
    types = [gun.type for gun in guns.values()]
    hint = f"; choose from {', '.join(types)}" if name in _OTHER_WEAPONS else advice(text, types)
    raise LookupError(f"{quoted(text)} is not a machine gun, and other weapons are not played yet{hint}")


def counters(nation: str) -> list[Counter]:
    """Every unit that the nation may field."""
    return list(dict.fromkeys(_counters(nation).values()))


def _foreign(type: str, owners: list[str], nation: str) -> str:
    return f"the {type} is {' or '.join(map(str.title, owners))}, and this side is {nation.title()}"


def _spelling(text: str) -> str:
    """Signs count only among bare numbers, where 6-1 must not pass for 6+1."""
    text = re.sub(r"[_\u2010-\u2015\u2212]", "-", "".join(text.lower().split()))
    return re.sub(r"[-/.]", "", text) if re.search("[a-z]", text) else text


@cache
def _sheet() -> _Sheet:
    text = Path(__file__).with_name("counters.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), _Sheet)


def _army(nation: str) -> _Army:
    nations = _sheet().nations
    if nation not in nations:
        raise LookupError(f"{quoted(nation)} is not a nation{advice(nation, nations)}")
    return nations[nation]


def _machine_guns(nation: str) -> dict[str, Gun]:
    return {_spelling(gun.type): gun for gun in _army(nation).machine_guns}


@cache
def _counters(nation: str) -> dict[str, Counter]:
    """By every spelling. Where two counters share one, the first in the sheet has it."""
    army = _army(nation)
    halves = [_infantry(row, Kind.HALF_SQUAD, row.half, row.half_broken) for row in army.squads]
    squads = [
        _infantry(row, Kind.SQUAD, row.type, row.broken, half) for row, half in zip(army.squads, halves, strict=True)
    ]
    named: dict[str, Counter] = {}
    for each in (*squads, *halves, *map(_leader, _sheet().leaders)):
        named.setdefault(each.type, each)
        named.setdefault(re.sub("[-+]", "", each.type), each)
    for vehicle in _sheet().vehicles:
        crewed = Counter(vehicle.type, Kind.VEHICLE, morale=army.crew_morale, chassis=vehicle.chassis)
        for name in (vehicle.type, vehicle.chassis.name, *vehicle.also):
            named.setdefault(_spelling(name), crewed)
    return named


def _infantry(row: _Squad, kind: Kind, type: str, broken: int, half: Counter | None = None) -> Counter:
    fp, range, morale = map(int, type.split("-"))
    return Counter(type, kind, fp, range, morale, broken, quality=row.quality, underlined=row.underlined, half=half)


def _leader(type: str) -> Counter:
    morale, modifier = int(type[:-2]), int(type[-2:])
    return Counter(type, Kind.LEADER, morale=morale, broken_morale=morale, leadership=modifier)
