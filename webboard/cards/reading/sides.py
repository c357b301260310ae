"""Reads a scenario's two [[side]] tables."""

from typing import Literal

from msgspec.structs import replace

from webboard.board.board import Board
from webboard.cards import catalogue
from webboard.cards.army import Army
from webboard.cards.reading import unplayed
from webboard.cards.reading.areas import read_edge_area
from webboard.cards.reading.names import Names
from webboard.cards.reading.nations import read_nation_id
from webboard.cards.reading.values import together
from webboard.files.document import Table, Value
from webboard.files.faults import quoted
from webboard.model.counters import Kind
from webboard.model.marks import NightClass
from webboard.model.scenario import Allowances, Area, Own, Placement, Side

MAX_TABLES = 500
MAX_ROUNDS = 99
MAX_ALLOWANCE = 99
RESERVED_IDS = ("referee", "spectator", "projector", "student", "hotseat", "both")  # the roles that are not a side

Role = Literal["attacker", "defender"]

_KEYS = ("id", "nation", "elr", "san", "role")
_SPECIAL_RULES = ("ammunition-shortage", "recon", "illuminating-rounds", "observer", "edge")
_ALLOWANCES = Allowances.__struct_fields__
_OF_THE_NIGHT = ("class", "freedom-of-movement", *_ALLOWANCES)
_OTHER_ROLE: dict[Role, Role] = {"attacker": "defender", "defender": "attacker"}


def side_tables(top: Table) -> list[Table]:
    tables = unplayed.tables(top["side"], (*_KEYS, *_SPECIAL_RULES, *_OF_THE_NIGHT), MAX_TABLES)
    if len(tables) != 2 and not top.misspelt("side"):
        top["side"].fault(f"a scenario has exactly two [[side]] tables, and this has {len(tables)}")
    return tables


def read_sides(
    tables: list[Table], date: catalogue.Date, areas: Names[Area], board: Board | None, whole: bool, own: Own
) -> Names[Side]:
    sides = Names[Side]("a side")
    sides.complete = len(tables) >= 2
    for table, role in zip(tables, _roles(tables), strict=True):
        ids = sides.read(table, '"us"')
        if ids and ids[0].casefold() in RESERVED_IDS:
            table["id"].fault(f"a side may not be called {', '.join(RESERVED_IDS[:-1])} or {RESERVED_IDS[-1]}")
        nation = read_nation_id(table.need("nation", '"german"'), own.nations)
        elr, san = table["elr"].integer(0, 5), _san(table["san"])
        shortage, recon = bool(table["ammunition-shortage"].flag()), _recon(table, role, whole)
        rounds = table["illuminating-rounds"].integer(0, MAX_ROUNDS)
        if rounds != 0 or table["observer"]:
            together(table, {"illuminating-rounds": "3", "observer": '"lieutenant"'})
        edge = read_edge_area(table["edge"], areas, board)
        night_class, allowed = table["class"].choice(NightClass, "a class"), _allowances(table, role, date)
        free = bool(table["freedom-of-movement"].flag())
        if free and role != "defender":
            table["freedom-of-movement"].fault('only the side with role = "defender" starts under No Move (E1.21)')
        if ids and nation:
            roster = Army(nation, date, own).roster
            side = Side(ids[0], nation, elr, san, role, roster, shortage, recon, rounds or 0, edge)
            sides.sound[ids[0]] = replace(side, night_class=night_class, allowed=allowed, free_to_move=free)
    return sides


def _allowances(table: Table, role: Role | None, date: catalogue.Date) -> Allowances:
    allowed = Allowances(*(table[key].integer(0, MAX_ALLOWANCE) for key in _ALLOWANCES))
    if allowed.cloaks and role != "attacker":
        table["cloaks"].fault('only the side with role = "attacker" has Cloaking counters (E1.4)')
    if allowed.panzerfausts and date < (1943, 10):
        table["panzerfausts"].fault("the Panzerfaust is not to be had before 1943-10")
    return allowed


def name_observers(tables: list[Table], sides: Names[Side], units: Names[Placement]) -> None:
    """Marks the leader who observes for each side's battery."""
    for table in tables:
        leader = units.get(table["observer"])
        if leader is None or not sides.complete:
            continue
        if leader.counter.kind != Kind.LEADER or sides.place_of(leader.side) != table.whole.place:
            table["observer"].fault(f"{quoted(leader.id)} is not a leader of this side")
        else:
            units.sound[leader.id] = replace(leader, observer=True)


def _roles(tables: list[Table]) -> list[Role | None]:
    """Both sides have one, or neither has."""
    roles = [table["role"].choice(_OTHER_ROLE, "a role") for table in tables]
    if len(roles) != 2:
        return roles
    first, second = roles
    if first and first == second:
        tables[1]["role"].fault(f"only one side can be the {first}")
    return [first or (second and _OTHER_ROLE[second]), second or (first and _OTHER_ROLE[first])]


def _san(value: Value) -> int | None:
    san = value.integer(0, 7)
    if san == 1:
        value.fault("a SAN runs from 2 to 7 (A14.1), or is 0 for no sniper")
    return san or None


def _recon(table: Table, role: Role | None, whole: bool) -> bool:
    recon = bool(table["recon"].flag())
    if recon and role != "attacker":
        table["recon"].fault('only the Scenario Attacker has recon (E1.23): the side with role = "attacker"')
    elif recon and not whole:
        table["recon"].fault("recon is a part of the set-up, which [start] skips")
    return recon
