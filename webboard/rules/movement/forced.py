"""The moves that nobody orders: a berserker's charge (A15.43) and a recalled vehicle's flight (D5.341)."""

import math
from collections.abc import Collection
from contextlib import suppress

from webboard.board import Hex
from webboard.board.hexes import DIRECTIONS
from webboard.board.terrain import BUILDINGS
from webboard.model import Gear, Mark, Position, Refusal, Unit, ids
from webboard.model.orders import BU, CE, EXIT, START, STOP, Leg, Move, Shift, Turn
from webboard.model.reasons import passes
from webboard.model.steps import Charge, ForcedMoves
from webboard.rules.kernel import Play, known_to
from webboard.rules.movement import moving
from webboard.rules.movement.entry import beyond
from webboard.rules.movement.moving_stack import may_go_on
from webboard.rules.movement.plan import lay, plan
from webboard.rules.movement.reach import routes
from webboard.rules.results import crews


def next_forced_move(play: Play, step: ForcedMoves) -> None:
    moving.close(play)
    for unit in play.position.units_of(play.position.attacker):
        if not unit.has(Mark.BERSERK, Mark.RECALLED) or unit.progress.done or unit.has(Mark.ABANDONED):
            continue
        if unit.has(Mark.BERSERK):
            play.then(Charge(ids(one for one in play.position.company(unit) if one.has(Mark.BERSERK))), step)
            return
        if unit.has(Mark.IMMOBILISED, Mark.BOGGED) and unit.unbroken:
            crews.climb_out(play, unit, "D5.341")
        elif may_go_on(play.position, unit) and _set_off(play, unit, step):
            return


def _set_off(play: Play, unit: Unit, afterwards: ForcedMoves) -> bool:
    """By what its owner knows. Whether it has anywhere to go."""
    known = known_to(play.position, unit.side)
    path = _flight(known, unit)
    if not (path and passes(plan, known, Move((unit.id,), path))):
        play.put(unit.having(done=True))
        return False
    play.report([unit], "event.flees", "D5.341")
    play.then(afterwards)
    moving.begin(play, plan(known, Move((unit.id,), path)))
    play.change_move(forced=True)
    return True


def _flight(position: Position, unit: Unit) -> tuple[Leg, ...]:
    """To the edge, and off if it has the MP. It unloads first, and opens its hatches if it would be blind (E1.52)."""
    edge = _home_edge(position, unit)
    look_out: tuple[Leg, ...] = (CE,) if unit.buttoned_up and position.night.nvr < 2 else ()
    if position.board.terrain(unit.hex) & BUILDINGS and not unit.bypass:
        look_out = (BU,)  # D5.3
    if position.passengers(unit):
        unloading = (*look_out, *[STOP] * (unit.gear is not Gear.STOPPED), Shift("unload"))
        look_out = unloading if passes(plan, position, Move((unit.id,), unloading)) else look_out
    path = _toward(position, unit, look_out, edge) or (look_out if Shift("unload") in look_out else ())
    reached = lay(position, Move((unit.id,), path)).end.hex if path else unit.hex
    if reached not in edge:
        return path
    to_the_edge = (*look_out, START) if path in ((), look_out) else path
    for turn in ((), *((Turn(corner),) for corner in DIRECTIONS)):
        with suppress(Refusal):
            plan(position, Move((unit.id,), (*to_the_edge, *turn, EXIT)))
            return (*to_the_edge, *turn, EXIT)
    return path


def _home_edge(position: Position, unit: Unit) -> list[Hex]:
    """Its side's own, or else the one by which it entered, or else any."""
    setting = position.setting
    area = setting.side(unit.side).edge or (unit.area if unit.enters else None)
    hexes = setting.areas[area].hexes if area else sorted(setting.board.hexes)
    return [hex for hex in hexes if beyond(position, hex)]


def _toward(position: Position, unit: Unit, first: tuple[Leg, ...], goals: Collection[Hex]) -> tuple[Leg, ...]:
    def distance(hex: Hex) -> int:
        return min(map(hex.range_to, goals), default=0)

    def merit(hex: Hex) -> tuple[float, ...]:
        """Of the nearest: the cheapest way, and then the straightest."""
        as_the_crow_flies = min((math.dist(hex.centre, goal.centre) for goal in goals), default=0)
        return found[hex].spent, as_the_crow_flies

    try:
        found = routes(lay(position, Move((unit.id,), first)))
    except Refusal:
        return ()
    distances = {hex: distance(hex) for hex in sorted(found)}
    least = min(distances.values(), default=0)
    best = min((hex for hex in distances if distances[hex] == least), key=merit, default=unit.hex)
    return (*first, *found[best].path) if distance(best) < distance(unit.hex) else ()


STEPS = {ForcedMoves: next_forced_move}
