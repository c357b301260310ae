"""The dice that a mover rolls as it goes: wire, bog, getting unbogged, and a bad engine."""

from msgspec.structs import replace

from webboard.rules import fates
from webboard.rules.counters import Drive
from webboard.rules.events import Event
from webboard.rules.forts import wire_in
from webboard.rules.marks import Mark
from webboard.rules.movement.bog import BOGS_ON, bogs
from webboard.rules.movement.outlay import BogRisk, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import PASS_WIRE, REVERSE, START
from webboard.rules.play import Play
from webboard.rules.reasons import modifier, plus
from webboard.rules.units import Gear, name_of
from webboard.rules.vehicles import crews
from webboard.words.say import say


def before_leaving(play: Play, party: Party, outlay: Outlay) -> Outlay:
    """The outlay as it turns out: a vehicle that fails here has spent its MP where it stands."""
    if party.vehicle is None:
        return _wire_dr(play, party, outlay) if outlay.leg == PASS_WIRE else outlay
    if outlay.leg in (START, REVERSE):
        if party.units[0].has(Mark.BOGGED):
            outlay = _unbog(play, party, outlay)
        going = outlay.after.gear is not Gear.STOPPED
        if going and party.vehicle.unreliable and _engine_fails(play):
            return _stuck(party, outlay)
    if any(_bog_dr(play, risk) for risk in outlay.bogs if risk.on_leaving):
        return _stuck(party, outlay)
    return outlay


def on_arriving(play: Play, outlay: Outlay) -> None:
    for risk in outlay.bogs:
        if not risk.on_leaving and _bog_dr(play, risk):
            return


def _wire_dr(play: Play, party: Party, outlay: Outlay) -> Outlay:
    """With too few MF left for the dr, it spends them and stays on top (B26.4)."""
    die, footing = play.dice.die(), party.footing
    left = party.allowance() - footing.spent
    cost = min(die, left)
    key = "event.past-wire" if die <= left else "event.hung-up"
    if wire_in(play.position, footing.hex, play.position.defender):
        play.report_roll(play.position.movers, key, "B26.4", [die])
    else:  # its own side's, and still hidden
        play.tell(Event(say(key, unit=name_of(party.units), hex=footing.hex), "B26.4", dice=(die,), only=party.side))
    after = replace(footing.paying(cost), fort=None if die <= left else Mark.WIRE)
    return replace(outlay, reasons=(plus(cost, "fort.wire", "B26.4"),), cost=cost, after=after, ends_move=die > left)


def _stuck(party: Party, outlay: Outlay) -> Outlay:
    after = replace(party.footing, spent=outlay.after.spent, gear=Gear.STOPPED)
    return replace(outlay, after=after, bogs=(), ends_move=True)


def _bog_dr(play: Play, risk: BogRisk) -> bool:
    (vehicle,) = play.position.movers
    dice = play.roll(vehicle.side)
    drm = modifier(risk.drm)
    why = say("why.bog", roll=dice.original, drm=drm, final=dice.original + drm, limit=BOGS_ON)
    play.tell_owner(vehicle, Event(say("event.bog-dr", unit=vehicle.name), "D8.2", why, tuple(dice)))
    if risk.cellar and dice.coloured == 6:
        crews.bail_out(play, vehicle, lambda lost: fates.eliminate(play, lost, "B23.41", "event.cellar"))
    elif bogs(risk, dice):
        fates.bog(play, vehicle)
    else:
        return False
    return True


def _unbog(play: Play, party: Party, outlay: Outlay) -> Outlay:
    """D8.3: the two dice multiplied are the cost of starting, and the coloured one says whether it comes free."""
    assert party.vehicle is not None
    (vehicle,) = play.position.movers
    dice = play.roll(vehicle.side)
    cost = dice.coloured * dice.white * (2 if party.vehicle.drive is Drive.TRUCK else 1)
    final = dice.coloured + vehicle.has(Mark.MIRED)
    key = "event.unbogged" if final <= 4 else "event.mired" if final == 5 else "event.unbog-fails"
    play.tell_owner(vehicle, Event(say(key, unit=vehicle.name), "D8.3", dice=tuple(dice)))
    after = replace(outlay.after, spent=party.footing.spent + cost)
    outlay = replace(outlay, reasons=(plus(cost, "cost.unbog", "D8.3"),), cost=cost, after=after)
    if final <= 4:
        play.put(vehicle.unmarked(Mark.BOGGED, Mark.MIRED))
        return outlay
    if final == 5:
        play.put(vehicle.marked(Mark.MIRED))
    else:
        fates.immobilise(play, vehicle, "D8.3")
    return _stuck(party, outlay)


def _engine_fails(play: Play) -> bool:
    (vehicle,) = play.position.movers
    dice = play.roll(vehicle.side)
    play.tell_owner(vehicle, Event(say("event.reliability", unit=vehicle.name), "D2.51", dice=tuple(dice)))
    if dice.original == 12:
        fates.immobilise(play, vehicle, "D2.51")
    return dice.original == 12
