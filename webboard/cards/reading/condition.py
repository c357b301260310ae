"""Reads what a fight has left on a unit: its broken weapons, and how a vehicle stands."""

from msgspec.structs import replace

from webboard.board.board import Board
from webboard.board.hexes import DIRECTIONS, Hex
from webboard.board.naming import read_hex
from webboard.board.terrain import OBSTACLES
from webboard.cards.reading.values import read_facing
from webboard.files.document import Table, Value
from webboard.files.faults import advice, quoted
from webboard.model.marks import Mark
from webboard.model.scenario import Placement, bypass_of

_MOST_WEAPONS = 20
_OF_VEHICLES = ("disabled", "turret", "bypass", "reverse")


def read_condition(table: Table, unit: Placement, board: Board | None) -> Placement:
    chassis = unit.counter.chassis
    types = [one.type for one in (chassis.weapons if chassis else (*unit.carries, *unit.captured))]
    if chassis is None:
        for key in _OF_VEHICLES:
            if table[key]:
                table[key].fault(f"{key} is only for a vehicle")
        return replace(unit, malfunctioned=_take(table["malfunctioned"], types))
    unit = replace(unit, disabled=_take(table["disabled"], types), reverse=bool(table["reverse"].flag()))
    unit = replace(unit, malfunctioned=_take(table["malfunctioned"], types), turret=_read_turret(table["turret"], unit))
    if unit.reverse and Mark.MOTION not in unit.marks:
        table["reverse"].fault('only a vehicle in Motion is in reverse; add "motion" to its marks')
    return replace(unit, bypass=_read_bypass(table["bypass"], unit, board))


def _take(value: Value, types: list[str]) -> tuple[str, ...]:
    """The types named, each of which is struck off the list."""
    taken = []
    for name in filter(None, (word.text() for word in value.words(_MOST_WEAPONS))):
        if type := next((type for type in types if type.casefold() == name.casefold()), None):
            types.remove(type)
            taken.append(type)
        else:
            value.fault(f"this unit has no {quoted(name)} left{advice(name, types)}")
    return tuple(taken)


def _read_turret(value: Value, unit: Placement) -> int:
    corner = read_facing(value) if value else None
    if not (corner and unit.facing and unit.counter.chassis):
        return 0
    if unit.counter.chassis.turret == "NT":
        value.fault(f"the {unit.counter.chassis.name} has no turret")
    return (corner - unit.facing) % len(DIRECTIONS)


def _read_bypass(value: Value, unit: Placement, board: Board | None) -> Hex | None:
    beside = read_hex(value, board)
    if beside is None or board is None:
        return None
    if unit.at is None or not board.terrain(unit.at) & OBSTACLES:
        value.fault("only a vehicle that stands at woods or a building is in bypass (D2.3)")
    elif bypass_of(replace(unit, bypass=beside)) is None:
        value.fault(f"name a neighbour of {unit.at}, along whose hexside the vehicle faces (D2.32)")
    return beside
