"""The moves that nobody orders: a berserker's charge (A15.43) and a recalled vehicle's flight (D5.341)."""

from webboard.board import Hex
from webboard.board.terrain import BUILDINGS
from webboard.model import Gear, Mark, Position, Refusal, Unit, ids
from webboard.model.orders import BU, CE, STOP, Leg, Move, Shift
from webboard.model.reasons import passes
from webboard.model.steps import Charge, ForcedMoves
from webboard.rules.kernel import Play, known_to
from webboard.rules.movement import moving
from webboard.rules.movement.entry import beyond
from webboard.rules.movement.moving_stack import may_go_on
from webboard.rules.movement.plan import lay, plan
from webboard.rules.movement.reach import way_off_the_map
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
    if not path:
        play.put(unit.having(done=True))
        return False
    play.report([unit], "event.flees", "D5.341")
    play.then(afterwards)
    moving.begin(play, plan(known, Move((unit.id,), path)))
    play.change_move(forced=True)
    return True


def _flight(position: Position, unit: Unit) -> tuple[Leg, ...]:
    """As much as it has the MP for of the shortest way off the map, once it has unloaded."""
    first = _hatch(position, unit)
    unloading = (*first, *[STOP] * (unit.gear is not Gear.STOPPED), Shift("unload"))
    first = unloading if _is_legal(position, unit, unloading) else first
    try:
        path = (*first, *way_off_the_map(lay(position, Move((unit.id,), first)), _home_edge(position, unit)))
    except Refusal:
        return ()
    starts = (path[:length] for length in range(len(path), 0, -1))
    return next((start for start in starts if _is_legal(position, unit, start)), ())


def _hatch(position: Position, unit: Unit) -> tuple[Leg, ...]:
    """Shut to leave a building (D5.3), and otherwise open if it would be blind (E1.52)."""
    if position.board.terrain(unit.hex) & BUILDINGS and not unit.bypass:
        return () if unit.buttoned_up else (BU,)
    return (CE,) if unit.buttoned_up and position.night.nvr < 2 else ()


def _is_legal(position: Position, unit: Unit, path: tuple[Leg, ...]) -> bool:
    return passes(plan, position, Move((unit.id,), path))


def _home_edge(position: Position, unit: Unit) -> list[Hex]:
    """Its side's own, or else the one by which it entered, or else any."""
    setting = position.setting
    area = setting.side(unit.side).edge or (unit.area if unit.enters else None)
    hexes = setting.areas[area].hexes if area else sorted(setting.board.hexes)
    return [hex for hex in hexes if beyond(position, hex)]


STEPS = {ForcedMoves: next_forced_move}
