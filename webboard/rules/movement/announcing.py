"""How an expenditure is told, so that it shows no more of the mover than is in plain view."""

from msgspec.structs import replace

from webboard.rules.events import Event
from webboard.rules.movement.discovery import betrays_a_fort
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import REVERSE, START, STOP, Enter, Skirt, Turn
from webboard.rules.play import Play
from webboard.rules.units import name_of
from webboard.words.say import listed, say


def announce(play: Play, party: Party, outlay: Outlay) -> None:
    """Once the movers are in place."""
    movers, after = play.position.movers, outlay.after
    seen_driving = party.vehicle is not None and not movers[0].concealed
    key = _key(party, outlay, seen_driving)
    rule = "E1.53" if party.straying else "D2.1" if seen_driving else "A4.2"
    reasons = listed(reason.say for reason in outlay.reasons)
    why = say("why.mp" if party.vehicle else "why.mf", cost=outlay.cost, spent=after.spent, reasons=reasons)
    if betrays_a_fort(play.position, party, outlay) and not any(unit.concealed for unit in movers):
        event = Event(say(key, unit=name_of(movers), hex=after.at), rule)
        play.tell(replace(event, detail=why, only=party.side))
        play.tell(replace(event, unless=party.side))
    else:
        play.report(movers, key, rule, why)


def _key(party: Party, outlay: Outlay, seen_driving: bool) -> str:
    leg, before, after = outlay.leg, party.footing, outlay.after
    went_on = after.hex != before.hex or after.bypass != before.bypass
    if isinstance(leg, Enter | Skirt) and went_on and not outlay.thrown_back:
        return "event.bypasses" if after.bypass else "event.strays-into" if party.straying else "event.enters"
    if after.floor != before.floor:
        return "event.goes-up" if after.floor > before.floor else "event.goes-down"
    # What a "?" does on the spot would show that it is a vehicle.
    if seen_driving and leg in (START, REVERSE, STOP):
        return f"event.{leg}"
    return "event.turns" if seen_driving and isinstance(leg, Turn) else "event.spends"
