"""The hidden fortifications that a mover finds, or gives away (E1.16)."""

from webboard.rules import fates
from webboard.rules.forts import known_forts, stumble_on, uncover
from webboard.rules.marks import Mark
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party
from webboard.rules.night.sight import overlooked
from webboard.rules.orders import IN, OUT, PASS_WIRE, Enter, Skirt
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.scenario import Fort
from webboard.words.say import say


def found_in_the_way(play: Play, party: Party, outlay: Outlay) -> bool:
    """Whether the mover has come upon something hidden, and so has to price its step again."""
    leg = outlay.leg
    if isinstance(leg, Enter):
        return stumble_on(play, party.units, leg.hex)
    if isinstance(leg, Skirt):
        # Wire on either side closes a hexside to bypass (A4.3).
        beside = [stumble_on(play, party.units, hex, only_wire=True) for hex in leg.beside]
        return stumble_on(play, party.units, leg.hex) or any(beside)
    return leg == IN and _finds_it_taken(play, party)


def give_away(play: Play, party: Party, outlay: Outlay) -> None:
    """Its own side's fortification shows as the mover pays for it in the enemy's sight."""
    paid_for = _hidden_and_paid_for(play.position, party, outlay)
    if paid_for and overlooked(play.position, outlay.after.hex, party.side):
        uncover(play, paid_for, say("why.fort-used"))


def betrays_a_fort(position: Position, party: Party, outlay: Outlay) -> bool:
    """Whether the reasons for the cost name a fortification that is still hidden."""
    if not position.forts:
        return False
    forts = (fort for hex in (party.footing.hex, outlay.after.hex) for fort in known_forts(position, hex, party.side))
    named = any(reason.rule.startswith(("B26", "B27")) for reason in outlay.reasons)
    return named and any(fort.hidden for fort in forts)


def _hidden_and_paid_for(position: Position, party: Party, outlay: Outlay) -> list[Fort]:
    hidden = [fort for fort in known_forts(position, outlay.after.hex, party.side) if fort.hidden]
    if outlay.leg in (IN, OUT, PASS_WIRE):
        return [fort for fort in hidden if (fort.kind == "wire") == (outlay.leg == PASS_WIRE)]
    return [fort for fort in hidden if any(reason.say == fort.name for reason in outlay.reasons)]


def _finds_it_taken(play: Play, party: Party) -> bool:
    """Hidden enemies inside go under a "?", and keep the mover out (B30.44)."""
    foes = play.position.foes_in(party.footing.hex, party.side)
    inside = [foe for foe in foes if foe.has(Mark.HIDDEN) and foe.has(Mark.PILLBOX, Mark.ENTRENCHED)]
    if all(unit.is_dummy for unit in party.units):
        return False  # it learns nothing, and is lost as it goes in (A12.15)
    fates.come_out_of_hiding(play, inside, "A12.15")
    return bool(inside)
