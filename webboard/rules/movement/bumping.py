"""Moving into a concealed enemy (A12.15, E1.13)."""

from webboard.board.hexes import Hex
from webboard.rules import fates
from webboard.rules.marks import Mark
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import Enter
from webboard.rules.play import Play
from webboard.rules.units import Unit
from webboard.words.say import say


def bounce(play: Play, party: Party, outlay: Outlay) -> Outlay | None:
    """Infantry are thrown back, and pay for the hex in the one they came from. At NVR 0 they blunder on."""
    hex = outlay.after.hex
    if party.vehicle or not isinstance(outlay.leg, Enter) or not _lurking(play, hex):
        return None
    movers = play.position.movers
    if all(unit.is_dummy for unit in movers):
        fates.vanish(play, movers, "A12.15")  # and it has learnt nothing
        return outlay
    if not _real_ones(play, hex) or play.position.nvr == 0 or party.berserk:
        return None
    play.report(movers, "event.bumps", "A12.15", target=hex)
    fates.come_out_of_hiding(play, _lurking(play, hex), "A12.15")
    fates.reveal(play, play.select(_real_ones(play, hex)), "A12.15", say("why.bumped"))
    fates.reveal(play, movers, "A12.15", say("why.bumped"))
    before = party.footing
    if before.hex == hex and before.came_from:
        before = before._replace(hex=before.came_from)  # it was in bypass there
    fort = before.fort if before.fort is Mark.ENTRENCHED else None
    return outlay._replace(after=before._replace(spent=outlay.after.spent, bypass=None, fort=fort))


def walk_in(play: Play) -> None:
    """A mover that has come to share a Location with concealed enemies."""
    mover = play.position.movers[0]
    lurking = _lurking(play, mover.hex)
    if mover.has(Mark.BERSERK) and not mover.bypass and play.position.foes_in(mover.hex, mover.side):
        fates.reveal(play, lurking, "A15.431", say("why.bumped"))
        fates.catch_at_close_quarters(play, play.position.movers, "A15.431")
    elif mover.bypass or not lurking:
        return
    elif not _real_ones(play, mover.hex):
        fates.vanish(play, lurking, "A12.15")
    elif mover.is_vehicle:
        fates.reveal(play, [unit for unit in lurking if not unit.is_vehicle], "A12.41", say("why.driven-at"))
    else:
        fates.come_out_of_hiding(play, lurking, "E1.13")
        fates.reveal(play, play.position.movers, "E1.31", say("why.bumped"))
        play.report(play.position.movers, "event.blunders", "E1.13")


def end_among_enemies(play: Play, unit: Unit) -> None:
    """A unit stopped in bypass ends up inside the obstacle, with whoever was there (A12.151)."""
    lurking = _lurking(play, unit.hex)
    if lurking and unit.is_dummy:
        fates.vanish(play, [unit], "A12.15")
    elif lurking:
        fates.reveal(play, [*lurking, unit], "A12.151", say("why.bumped"))
        if play.position.foes_in(unit.hex, unit.side):
            fates.catch_at_close_quarters(play, play.now([unit]), "A12.151")


def _lurking(play: Play, hex: Hex) -> list[Unit]:
    """Those in a pillbox are in a Location of their own."""
    foes = play.position.foes_in(hex, play.position.attacker)
    return [unit for unit in foes if unit.concealed and not (unit.aboard or unit.has(Mark.PILLBOX))]


def _real_ones(play: Play, hex: Hex) -> list[Unit]:
    return [unit for unit in _lurking(play, hex) if not unit.is_dummy]
