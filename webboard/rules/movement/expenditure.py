"""One expenditure of MF or MP really made, and the end of a move."""

from collections.abc import Iterable

from msgspec.structs import replace

from webboard.rules import fates
from webboard.rules.forts import along_trench, shelter_in
from webboard.rules.marks import Mark
from webboard.rules.movement import bumping, deeds, discovery, mishaps
from webboard.rules.movement.announcing import announce
from webboard.rules.movement.entry import send_back
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party, may_go_on
from webboard.rules.night import concealment
from webboard.rules.night.cloaking import with_contents
from webboard.rules.night.sight import known_enemies
from webboard.rules.orders import EXIT, STAIRS, Enter, Shift, Skirt, Turn
from webboard.rules.play import Play
from webboard.rules.position import Footprint
from webboard.rules.reasons import total
from webboard.rules.steps import (
    AfterWindow,
    CheckVictory,
    FireWindow,
    GoOn,
    LaneAttack,
    Overrun,
    ResidualAttack,
    Step,
    StrayOn,
)
from webboard.rules.units import Gear, ids
from webboard.rules.vehicles import passengers


def spend(play: Play, party: Party, outlay: Outlay, friends_free: bool = False) -> None:
    """Pays, moves the counters, and opens the DEFENDER's window (A8.1)."""
    if outlay.leg == EXIT:
        play.put(*(unit.having(spent=outlay.after.spent) for unit in play.position.movers))
        fates.leave_map(play, play.position.movers)
        end_move(play)
    elif bumping.unmasks_dummies(play, party, outlay):
        end_move(play)
    elif not outlay.reasons:
        _do_free(play, party, outlay)
    else:
        before = play.position
        outlay = _make(play, party, outlay, friends_free)
        if _on_the_map(play):
            seen = set(ids(known_enemies(play.position, play.position.movers)))
            nothing_new = not seen or seen.issubset(ids(known_enemies(before, party.units)))
            play.change_move(alarm=None if nothing_new else "enemy")
            play.then(*_window(play, party, outlay))
        else:
            end_move(play)  # it is lost, or has been kept off the map


def keep_going(play: Play) -> bool:
    """Those who can no longer move are finished, each with all its Cloaking counter. Whether any are left."""
    position = play.position
    halted = [unit for unit in position.movers if not may_go_on(position, unit)]
    if not halted and 0 < len(position.movers) == len(play.move.units):
        return True
    stopped = with_contents(position, halted)
    able = [unit for unit in position.movers if unit not in stopped]
    finish(play, [id for id in play.move.units if id not in ids(able)])
    play.change_move(units=ids(able))
    if not able:
        end_move(play)
    return bool(able)


def end_move(play: Play) -> None:
    """The movers are finished. Any that split off from their stack may still go."""
    finish(play, play.move.units)
    play.change_move(units=(), path=(), straying=None)


def finish(play: Play, units: Iterable[str]) -> None:
    for unit in play.position.present(units):
        unit = unit.having(done=True)
        play.put(unit)
        if unit.hex not in play.position.board:
            send_back(play, unit)
        elif unit.gear is not Gear.STOPPED and not unit.has(Mark.MOTION):
            play.put(unit.marked(Mark.MOTION))
            play.report([unit], "event.motion", "D2.4")
        elif unit.bypass and not unit.is_vehicle:
            play.put(replace(unit, bypass=None))  # A4.33
            bumping.end_among_enemies(play, play.unit(unit.id))


def _do_free(play: Play, party: Party, outlay: Outlay) -> None:
    """Working a hatch or a turret is no expenditure, nor is using a shelter unseen. It draws no fire."""
    if outlay.after.fort != party.footing.fort and _shelter_shows(play, party):
        fates.step_apart(play, play.position.movers)
    play.put(*map(outlay.after.place, play.position.movers))
    unit = play.position.movers[0]
    if outlay.after.exposed != party.footing.exposed and unit.hex in play.position.board:
        play.confide(unit, f"event.{outlay.leg}", "D5.33")
    play.then(GoOn() if play.move.straying is None else StrayOn())


def _shelter_shows(play: Play, party: Party) -> bool:
    fort = shelter_in(play.position, party.footing.hex, party.side)
    return fort is not None and not fort.hidden


def _on_the_map(play: Play) -> bool:
    movers = play.position.movers
    return bool(movers) and movers[0].hex in play.position.board


def _make(play: Play, party: Party, outlay: Outlay, friends_free: bool) -> Outlay:
    """Gives the outlay as it has turned out."""
    from_off_the_map = not _on_the_map(play)
    fates.step_apart(play, play.position.movers)
    if not from_off_the_map:
        _declare(play, party)
    discovery.give_away(play, party, outlay)
    outlay = mishaps.before_leaving(play, party, outlay)
    outlay = bumping.bounce(play, party, outlay)
    if play.position.movers:
        _place(play, party, outlay)
    if not _on_the_map(play):
        return outlay
    announce(play, party, outlay)
    if from_off_the_map:
        _declare(play, party)
    if not outlay.thrown_back:
        _arrive(play, party, outlay)
    if play.position.movers:
        if friends_free and not outlay.thrown_back:
            _free(play)
        here, sheltered = party.footing.hex, bool(party.footing.fort)
        concealment.after_moving(play, along_trench(play.position, party.side, here, outlay.after.hex, sheltered))
    return outlay


def _window(play: Play, party: Party, outlay: Outlay) -> list[Step]:
    """Residual FP and Fire Lanes come before the DEFENDER's fire, and an overrun after it."""
    position, leg, crossing = play.position, outlay.leg, play.move.crossing
    swept = crossing and not outlay.after.floor
    lanes = [LaneAttack(lane.unit) for lane in position.lanes if swept and outlay.after.hex in lane.hexes]
    overrun = [Overrun()] if crossing and isinstance(leg, Enter) and leg.overrun else []
    settle = AfterWindow(outlay.ends_move, _exhausted(party, outlay), leg)
    return [ResidualAttack(), *lanes, FireWindow(position.defender), *overrun, CheckVictory(), settle]


def _declare(play: Play, party: Party) -> None:
    """Double Time makes a unit CX (A4.5), unless it is straying."""
    if party.straying:
        return
    _exhaust(play)
    if party.assault and not party.footing.spent:
        play.report(play.position.movers, "event.assault", "A4.61")


def _exhaust(play: Play) -> None:
    running = (unit for unit in play.position.movers if unit.progress.double_time)
    fates.exhaust(play, running, "event.double-time", "A4.5")


def _place(play: Play, party: Party, outlay: Outlay) -> None:
    after = outlay.after
    play.put(*map(after.place, play.position.movers))
    crossing = after.hex != party.footing.hex and not outlay.thrown_back
    if crossing or outlay.thrown_back or outlay.leg in STAIRS:
        play.change_move(spent_here=outlay.cost, volleys=(), residual_met=None, crossing=crossing, dismounting=())
    else:
        play.change_move(spent_here=play.move.spent_here + outlay.cost, crossing=False, dismounting=())
    in_mp = party.vehicle is not None and not play.position.movers[0].concealed
    footprint = Footprint(after.hex, after.spent, after.bypass, party.straying)
    play.change_trace(footprints=(*play.trace.footprints, footprint), in_mp=in_mp)


def _arrive(play: Play, party: Party, outlay: Outlay) -> None:
    """What comes of the expenditure at once."""
    leg = outlay.leg
    if play.move.crossing or party.footing.bypass or leg in STAIRS:
        bumping.walk_in(play)
    if party.vehicle is None:
        if play.position.movers:
            deeds.before_the_window(play, leg)
        return
    if isinstance(leg, Shift):
        play.change_move(dismounting=passengers.unload(play, play.position.movers[0], leg.name))
    if isinstance(leg, Enter | Skirt | Turn) and not play.position.first_light:  # E1.91
        heard = play.position.engines.get(party.side, frozenset()) | {outlay.after.hex}
        play.change(engines=play.position.engines | {party.side: heard})
    mishaps.on_arriving(play, outlay)


def _free(play: Play) -> None:
    """E1.532: the owner spends what is left, Double Time and a leader's bonus included."""
    play.change_move(straying=None, path=())
    play.report(play.position.movers, "event.freed", "E1.532")
    _exhaust(play)


def _exhausted(party: Party, outlay: Outlay) -> tuple[str, ...]:
    """Those that a Minimum Move leaves pinned and CX (A4.134)."""
    if not outlay.minimum_move or party.vehicle:
        return ()
    return tuple(id for id, mf in party.allowances(outlay.after.off_road).items() if total(mf) < outlay.cost)
