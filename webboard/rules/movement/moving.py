"""A move order, taken one leg at a time (A4.2)."""

from webboard.rules import fates
from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.movement import deeds
from webboard.rules.movement.entry import bring_on
from webboard.rules.movement.expenditure import end_move, finish, found_in_the_way, keep_going, spend
from webboard.rules.movement.on_foot import on_the_way_out
from webboard.rules.movement.party import Party
from webboard.rules.movement.plan import Plan, afford, excused, leaves_hex, price, roll_falls_at
from webboard.rules.night.stray_risk import landmark
from webboard.rules.play import Play
from webboard.rules.position import Footprint, OpenMove
from webboard.rules.reasons import Refusal
from webboard.rules.steps import AfterWindow, GoOn, MovementDR, Reconsider, StrayOn
from webboard.rules.units import Unit, ids, name_of
from webboard.words.say import say


def begin(play: Play, plan: Plan) -> None:
    """Opens a move for the plan's units, or gives those already moving more of a path."""
    going = ids(plan.party.units)
    move = play.position.move
    stack = move.stack if move else ()
    carrying_on = move is not None and not set(going).isdisjoint(move.units)
    if move and not carrying_on:
        end_move(play)
        stack = move.waiting
    if set(going).isdisjoint(stack):
        finish(play, stack)
        stack = ()
    if going[0] in play.position.reserve:
        bring_on(play, plan.party.units)
    play.put(*(_declared(play, plan, id) for id in going))
    waiting = tuple(id for id in stack if id not in going)
    path = tuple(outlay.leg for outlay in plan.outlays)
    if carrying_on:
        play.change_move(units=going, waiting=waiting, path=path)
    else:
        start = plan.party.footing
        trace = play.add_trace(plan.party.side, Footprint(start.hex, start.spent, start.bypass))
        play.change(move=OpenMove(going, trace, waiting, path))
    fates.come_out_of_hiding(play, play.position.movers, "A12.3")
    play.then(GoOn())


def go_on(play: Play, _: GoOn) -> None:
    path = play.move.path
    if not (path and play.position.movers):
        return
    party = Party.moving(play.position)
    footing = party.footing
    if not party.vehicle:
        path = (*on_the_way_out(party, footing, path[0]), *path)  # it may have come upon wire
    try:
        outlay = afford(party, footing, price(party, footing, path[0]))
    except Refusal as refusal:
        _lose_path(play, party, refusal)
        return
    if outlay.reasons and not party.units[0].progress.settled:
        if excused(party):
            play.put(*(unit.having(settled=True) for unit in party.units))
        elif leaves_hex(footing, path) and roll_falls_at(footing, path[0]) and not landmark(play.position, footing.hex):
            play.then(MovementDR())
            return
    if found_in_the_way(play, party, outlay):
        play.then(GoOn())
        return
    play.change_move(path=path[1:])
    spend(play, Party.moving(play.position), outlay)


def after_window(play: Play, step: AfterWindow) -> None:
    spent = [unit for unit in play.position.present(step.exhausted) if unit.unbroken]
    fates.exhaust(play, spent, "event.exhausted", "A4.134")
    for unit in play.now(spent):
        if unit.is_dummy:  # it plays its part, since to vanish would be no part of a real unit's
            play.put(unit.marked(Mark.PINNED))
            play.report([unit], "event.pinned", "A4.134", say("why.minimum-move"))
        else:
            fates.pin(play, unit, "A4.134", say("why.minimum-move"))
    if not keep_going(play):
        return
    if step.leg and not play.position.movers[0].is_vehicle:
        deeds.after_the_window(play, step.leg, list(play.position.movers))
    if step.ends_move:
        end_move(play)
    elif play.move.straying is not None:
        play.then(StrayOn())
    elif play.move.path:
        play.then(Reconsider(play.position.attacker) if play.move.alarm and not play.move.forced else GoOn())


def close(play: Play, but: Unit | None = None) -> None:
    """Ends the open move and that of its whole stack, unless it is this unit's."""
    if play.position.move and not (but and but.id in play.move.units):
        end_move(play)
        finish(play, play.move.waiting)
        play.change_move(waiting=())


def _lose_path(play: Play, party: Party, refusal: Refusal) -> None:
    """Things have changed since the order was given: a leader has fallen, or wire or an enemy has appeared."""
    play.change_move(path=())
    play.tell(Event(say("event.path-lost", unit=name_of(party.units)), refusal.rule, refusal.say, only=party.side))
    if party.footing.hex not in play.position.board:
        end_move(play)


def _declared(play: Play, plan: Plan, id: str) -> Unit:
    told = next(unit.progress for unit in plan.party.units if unit.id == id)
    return play.unit(id).having(
        escorts=told.escorts, double_time=told.double_time, assault=told.assault, dash=told.dash
    )
