"""The dice that a mover rolls as it goes: wire, bog, getting unbogged, and a bad engine."""

from msgspec.structs import replace

from webboard.model import Event, Gear, Mark, Unit, plus
from webboard.model.counters import Drive
from webboard.model.orders import PASS_WIRE, REVERSE, START
from webboard.model.reasons import Cause, modifier
from webboard.model.units import name_of
from webboard.rules import results
from webboard.rules.kernel import Play
from webboard.rules.movement.expenditure import BogRisk, Expenditure
from webboard.rules.movement.moving_stack import MovingStack
from webboard.rules.movement.vehicle.bog import BOGS_ON, bogs
from webboard.rules.results import crews
from webboard.rules.terrain.forts import wire_in
from webboard.words.say import say


def before_leaving(play: Play, stack: MovingStack, expenditure: Expenditure) -> Expenditure:
    """The expenditure as it turns out: a vehicle that fails here has spent its MP where it stands."""
    if stack.vehicle is None:
        return _wire_dr(play, stack, expenditure) if expenditure.leg == PASS_WIRE else expenditure
    if expenditure.leg in (START, REVERSE):
        if stack.units[0].has(Mark.BOGGED):
            expenditure = _unbog(play, stack, expenditure)
        going = expenditure.after.gear is not Gear.STOPPED
        if going and stack.vehicle.unreliable and _engine_fails(play):
            return _stuck(stack, expenditure)
    if any(bog_dr(play, play.position.movers[0], risk) for risk in expenditure.bogs if risk.on_leaving):
        return _stuck(stack, expenditure)
    return expenditure


def on_arriving(play: Play, expenditure: Expenditure) -> None:
    for risk in expenditure.bogs:
        if not risk.on_leaving and bog_dr(play, play.position.movers[0], risk):
            return


def _wire_dr(play: Play, stack: MovingStack, expenditure: Expenditure) -> Expenditure:
    """With too few MF left for the dr, it spends them and stays on top (B26.4)."""
    die, footing = play.dice.die(), stack.footing
    left = stack.allowance() - footing.spent
    cost = min(die, left)
    key = "event.past-wire" if die <= left else "event.hung-up"
    if wire_in(play.position, footing.hex, play.position.defender):
        play.report_roll(play.position.movers, key, "B26.4", [die])
    else:  # its own side's, and still hidden
        play.tell(Event(say(key, unit=name_of(stack.units), hex=footing.hex), "B26.4", dice=(die,), only=stack.side))
    after = replace(footing.paying(cost), fort=None if die <= left else Mark.WIRE)
    reason = plus(cost, "fort.wire", "B26.4", Cause.FORTIFICATION)
    return replace(expenditure, reasons=(reason,), cost=cost, after=after, ends_move=die > left)


def _stuck(stack: MovingStack, expenditure: Expenditure) -> Expenditure:
    after = replace(stack.footing, spent=expenditure.after.spent, gear=Gear.STOPPED)
    return replace(expenditure, after=after, bogs=(), ends_move=True)


def bog_dr(play: Play, vehicle: Unit, risk: BogRisk) -> bool:
    vehicle = play.unit(vehicle.id)
    dice = play.roll(vehicle.side)
    drm = modifier(risk.drm)
    why = say("why.bog", roll=dice.original, drm=drm, final=dice.original + drm, limit=BOGS_ON)
    play.tell_owner(vehicle, Event(say("event.bog-dr", unit=vehicle.name), "D8.2", why, tuple(dice)))
    if risk.cellar and dice.coloured == 6:
        crews.bail_out(play, vehicle, lambda lost: results.eliminate(play, lost, "B23.41", "event.cellar"))
    elif bogs(risk, dice):
        results.bog(play, vehicle)
    else:
        return False
    return True


def _unbog(play: Play, stack: MovingStack, expenditure: Expenditure) -> Expenditure:
    """D8.3: the two dice multiplied are the cost of starting, and the coloured one says whether it comes free."""
    assert stack.vehicle is not None
    (vehicle,) = play.position.movers
    dice = play.roll(vehicle.side)
    cost = dice.coloured * dice.white * (2 if stack.vehicle.drive is Drive.TRUCK else 1)
    final = dice.coloured + vehicle.has(Mark.MIRED)
    key = "event.unbogged" if final <= 4 else "event.mired" if final == 5 else "event.unbog-fails"
    play.tell_owner(vehicle, Event(say(key, unit=vehicle.name), "D8.3", dice=tuple(dice)))
    after = replace(expenditure.after, spent=stack.footing.spent + cost)
    expenditure = replace(expenditure, reasons=(plus(cost, "cost.unbog", "D8.3"),), cost=cost, after=after)
    if final <= 4:
        play.put(vehicle.unmarked(Mark.BOGGED, Mark.MIRED))
        return expenditure
    if final == 5:
        play.put(vehicle.marked(Mark.MIRED))
    else:
        results.immobilise(play, vehicle, "D8.3")
    return _stuck(stack, expenditure)


def _engine_fails(play: Play) -> bool:
    (vehicle,) = play.position.movers
    dice = play.roll(vehicle.side)
    play.tell_owner(vehicle, Event(say("event.reliability", unit=vehicle.name), "D2.51", dice=tuple(dice)))
    if dice.original == 12:
        results.immobilise(play, vehicle, "D2.51")
    return dice.original == 12
