"""Reads a [[weapon]] or a [[vehicle]] table."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from webboard.cards.catalogue import armament
from webboard.cards.reading.sheet import Sheet
from webboard.files.document import Table, Value
from webboard.files.faults import quoted
from webboard.model.counters import (
    Armour,
    Chassis,
    Counter,
    Drive,
    Gun,
    Kind,
    Launcher,
    MachineGun,
    ManualWeapon,
    WeaponType,
)

WEAPON_KEYS = ("like", "fp", "range", "rof", "breakdown", "repair", "portage", "to-hit", "to-kill")
_OF_THE_GUN = ("rof", "breakdown", "he", "to-kill")
VEHICLE_KEYS = (
    *("like", "name", "mp", "drive", "front", "side", "turret", "size", "gun", *_OF_THE_GUN),
    *("bmg", "cmg", "aamg", "aamg-rof", "aamg-forward", "open-top", "unreliable", "burns-easily"),
    *("survival", "capacity", "points"),
)

_MOST_FP, _MOST_TO_KILL, _MOST_ARMOUR = 36, 40, 26
_TURRETS: tuple[Literal["T", "ST", "RST", "NT"], ...] = ("T", "ST", "RST", "NT")
_BARRELS: dict[str, Literal["", "L", "LL"]] = {"": "", "*": "", "L": "L", "LL": "LL"}
# Each by the least calibre that has it.
_HE = {0: 1, 20: 2, 37: 4, 50: 6, 60: 8, 70: 12, 80: 16, 100: 20, 120: 24, 150: 30, 200: 36}
_AT_A_TRUCK = {0: 7, 37: 8, 65: 9, 85: 10, 100: 11}
# The basic TK# (C7.31). That of a 76L depends on its nation.
_TO_KILL = {"37LL": 11, "50L": 13, "75": 14, "75L": 17}


def read_weapon(table: Table, type: str, models: Mapping[str, WeaponType]) -> WeaponType:
    sheet = Sheet(table)
    like = sheet.like(models, "a weapon") or MachineGun(type, 1, 1, rof=int(not table["to-hit"]), portage=1)
    if not isinstance(like, MachineGun | Launcher):
        return ManualWeapon(type, sheet.number("portage", 0, 5, like.portage))
    sheet.need("fp", "2")
    fp = sheet.number("fp", 1, _MOST_FP, like.fp)
    rof = sheet.number("rof", 0, 3, like.rof)
    breakdown = sheet.number("breakdown", 2, 12, like.breakdown)
    repair = sheet.number("repair", 1, 5, like.repair)
    portage = sheet.number("portage", 0, 5, like.portage)
    to_hit, to_kill = (like.to_hit, like.to_kill) if isinstance(like, Launcher) else ((), 0)
    to_hit = tuple(word.integer(2, 12) or 2 for word in table["to-hit"].words(13)) or to_hit
    if not to_hit:
        sheet.need("range", "7")
        if table["to-kill"]:
            table.need("to-hit", "[10, 9, 8, 7]")
        return MachineGun(type, fp, sheet.number("range", 1, 20, like.range), rof, breakdown, portage, repair)
    if table["range"]:
        table["range"].fault("a rocket launcher has no range: it reaches as far as its to-hit numbers go")
    if not to_kill:
        table.need("to-kill", "15")
    to_kill = sheet.number("to-kill", 1, _MOST_TO_KILL, to_kill)
    return Launcher(type, fp, to_hit, to_kill, rof=rof, breakdown=breakdown, portage=portage, repair=repair)


def read_vehicle(table: Table, type: str, models: Mapping[str, Chassis]) -> Counter:
    sheet = Sheet(table)
    model = sheet.like(models, "a vehicle")
    like = model or Chassis(type, 1, Drive.TRACKED, survival=5)
    sheet.need("mp", "13")
    front = _read_armour(table["front"], like.front)
    side = _read_armour(table["side"], like.side or front) if front else None
    if table["side"] and not front:
        table.need("front", '"8/6"')
    weapons = _read_weapons(sheet, like)
    has_a_gun = any(isinstance(one, Gun) for one in weapons)
    chassis = Chassis(
        name=table["name"].text(40) or type,
        mp=sheet.number("mp", 1, 40, like.mp),
        drive=sheet.choice("drive", Drive, "a drive", like.drive),
        size=sheet.number("size", -2, 2, like.size),
        front=front,
        side=side or front,
        open_top=sheet.flag("open-top", like.open_top) and front is not None,
        turret=sheet.choice("turret", _TURRETS, "a turret", "T" if has_a_gun and not model else like.turret),
        weapons=weapons,
        survival=sheet.number("survival", 0, 12, like.survival),
        capacity=sheet.number("capacity", 0, 40, like.capacity),
        points=sheet.number("points", 0, 20, like.points if model else _points(front, bool(weapons))),
        unreliable=sheet.flag("unreliable", like.unreliable),
        burns_easily=sheet.flag("burns-easily", like.burns_easily),
    )
    if weapons and front is None and not table.misspelt("front"):
        table.whole.fault("an unarmoured vehicle with weapons is not played; give it front = 0, or declare it manual")
    return Counter(type, Kind.VEHICLE, chassis=chassis)


def _points(front: Armour | None, armed: bool) -> int:
    """One, one for its armament, two for its crew, and one to each five of its best armour (A26.212)."""
    return 1 if front is None else 3 + armed + max(1, -(-max(front.hull, front.turret) // 5))


def _read_armour(value: Value, default: Armour | None) -> Armour | None:
    text = value.text()
    if text is None:
        return default
    match = re.fullmatch("([0-9]{1,2})(?: ?/ ?([0-9]{1,2}))?", text)
    if match and max(hull := int(match[1]), turret := int(match[2] or match[1])) <= _MOST_ARMOUR:
        return Armour(hull, turret)
    value.fault(f'{quoted(text)} is not armour: give a number up to {_MOST_ARMOUR}, or hull and turret as "8/6"')
    return default or Armour(0, 0)


def _read_weapons(sheet: Sheet, like: Chassis) -> tuple[Gun | MachineGun, ...]:
    mgs = {one.type.lower(): one for one in like.weapons if isinstance(one, MachineGun)}
    bmg, cmg, aamg = (sheet.number(key, 0, 12, mgs[key].fp if key in mgs else 0) for key in ("bmg", "cmg", "aamg"))
    aa = mgs.get("aamg", MachineGun("", 0, 0))
    rof, forward = sheet.number("aamg-rof", 0, 3, aa.rof), sheet.flag("aamg-forward", aa.forward_only)
    return armament(_read_gun(sheet, like.gun), bmg, cmg, aamg, rof, forward)


def _read_gun(sheet: Sheet, like: Gun | None) -> Gun | None:
    table = sheet.table
    text = (table["gun"].text() or (like.type if like else "none")).upper().replace(" ", "")
    if text == "NONE":
        for key in _OF_THE_GUN:
            if table[key] and not table.misspelt("gun"):
                table[key].fault(f'{key} goes with a gun, such as gun = "75L"')
        return None
    match = re.fullmatch(r"([1-9][0-9]{1,2})(?:MM)?(\*|L{0,2})", text)
    if match is None:
        table["gun"].fault(f'{quoted(str(table["gun"].raw))} is not a calibre and a barrel, such as "75" or "57L"')
        return like
    calibre, barrel = int(match[1]), _BARRELS[match[2]]
    type = f"{calibre}{barrel}"
    to_kill = _TO_KILL.get(type, 0) * (match[2] != "*")
    gun = Gun(type, _by_calibre(_HE, calibre), calibre, to_kill, _by_calibre(_AT_A_TRUCK, calibre), barrel)
    if like:
        gun = like if like.type == text else replace(gun, rof=like.rof, breakdown=like.breakdown)
    if not gun.to_kill:
        table.need("to-kill", "12")
    return replace(
        gun,
        fp=sheet.number("he", 1, _MOST_FP, gun.fp),
        rof=sheet.number("rof", 0, 3, gun.rof),
        breakdown=sheet.number("breakdown", 2, 12, gun.breakdown),
        to_kill=sheet.number("to-kill", 1, _MOST_TO_KILL, gun.to_kill),
    )


def _by_calibre(steps: Mapping[int, int], calibre: int) -> int:
    return steps[max(least for least in steps if least <= calibre)]
