"""Boarding and unloading (D6.1, D6.4-.5)."""

import math
from collections.abc import Iterable, Sequence

from webboard.board import Hex
from webboard.model import Gear, Kind, Mark, Position, Refusal, Unit, ids
from webboard.model.counters import Chassis
from webboard.rules import results
from webboard.rules.kernel import Play
from webboard.rules.terrain.forts import wire_in
from webboard.words.say import say

_BULK = {Kind.SQUAD: 10, Kind.HALF_SQUAD: 5, Kind.CREW: 5}  # in PP
_QUARTERS = 4  # of a vehicle's MP, each as long as one MF


def quarter(chassis: Chassis) -> int:
    return math.ceil(chassis.mp / _QUARTERS)


def fits(vehicle: Unit, riders: Iterable[Unit]) -> bool:
    load = sum(_BULK.get(unit.counter.kind, 0) + unit.portage for unit in riders)
    return vehicle.is_vehicle and load <= vehicle.chassis.capacity > 0


def vehicle_to_board(position: Position, units: Sequence[Unit], hex: Hex, name: str) -> Unit:
    (vehicle,) = position.on_board(units[0].side, [name])
    if vehicle.hex != hex or vehicle.gear is not Gear.STOPPED or vehicle.bypass or vehicle.progress.entered:
        raise Refusal("D6.4", "refusal.no-boarding", unit=vehicle.name)
    if not (all(unit.is_infantry for unit in units) and fits(vehicle, [*position.passengers(vehicle), *units])):
        raise Refusal("D6.1", "refusal.no-room", unit=vehicle.name)
    return vehicle


def board(play: Play, units: Sequence[Unit], name: str) -> None:
    """The vehicle keeps a quarter of its MP for each MF that they have left. All show, unless all are under "?"."""
    try:
        vehicle = vehicle_to_board(play.position, units, units[0].hex, name)
    except Refusal:
        return  # the DEFENDER's fire has seen to it
    if not all(unit.concealed for unit in (vehicle, *units)):
        results.reveal(play, [vehicle, *units], "A12.14", say("why.boarding"))
    results.come_out_of_hiding(play, [vehicle], "A12.3")
    units, vehicle = play.now(units), play.unit(vehicle.id)
    play.report(units, "event.boards", "D6.4")
    gone = vehicle.chassis.mp * min(units[0].progress.spent, _QUARTERS) / _QUARTERS
    riders = [unit.moved_to(vehicle.hex).riding(vehicle) for unit in units]
    play.put(*riders, vehicle.having(spent=max(vehicle.progress.spent, math.ceil(gone))))
    if vehicle.concealed:
        results.cover(play, [play.unit(vehicle.id), *play.position.passengers(vehicle)])


def getting_off(position: Position, vehicle: Unit, name: str) -> list[Unit]:
    riders = [unit for unit in position.passengers(vehicle) if name.casefold() in ("", unit.id.casefold())]
    if not riders:
        raise Refusal("D6.5", "refusal.no-passenger", unit=vehicle.name)
    return riders


def unload(play: Play, vehicle: Unit, name: str) -> tuple[str, ...]:
    """It has cost them a MF, and another for each quarter that the vehicle had used. They may move on."""
    riders = getting_off(play.position, vehicle, name)
    used = math.ceil((vehicle.progress.spent - quarter(vehicle.chassis)) * _QUARTERS / vehicle.chassis.mp)
    play.put(*(unit.on_foot().having(spent=1 + used, off_road=True, entered=0, settled=False) for unit in riders))
    if wire_in(play.position, vehicle.hex, vehicle.side):
        play.put(*(unit.marked(Mark.WIRE) for unit in play.now(riders)))
    if vehicle.concealed:
        results.cover(play, play.now(riders))
    play.report(play.now(riders), "event.unloads", "D6.5")
    outside = (foe for foe in play.position.foes_at(vehicle.at, vehicle.side) if not foe.has(Mark.PILLBOX))
    if any(foe.armed and not foe.concealed for foe in outside):
        results.catch_at_close_quarters(play, play.now(riders), "D6.5")
    return ids(riders)
