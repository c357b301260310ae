"""Ambush (A11.4), which at night comes more easily to the ATTACKER (E1.77)."""

from collections.abc import Sequence

from webboard.board import Location
from webboard.model import Event, Mark, Position, Reasons, Unit, plus
from webboard.model.marks import NightClass
from webboard.model.night_class import class_of
from webboard.model.reasons import Cause, modifier
from webboard.model.units import best_leader
from webboard.rules.kernel import Play
from webboard.words.say import say

_MARGIN = 3
_BY_MARK = {Mark.CX: 1, Mark.BROKEN: 1, Mark.PINNED: 1, Mark.BERSERK: 1, Mark.PILLBOX: 2}


def is_possible(position: Position, at: Location) -> bool:
    units = position.units_at(at)
    in_cover = any(one.traits.ambush for one in position.board.terrain(at.hex)) and any(
        unit.progress.advanced for unit in units
    )
    return not any(unit.has(Mark.MELEE) for unit in units) and bool(in_cover or any(unit.concealed for unit in units))


def drm(position: Position, units: Sequence[Unit]) -> Reasons:
    """Each counts once, if any of them qualifies."""
    classes = {class_of(position, unit) for unit in units}
    reasons = [
        plus(value, f"mark.{mark}", "A11.4") for mark, value in _BY_MARK.items() if any(one.has(mark) for one in units)
    ]
    if NightClass.LAX in classes:
        reasons.append(plus(1, "class.lax", "A11.18"))
    if NightClass.STEALTHY in classes:
        reasons.append(plus(-1, "class.stealthy", "A11.17"))
    if any(unit.concealed for unit in units):
        reasons.append(plus(-2, "drm.concealed", "A11.4"))
    leader = best_leader(unit for unit in units if unit.good_order)
    if leader and len(units) > 1:
        reasons.append(plus(leader.leadership, "drm.leader", "A11.4", Cause.LEADER, type=leader.counter.type))
    return tuple(reasons)


def roll(play: Play, at: Location) -> str | None:
    """The side that ambushes, if either does. The ATTACKER rolls first."""
    position = play.position
    attackers, defenders = _final_dr(play, at, position.attacker), _final_dr(play, at, position.defender)
    attackers_margin = _MARGIN if at.hex in position.night.lit else _MARGIN - 1
    winner = None
    if defenders - attackers >= attackers_margin:
        winner = position.attacker
    elif attackers - defenders >= _MARGIN:
        winner = position.defender
    told = say("event.ambush", nation=position.setting.nation(winner)) if winner else say("event.no-ambush")
    play.tell(Event(told, "E1.77", say("why.ambush", margin=attackers_margin)))
    return winner


def _final_dr(play: Play, at: Location, side: str) -> int:
    units = [unit for unit in play.position.units_at(at) if unit.side == side and not unit.aboard]
    die, change = play.dice.die(), modifier(drm(play.position, units))
    why = say("why.rolled", roll=die, drm=change, final=die + change)
    play.report_roll(units, "event.ambush-dr", "A11.4", [die], why)
    return die + change
