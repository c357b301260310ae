"""Every order's rule by its verb, and which tasks are open to a side now."""

from collections.abc import Iterator
from functools import lru_cache

from webboard.model.orders import FORMS, Task
from webboard.model.position import Position
from webboard.model.reasons import Refusal
from webboard.model.units import ids
from webboard.rules.close_combat import declaring, fighting
from webboard.rules.concealment import concealment, watch
from webboard.rules.fire import opportunity, snipers, turret
from webboard.rules.infantry import deploying, weapons
from webboard.rules.kernel.order_rule import BoundOrder, Moment, OrderRule, Units
from webboard.rules.morale import rally, rout
from webboard.rules.movement import advance
from webboard.rules.night import cloaking, starshells
from webboard.rules.setup import placing, suggestion
from webboard.rules.terrain import digging, walls
from webboard.words.say import say

# In the order in which they are offered.
_SUBJECTS = (suggestion, placing, rally, rout, advance, fighting, declaring, snipers, starshells, opportunity, weapons)
_CHORES = (deploying, digging, turret, walls, cloaking, concealment, watch)
DUTIES: dict[str, OrderRule] = {
    verb: duty for subject in (*_SUBJECTS, *_CHORES) for verb, duty in subject.DUTIES.items()
}


def judged(position: Position, side: str, moment: Moment | None, task: Task) -> BoundOrder:
    """Refused unless the side may give that task now, by what this position knows."""
    duty = DUTIES[task.verb]
    if moment not in duty.moments:
        raise Refusal(duty.rule, "refusal.not-now", verb=say(f"verb.{task.verb}"))
    call = called(position, side, task)
    duty.check(position, call)
    return call


def called(position: Position, side: str, task: Task) -> BoundOrder:
    names = task.units if FORMS[task.verb].startswith("UNIT") else ()
    return BoundOrder(side, (position.named if DUTIES[task.verb].in_reserve else position.on_board)(side, names), task)


def verbs(moment: Moment | None, units: Units) -> tuple[str, ...]:
    """Those that could be meant for so many units."""
    return _verbs(moment, ("UNITS", "UNIT") if len(units) == 1 else ("UNITS",))


@lru_cache
def _verbs(moment: Moment | None, forms: tuple[str, ...]) -> tuple[str, ...]:
    timely = (verb for verb, duty in DUTIES.items() if moment in duty.moments)
    return tuple(verb for verb in timely if FORMS[verb].partition(" ")[0] in forms)


def offers(position: Position, verb: str, units: Units) -> Iterator[Task]:
    """The tasks of that verb that just these units could be given, if the moment is right for it."""
    return (task for task in ideas(position, verb, units) if is_open(position, units, task))


def ideas(position: Position, verb: str, units: Units) -> Iterator[Task]:
    """Those that are worth checking."""
    duty = DUTIES[verb]
    if units[0].id in position.reserve and not duty.in_reserve:
        return
    try:
        yield from duty.ideas(position, units) if duty.ideas else [Task(verb, ids(units))]
    except Refusal:
        return  # no idea is worth having


def is_open(position: Position, units: Units, idea: Task) -> bool:
    try:
        DUTIES[idea.verb].check(position, BoundOrder(units[0].side, units, idea))
    except Refusal:
        return False
    return True
