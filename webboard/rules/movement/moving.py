"""A move order, taken one leg at a time (A4.2)."""

from webboard.rules import fates
from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.movement import deeds
from webboard.rules.movement.bearings import excused, roll_is_due
from webboard.rules.movement.discovery import found_in_the_way
from webboard.rules.movement.entry import bring_on
from webboard.rules.movement.expenditure import end_move, finish, keep_going, spend
from webboard.rules.movement.on_foot import on_the_way_out
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party, may_move
from webboard.rules.movement.plan import Plan, afford, price
from webboard.rules.play import Play
from webboard.rules.position import Footprint, OpenMove
from webboard.rules.reasons import Refusal
from webboard.rules.steps import AfterWindow, GoOn, MovementDR, Reconsider, StrayOn
from webboard.rules.units import Progress, Unit, ids, name_of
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
    # One that has paid to get off a vehicle, or to be boarded, looks about it now; any other as it first pays.
    settled = bool(plan.party.footing.spent) and excused(plan.party)
    play.put(*(_declared(play.unit(unit.id), unit.progress, settled) for unit in plan.party.units))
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
        _drop_path(play, party, refusal)
        if footing.hex not in play.position.board:
            end_move(play)
        return
    if outlay.reasons and not party.units[0].progress.settled:
        if excused(party):
            play.put(*(unit.having(settled=True) for unit in party.units))
        elif roll_is_due(party, footing, path):
            play.then(MovementDR())
            return
    play.change_move(path=path[1:])
    if found_in_the_way(play, party, outlay):
        outlay = _priced_again(play, outlay)
    spend(play, Party.moving(play.position), outlay)


def after_window(play: Play, step: AfterWindow) -> None:
    _wear_out(play, [unit for unit in play.position.present(step.exhausted) if unit.unbroken])
    # A vehicle that can go nowhere may still have passengers to let off (D6.5).
    unloading = play.move.dismounting and any(may_move(play.position, unit) for unit in play.position.movers)
    if not (unloading or keep_going(play)):
        return
    if step.leg and not play.position.movers[0].is_vehicle:
        deeds.after_the_window(play, step.leg, list(play.position.movers))
    if step.ends_move:
        end_move(play)
    elif play.move.straying is not None:
        play.then(StrayOn())
    elif play.move.path:
        committed = play.move.forced or play.position.movers[0].progress.dash
        play.then(Reconsider(play.position.attacker) if play.move.alarm and not committed else GoOn())


def close(play: Play, but: Unit | None = None) -> None:
    """Ends the open move and that of its whole stack, unless it is this unit's."""
    if play.position.move and not (but and but.id in play.move.units):
        end_move(play)
        finish(play, play.move.waiting)
        play.change_move(waiting=())


def _wear_out(play: Play, units: list[Unit]) -> None:
    """After a Minimum Move (A4.134)."""
    fates.exhaust(play, units, "event.exhausted", "A4.134")
    if covered := [unit for unit in play.now(units) if unit.concealed]:
        # Told once for all, with any Dummy playing its part, so that nobody can count what is under the "?".
        play.put(*(unit.marked(Mark.PINNED) for unit in covered if not unit.is_hero))
        play.report(covered, "event.pinned", "A4.134", say("why.minimum-move"))
    for unit in play.now(units):
        if not unit.concealed:
            fates.pin(play, unit, "A4.134", say("why.minimum-move"))


def _priced_again(play: Play, declared: Outlay) -> Outlay:
    """With what it has found. If that keeps it out, it pays what it declared where it stands (E1.16)."""
    party = Party.moving(play.position)
    try:
        return afford(party, party.footing, price(party, party.footing, declared.leg))
    except Refusal as refusal:
        _drop_path(play, party, refusal)
        return Outlay(declared.leg, declared.reasons, declared.cost, party.footing.paying(declared.cost))


def _drop_path(play: Play, party: Party, refusal: Refusal) -> None:
    """Things have changed since the order was given: a leader has fallen, or wire or an enemy has appeared."""
    play.change_move(path=())
    play.tell(Event(say("event.path-lost", unit=name_of(party.units)), "A4.2", refusal.say, only=party.side))


def _declared(unit: Unit, told: Progress, settled: bool) -> Unit:
    return unit.having(
        escorts=told.escorts,
        double_time=told.double_time,
        assault=told.assault,
        dash=told.dash,
        settled=told.settled or settled,
    )
