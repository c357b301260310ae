"""Bringing a vehicle's weapon to bear: covered arcs, and the price of turning to fire (C3.2, C5.1, D1.8, D3.12)."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from webboard.board import Hex, Terrain
from webboard.board.hexes import DIRECTIONS, corner_name, parse_corner
from webboard.board.terrain import CRAMPED
from webboard.model import Gear, Mark, Phase, Position, Reasons, Refusal, Task, Unit, ids, plus
from webboard.model.counters import MachineGun, WeaponType
from webboard.model.orders import Turn
from webboard.rules.concealment import concealment
from webboard.rules.kernel import BoundOrder, OrderRule, Play, Units
from webboard.rules.kernel.order_rule import check_free, facing
from webboard.words.say import say

_FIRST_CORNER = {"T": 1, "ST": 2, "RST": 2, "NT": 3}  # Case A


class Swing(NamedTuple):
    """How a vehicle stands once it has turned to fire."""

    facing: int
    turret: int
    drm: Reasons


def check_bears(position: Position, vehicle: Unit, weapon: WeaponType, target: Hex, may_turn: bool) -> None:
    name = say("text", text=weapon.type)
    if weapon.mount == "aa" and vehicle.buttoned_up:
        raise Refusal("D1.83", "refusal.aa-buttoned-up")
    if needs_closed_hatch(vehicle, weapon):
        raise Refusal("D1.321", "refusal.turret-exposed", name=name)
    if weapon.mount == "bow" and position.setting.sightlines.line(target, vehicle.hex).barrier is Terrain.WALL:
        raise Refusal("D4.223", "refusal.bow-hull-down")
    # The hull turns only for a gun that has no turret.
    turns = may_turn and (_in_turret(vehicle, weapon) or (weapon.mount == "main" and _may_pivot(vehicle)))
    if _corners_off(vehicle, weapon, target) and not turns:
        raise Refusal("C3.2", "refusal.out-of-arc", name=name)


def needs_closed_hatch(vehicle: Unit, weapon: WeaponType) -> bool:
    """The guns of a restricted slow turret cannot be served while its crew is exposed (D1.321)."""
    return _in_turret(vehicle, weapon) and vehicle.chassis.turret == "RST" and not vehicle.buttoned_up


def swing(position: Position, vehicle: Unit, weapons: Iterable[WeaponType], target: Hex) -> Swing:
    assert vehicle.facing is not None
    weapon = max(weapons, key=lambda one: len(_corners_off(vehicle, one, target)))
    turns = _corners_off(vehicle, weapon, target)
    if not turns:
        return Swing(vehicle.facing, vehicle.turret, ())
    cramped = 2 if position.board.terrain(vehicle.hex) & CRAMPED and not vehicle.bypass else 1
    drm = (plus((_FIRST_CORNER[vehicle.chassis.turret] + len(turns) - 1) * cramped, "drm.turning", "C5.1"),)
    if _in_turret(vehicle, weapon):
        return Swing(vehicle.facing, (turns[-1].corner - vehicle.facing) % 6, drm)
    return Swing(turns[-1].corner, 0, drm)


def turn(play: Play, vehicle: Unit, to: Swing) -> None:
    play.put(replace(play.unit(vehicle.id), facing=to.facing, turret=to.turret))


def _in_turret(vehicle: Unit, weapon: WeaponType) -> bool:
    return weapon.mount in ("main", "coaxial") and vehicle.chassis.turret != "NT"


def _may_pivot(vehicle: Unit) -> bool:
    return vehicle.mobile and vehicle.gear is Gear.STOPPED and not vehicle.bypass


def _corners_off(vehicle: Unit, weapon: WeaponType, target: Hex) -> tuple[Turn, ...]:
    """The fewest turns that put the target in the weapon's arc."""
    assert vehicle.facing is not None
    if target == vehicle.hex or (isinstance(weapon, MachineGun) and weapon.mount == "aa" and not weapon.forward_only):
        return ()
    facing = vehicle.turret_facing if _in_turret(vehicle, weapon) else vehicle.facing
    return min((Turn.toward(facing, arc) for arc in vehicle.hex.arcs_to(target)), key=len)


def _could_still_fire(position: Position, vehicle: Unit) -> bool:
    ready = any(weapon.counter.mount == "main" and weapon.marker is None for weapon in vehicle.weapons)
    phase = vehicle.firing.phase
    # First Fire and Final Fire count as one phase (A7.1).
    in_time = phase in (None, position.phase) or vehicle.side != position.attacker
    return ready and in_time and vehicle.unbroken


def _check_traverse(position: Position, order: BoundOrder) -> None:
    """In a fire phase in which its gun could still fire (C3.22)."""
    unit = order.unit
    if not _could_still_fire(position, unit):
        raise Refusal("C3.22", "refusal.no-traverse", unit=unit.name)
    check_free(unit, "C3.22", Mark.TI, Mark.HIDDEN)
    if parse_corner(order.task.word) == unit.turret_facing or (unit.chassis.turret == "NT" and not _may_pivot(unit)):
        raise Refusal("C3.22", "refusal.no-traverse", unit=unit.name)


def _traverse(play: Play, order: BoundOrder) -> None:
    """It is its last act of the phase, and in the Prep Fire Phase it forfeits the move."""
    unit, corner = order.unit, parse_corner(order.task.word)
    assert unit.facing is not None
    facing = corner if unit.chassis.turret == "NT" else unit.facing
    weapons = tuple(replace(weapon, marker=Mark.FINAL_FIRE, intensive=True) for weapon in unit.weapons)
    unit = replace(unit, facing=facing, turret=(corner - facing) % 6, weapons=weapons, acquired=None)
    play.put(unit.fired(phase=play.position.phase))
    concealment.after_activity(play, [unit])
    play.confide(play.unit(unit.id), "event.traverses", "C3.22", corner=corner_name(corner))


def _ideas(_: Position, units: Units) -> list[Task]:
    return [Task("traverse", ids(units), word=corner_name(corner)) for corner in DIRECTIONS if units[0].is_vehicle]


_FIRE_PHASES = (Phase.PREP_FIRE, Phase.DEFENSIVE_FIRE, Phase.ADVANCING_FIRE)
ORDERS = [
    OrderRule(
        "traverse UNIT CORNER",
        "C3.22",
        _FIRE_PHASES,
        _check_traverse,
        _traverse,
        _ideas,
        chore=True,
        label=lambda _, order: facing(order.task.word),
    )
]
