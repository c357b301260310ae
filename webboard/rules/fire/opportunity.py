"""Opportunity Fire (A7.25): a unit holds its fire, to shoot at full FP in the Advancing Fire Phase."""

from webboard.rules.duty import Call, Duty, check_good_order, check_together
from webboard.rules.marks import FIRE_MARKS, Mark
from webboard.rules.night import concealment
from webboard.rules.phases import Phase
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal


def _check(_: Position, call: Call) -> None:
    check_together(call.units, "A7.25")
    for unit in call.units:
        check_good_order(unit, "A7.25", Mark.TI, *sorted(FIRE_MARKS))
        if not unit.is_infantry or unit.firing.phase:
            raise Refusal("A7.25", "refusal.no-opportunity", unit=unit.name)


def _hold(play: Play, call: Call) -> None:
    """Its marker is a gunflash like any other (E1.8)."""
    play.put(*(unit.marked(Mark.BOUNDING_FIRE).unmarked(Mark.CX).fired(opportunity=True) for unit in call.units))
    play.change(gunflashes=play.position.gunflashes | {call.unit.at})
    concealment.after_activity(play, call.units)
    play.report(play.now(call.units), "event.opportunity", "A7.25")


DUTIES = {"opportunity": Duty("A7.25", (Phase.PREP_FIRE,), _check, _hold, chore=True)}
