"""The moves that nobody orders: a berserker's charge (A15.43) and a recalled vehicle's flight (D5.341)."""

from collections.abc import Collection
from contextlib import suppress

from webboard.board.hexes import Hex
from webboard.rules.knowledge import known_to
from webboard.rules.marks import Mark
from webboard.rules.movement import moving
from webboard.rules.movement.entry import beyond
from webboard.rules.movement.party import may_move
from webboard.rules.movement.plan import lay, plan
from webboard.rules.movement.reach import routes
from webboard.rules.night.sight import known_enemies
from webboard.rules.orders import CE, EXIT, START, Leg, Move, Turn
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.steps import ForcedMoves
from webboard.rules.units import Unit
from webboard.rules.vehicles import crews
from webboard.words.say import say


def next_forced_move(play: Play, step: ForcedMoves) -> None:
    moving.close(play)
    for unit in play.position.units_of(play.position.attacker):
        if not unit.has(Mark.BERSERK, Mark.RECALLED) or unit.progress.done:
            continue
        if unit.has(Mark.RECALLED) and unit.has(Mark.IMMOBILISED, Mark.BOGGED):
            crews.abandon(play, unit, "D5.341")
        elif unit.has(Mark.BERSERK) and not known_enemies(play.position, [unit]):
            calm(play, unit, "why.no-enemy-in-sight")
        elif may_move(play.position, unit):
            known = known_to(play.position, unit.side)
            path = _charge(known, unit) if unit.has(Mark.BERSERK) else _flight(known, unit)
            if path:
                play.report([unit], "event.charges" if unit.has(Mark.BERSERK) else "event.flees", _rule(unit))
                play.then(step)
                moving.begin(play, plan(known, Move((unit.id,), path)))
                play.change_move(forced=True)
                return
            play.put(unit.having(done=True))


def calm(play: Play, unit: Unit, why: str) -> None:
    play.put(unit.unmarked(Mark.BERSERK))
    play.report([unit], "event.calm", "A15.46", say(why))


def _rule(unit: Unit) -> str:
    return "A15.43" if unit.has(Mark.BERSERK) else "D5.341"


def _charge(position: Position, unit: Unit) -> tuple[Leg, ...]:
    nearest = min((foe.hex for foe in known_enemies(position, [unit])), key=lambda hex: (unit.hex.range_to(hex), hex))
    return _toward(position, unit, (), [nearest])


def _flight(position: Position, unit: Unit) -> tuple[Leg, ...]:
    """To its side's own edge, or else the nearest, and off if it has the MP."""
    setting = position.setting
    area = setting.side(unit.side).edge or (unit.area if unit.enters else None)
    edge = [
        hex for hex in (setting.areas[area].hexes if area else sorted(setting.board.hexes)) if beyond(position, hex)
    ]
    look_out: tuple[Leg, ...] = (CE,) if unit.buttoned_up and position.nvr < 2 else ()
    path = _toward(position, unit, look_out, edge)
    there = lay(position, Move((unit.id,), path)).end if path else None
    for corner in range(1, 7) if (there.hex if there else unit.hex) in edge else ():
        off = (*(path or (*look_out, START)), Turn(corner), EXIT)
        with suppress(Refusal):
            plan(position, Move((unit.id,), off))
            return off
    return path


def _toward(position: Position, unit: Unit, first: tuple[Leg, ...], goals: Collection[Hex]) -> tuple[Leg, ...]:
    def distance(hex: Hex) -> int:
        return min(map(hex.range_to, goals), default=0)

    try:
        found = routes(lay(position, Move((unit.id,), first)))
    except Refusal:
        return ()
    best = min(found, key=lambda hex: (distance(hex), found[hex].spent, hex), default=unit.hex)
    return (*first, *found[best].path) if distance(best) < distance(unit.hex) else ()
