"""A move order, taken one leg at a time (A4.2)."""

from webboard.rules import fates
from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.movement.expenditure import end_move, finish, spend
from webboard.rules.movement.party import Party, may_move
from webboard.rules.movement.plan import Plan, afford, excused, leaves_hex, price, roll_falls_at
from webboard.rules.night.stray_risk import landmark
from webboard.rules.play import Play
from webboard.rules.position import Footprint, OpenMove, Trace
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
    play.put(*(_declared(play, plan, id) for id in going))
    waiting = tuple(id for id in stack if id not in going)
    path = tuple(outlay.leg for outlay in plan.outlays)
    if carrying_on:
        play.change_move(units=going, waiting=waiting, path=path)
    else:
        play.change(move=OpenMove(going, _new_trace(play, plan.party), waiting, path))
    fates.come_out_of_hiding(play, play.position.movers, "A12.3")
    play.then(GoOn())


def go_on(play: Play, _: GoOn) -> None:
    path = play.move.path
    if not path:
        return
    party = Party.moving(play.position)
    footing = party.footing
    try:
        outlay = afford(party, footing, price(party, footing, path[0]))
    except Refusal as refusal:
        # Things have changed since the order was given: a leader has fallen, or an enemy has appeared.
        play.change_move(path=())
        play.tell(Event(say("event.path-lost", unit=name_of(party.units)), refusal.rule, refusal.say, only=party.side))
        return
    if outlay.reasons and not party.units[0].progress.settled:
        if excused(party):
            play.put(*(unit.having(settled=True) for unit in party.units))
        elif leaves_hex(footing, path) and roll_falls_at(footing, path[0]) and not landmark(play.position, footing.hex):
            play.then(MovementDR())
            return
    play.change_move(path=path[1:])
    spend(play, Party.moving(play.position), outlay)


def after_window(play: Play, step: AfterWindow) -> None:
    spent = [unit for unit in play.position.present(step.exhausted) if unit.good_order]
    fates.exhaust(play, spent, "event.exhausted", "A4.134")
    for unit in play.position.present(ids(spent)):
        fates.pin(play, unit, "A4.134", say("why.minimum-move"))
    position = play.position
    able = [unit for unit in position.movers if may_move(position, unit) and not unit.has(Mark.BOGGED)]
    if step.ends_move or not able:
        end_move(play)
        return
    finish(play, [id for id in play.move.units if id not in ids(able)])
    play.change_move(units=ids(able))
    if play.move.straying is not None:
        play.then(StrayOn())
    elif play.move.path:
        play.then(Reconsider() if play.move.alarm else GoOn())


def _declared(play: Play, plan: Plan, id: str) -> Unit:
    declared = next(unit.progress for unit in plan.party.units if unit.id == id)
    return play.unit(id).having(escorts=declared.escorts, double_time=declared.double_time, assault=declared.assault)


def _new_trace(play: Play, party: Party) -> int:
    """The other side's traces stay on the map until this one starts to move, or ends its phase."""
    footing, traces = party.footing, play.position.traces
    number = max(traces, default=0) + 1
    trace = Trace(party.side, (Footprint(footing.hex, footing.spent, footing.bypass),))
    play.change(traces={key: old for key, old in traces.items() if old.side == party.side} | {number: trace})
    return number
