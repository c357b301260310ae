"""Reads a scenario's [[side]] and [[unit]] tables."""

import re
from typing import Literal, get_args

from webboard.board.board import Board
from webboard.board.hexes import Hex, parse_corner
from webboard.board.reader import read_hex
from webboard.board.terrain import Terrain
from webboard.files.document import Table, Value
from webboard.files.faults import advice, quoted
from webboard.files.syntax import plain
from webboard.rules import catalogue
from webboard.rules.counters import Counter, Kind, Gun
from webboard.rules.marks import INFANTRY_MARKS, VEHICLE_MARKS, Mark, NightClass
from webboard.rules.scenario import Nation, Placement, Side

MAX_UNITS = 500
MAX_ID = 24  # characters
MAX_CARRIED = 10  # machine guns to a unit
LEADER_PORTAGE = 2  # A4.42
DEFAULT_FACING = 3  # the corner 3/4
RESERVED_IDS = ("referee", "spectator", "both")  # the roles that are not a side

_SIDE_KEYS = ("id", "nation", "elr", "san", "role")
_UNIT_KEYS = ("id", "side", "type", "at", "carries", "class", "marks", "cloak", "facing")
_NATIONS: tuple[Nation, ...] = get_args(Nation)
_ROLES: tuple[Literal["attacker", "defender"], ...] = ("attacker", "defender")
_UNPLAYED = {
    "elr": "elr is read, but Unit Substitution is not played yet",
    "san": "san is read, but snipers are not played yet",
    "role": "role is read, but the Scenario Attacker's Cloaking and the Defender's No Move are not played yet",
}
_BUTTONED_UP = "bu"  # only in files: in a game it is the lack of `ce`
_CLASHES = (
    (Mark.BROKEN, Mark.CONCEALED),
    (Mark.BROKEN, Mark.HIDDEN),
    (Mark.CE, _BUTTONED_UP),
    (Mark.MOTION, Mark.BOGGED),
    (Mark.MOTION, Mark.IMMOBILISED),
)

# By id as typed. None stands for a side with a fault, so that its units are not blamed as well.
Sides = dict[str, Side | None]


def read_sides(top: Table) -> Sides:
    tables = top["side"].tables(_SIDE_KEYS, MAX_UNITS)
    if len(tables) != 2 and not top.misspelt("side"):
        top["side"].fault(f"a scenario has exactly two [[side]] tables, and this has {len(tables)}")
    sides: Sides = {}
    taken: dict[str, str] = {}
    roles = set()
    for table in tables:
        id = _read_id(table, taken, '"us"')
        if id and id.casefold() in RESERVED_IDS:
            table["id"].fault(f"a side may not be called {', '.join(RESERVED_IDS[:-1])} or {RESERVED_IDS[-1]}")
        nation = table.need("nation", '"german"').choice(_NATIONS, "a nation")
        elr, san = table["elr"].integer(0, 5), table["san"].integer(0, 7)
        role = table["role"].choice(_ROLES, "a role")
        if role and role in roles:
            table["role"].fault(f"only one side can be the {role}")
        roles.add(role)
        for key, remark in _UNPLAYED.items():
            if table[key]:
                table[key].note(remark)
        if id:
            sides[id] = Side(id, nation, elr, san, role) if nation else None
    return sides


def read_side(value: Value, sides: Sides) -> Side | None:
    """The side that a value names, in any case."""
    text = value.text()
    if text is None:
        return None
    for id, side in sides.items():
        if id.casefold() == text.casefold():
            return side
    if len(sides) >= 2:  # otherwise it may be the one that could not be read
        value.fault(f"{quoted(text)} is not the id of a side{advice(text, sides)}")
    return None


def read_units(value: Value, sides: Sides, board: Board | None) -> tuple[Placement, ...]:
    taken: dict[str, str] = {}
    units = [_read_unit(table, taken, sides, board) for table in value.tables(_UNIT_KEYS, MAX_UNITS)]
    return tuple(unit for unit in units if unit)


def check_dry(value: Value, hex: Hex, board: Board | None) -> None:
    if board is not None and Terrain.WATER in board.terrain(hex):
        value.fault(f"{hex} is water, where nothing can stand")


def _read_id(table: Table, taken: dict[str, str], example: str) -> str | None:
    value = table.need("id", example)
    id = value.text(MAX_ID)
    if id is None:
        return None
    if not re.fullmatch(r"[\w-]+", id):
        near = "-".join(re.findall(r"[\w-]+", id))
        hint = f'; did you mean "{near}"?' if near else ""
        value.fault(f"an id holds only letters, digits, - and _{hint}")
    elif id.casefold() in taken:
        value.fault(f"{quoted(id)} is already the id of {taken[id.casefold()]}")
    taken.setdefault(id.casefold(), table.whole.place)
    return id


def _read_unit(table: Table, taken: dict[str, str], sides: Sides, board: Board | None) -> Placement | None:
    id = _read_id(table, taken, '"a"')
    side = read_side(table.need("side", '"us"'), sides)
    counter = _read_counter(table.need("type", '"6-6-6"'), side)
    at = read_hex(table.need("at", '"P1"'), board)
    if at:
        check_dry(table["at"], at, board)
    if table["cloak"]:
        table["cloak"].fault("cloak is not played yet")
    carries = _read_carried(table["carries"], side, counter)
    night_class = table["class"].choice(NightClass, "a class")
    marks = _read_marks(table["marks"], counter)
    facing = _read_facing(table["facing"], counter)
    if not (id and side and counter and at):
        return None
    return Placement(id, side.id, counter, at, carries, night_class, marks, facing)


def _read_counter(value: Value, side: Side | None) -> Counter | None:
    text = value.text()
    if text is None or side is None:
        return None
    try:
        return catalogue.counter(side.nation, text)
    except LookupError as error:
        value.fault(str(error))
        return None


def _read_carried(value: Value, side: Side | None, counter: Counter | None) -> tuple[Gun, ...]:
    names = [name for word in value.words(MAX_CARRIED) if (name := word.text())]
    if not names or side is None:
        return ()
    if counter and counter.kind == Kind.VEHICLE:
        value.fault("a vehicle carries no weapons but its own")
        return ()
    guns = []
    for name in names:
        try:
            guns.append(catalogue.machine_gun(side.nation, name))
        except LookupError as error:
            value.fault(str(error))
    load = sum(gun.portage for gun in guns)
    if counter and counter.kind == Kind.LEADER and load > LEADER_PORTAGE:
        value.fault(f"a leader carries at most {LEADER_PORTAGE} PP (A4.42), and this is {load}")
    return tuple(guns)


def _read_facing(value: Value, counter: Counter | None) -> int | None:
    if counter and counter.kind != Kind.VEHICLE:
        if value:
            value.fault("only a vehicle has a facing")
        return None
    text = value.text()
    if text is None:
        return DEFAULT_FACING
    try:
        return parse_corner(text.replace("-", "/"))
    except ValueError:
        value.fault(f'{quoted(text)} is not a corner: name two neighbouring directions, such as "3/4"')
        return None


def _read_marks(value: Value, counter: Counter | None) -> tuple[Mark, ...]:
    given = {name for word in _mark_words(value) if (name := _read_mark(word))}
    for one, other in _CLASHES:
        if one in given and other in given:
            value.fault(f"a unit cannot be both {one} and {other}")
    if Mark.DM in given and Mark.BROKEN not in given:
        value.fault('only a broken unit is under dm; add "broken"')
    if counter:
        for name in sorted(given):
            if bearers := _only_for(name, counter):
                value.fault(f"{name} is only for {bearers}")
        # A stunned crew has ducked, whatever its vehicle's top (D5.34).
        if counter.chassis and counter.chassis.open_top and given.isdisjoint({_BUTTONED_UP, Mark.STUNNED}):
            given.add(Mark.CE)
    if Mark.HIDDEN in given:
        given.discard(Mark.CONCEALED)
    return tuple(mark for mark in Mark if mark in given)


def _mark_words(value: Value) -> list[Value]:
    """A space parts two marks, except within one such as "first fire"."""
    words = []
    for item in value.items(2 * len(Mark)):
        if isinstance(item.raw, str):
            item = item.part(re.sub(r"(?i)(?<=[a-z]) (fire|move)\b", r"-\1", item.raw))
        words += item.words(2 * len(Mark))
    return words


def _read_mark(word: Value) -> str | None:
    spelt = plain(word.raw) if isinstance(word.raw, str) else None
    if spelt == "cloaked":
        word.fault("the mark cloaked is not played yet")
        return None
    return Mark.IMMOBILISED if spelt == "immobilized" else word.choice((*Mark, _BUTTONED_UP), "a mark")


def _only_for(name: str, counter: Counter) -> str | None:
    """Who may bear the mark, if this counter may not."""
    if name == Mark.WOUNDED and counter.kind != Kind.LEADER:
        return "leaders"
    if name in (Mark.CE, _BUTTONED_UP) and not (counter.chassis and counter.chassis.front):
        return "armoured vehicles"
    if counter.kind == Kind.VEHICLE:
        return "infantry" if name in INFANTRY_MARKS else None
    return "vehicles" if name in VEHICLE_MARKS else None
