"""One expenditure of MF or MP really made, and the end of a move."""

from collections.abc import Iterable

from msgspec.structs import replace

from webboard.rules import fates
from webboard.rules.forts import along_trench, known_forts, shelter_in, stumble_on, uncover
from webboard.rules.marks import Mark
from webboard.rules.movement import bumping, deeds, mishaps
from webboard.rules.movement.entry import send_back
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party, may_move
from webboard.rules.night import concealment
from webboard.rules.night.sight import known_enemies
from webboard.rules.orders import EXIT, IN, OUT, PASS_WIRE, REVERSE, START, STOP, Enter, Shift, Skirt, Turn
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
    StrayOn,
)
from webboard.rules.units import Gear, ids
from webboard.rules.vehicles import passengers
from webboard.words.say import listed, say


def spend(play: Play, party: Party, outlay: Outlay, friends_free: bool = False) -> None:
    """Pays, moves the counters, and opens the DEFENDER's window (A8.1)."""
    if not outlay.reasons:
        _do_free(play, party, outlay)
        return
    if outlay.leg == EXIT:
        fates.leave_map(play, play.position.movers)
        end_move(play)
        return
    seen_before = ids(known_enemies(play.position, party.units))
    fates.step_apart(play, play.position.movers)
    _run(play, party)
    outlay = mishaps.before_leaving(play, party, outlay)
    bounced = bumping.bounce(play, party, outlay) if play.position.movers else None
    if play.position.movers:
        _place(play, party, bounced or outlay, fresh=bounced is not None)
        outlay = bounced._replace(ends_move=True) if bounced else _arrive(play, party, outlay)
    if play.position.movers and play.position.movers[0].hex in play.position.board:
        if friends_free and bounced is None:
            _free(play)
        in_trench = along_trench(
            play.position, party.side, party.footing.hex, outlay.after.hex, bool(party.footing.fort)
        )
        concealment.after_moving(play, in_trench)
    movers = play.position.movers
    if not movers or movers[0].hex not in play.position.board:
        end_move(play)  # it is lost, or has been thrown back off the map
        return
    nothing_new = set(ids(known_enemies(play.position, movers))) <= set(seen_before)
    play.change_move(alarm=None if nothing_new else "enemy")
    overrun = [Overrun()] if isinstance(outlay.leg, Enter) and outlay.leg.overrun and play.move.crossing else []
    settle = AfterWindow(outlay.ends_move, _exhausted(party, outlay), outlay.leg)
    lanes = [
        LaneAttack(lane.unit) for lane in play.position.lanes if movers[0].hex in lane.hexes and play.move.crossing
    ]
    play.then(ResidualAttack(), *lanes, FireWindow(play.position.defender), *overrun, CheckVictory(), settle)


def found_in_the_way(play: Play, party: Party, outlay: Outlay) -> bool:
    """Whether the mover has come upon hidden fortifications, and so has to price its step again (E1.16)."""
    leg = outlay.leg
    return isinstance(leg, Enter) and stumble_on(play, party.units, leg.hex)


def keep_going(play: Play) -> bool:
    """Those who can no longer move are finished. Whether any are left."""
    position = play.position
    able = [unit for unit in position.movers if may_move(position, unit) and not unit.has(Mark.BOGGED)]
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
    if outlay.after.exposed != party.footing.exposed:
        play.confide(unit, f"event.{outlay.leg}", "D5.33")
    play.then(GoOn() if play.move.straying is None else StrayOn())


def _shelter_shows(play: Play, party: Party) -> bool:
    fort = shelter_in(play.position, party.footing.hex, party.side)
    return fort is not None and not fort.hidden


def _arrive(play: Play, party: Party, outlay: Outlay) -> Outlay:
    """What comes of the expenditure at once."""
    leg, hex = outlay.leg, outlay.after.hex
    if leg in (IN, OUT, PASS_WIRE):
        used = (
            fort for fort in known_forts(play.position, hex, party.side) if (fort.kind == "wire") == (leg == PASS_WIRE)
        )
        uncover(play, used, say("why.fort-used"))
    if play.move.crossing or party.footing.bypass:
        bumping.walk_in(play)
    if party.vehicle is None:
        ends_move = bool(play.position.movers) and deeds.before_the_window(play, leg)
        return outlay._replace(ends_move=True) if ends_move else outlay
    if isinstance(leg, Shift):
        play.change_move(dismounting=passengers.unload(play, play.position.movers[0], leg.name))
    if isinstance(leg, Enter | Skirt | Turn) and not play.position.first_light:  # E1.91
        engines = play.position.engines
        play.change(engines=engines | {party.side: engines.get(party.side, frozenset()) | {hex}})
    if isinstance(leg, Turn):
        play.put(replace(play.position.movers[0], acquired=None))
    mishaps.on_arriving(play, outlay)
    return outlay


def _run(play: Play, party: Party) -> None:
    """Double Time makes a unit CX (A4.5), unless it is straying."""
    if party.straying:
        return
    _exhaust(play)
    if party.assault and not party.footing.spent:
        play.report(play.position.movers, "event.assault", "A4.61")


def _exhaust(play: Play) -> None:
    running = (unit for unit in play.position.movers if unit.progress.double_time)
    fates.exhaust(play, running, "event.double-time", "A4.5")


def _place(play: Play, party: Party, outlay: Outlay, fresh: bool) -> None:
    after, move = outlay.after, play.move
    play.put(*map(after.place, play.position.movers))
    if fresh or after.hex != party.footing.hex:
        play.change_move(spent_here=outlay.cost, volleys=(), residual_met=None)
    else:
        play.change_move(spent_here=move.spent_here + outlay.cost)
    play.change_move(crossing=not fresh and after.hex != party.footing.hex, dismounting=())
    movers = play.position.movers
    in_mp = party.vehicle is not None and not movers[0].concealed
    footprint = Footprint(after.hex, after.spent, after.bypass, party.straying)
    play.change_trace(footprints=(*play.trace.footprints, footprint), in_mp=in_mp)

    leg = outlay.leg
    if fresh or (isinstance(leg, Enter) and after.hex == party.footing.hex and not party.footing.bypass):
        key = "event.spends"
    elif isinstance(leg, Enter | Skirt):
        key = "event.bypasses" if after.bypass else "event.strays-into" if party.straying else "event.enters"
    else:
        # What a "?" does on the spot would show that it is a vehicle.
        named = leg in (START, REVERSE, STOP) and not movers[0].concealed
        key = f"event.{leg}" if named else "event.turns" if isinstance(leg, Turn) and in_mp else "event.spends"
    why = say(
        "why.mp" if party.vehicle else "why.mf",
        cost=outlay.cost,
        spent=after.spent,
        reasons=listed(reason.say for reason in outlay.reasons),
    )
    play.report(movers, key, "E1.53" if party.straying else "D2.1" if in_mp else "A4.2", why)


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
