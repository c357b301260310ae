"""One expenditure of MF or MP really made, and the end of a move."""

from collections.abc import Iterable

from msgspec.structs import replace

from webboard.board.terrain import Terrain
from webboard.rules import fates
from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.movement import bumping, mishaps
from webboard.rules.movement.outlay import Outlay
from webboard.rules.movement.party import Party
from webboard.rules.night import concealment
from webboard.rules.night.sight import known_enemies
from webboard.rules.orders import Enter, Skirt, Turn
from webboard.rules.play import Play
from webboard.rules.position import Footprint
from webboard.rules.reasons import total
from webboard.rules.steps import AfterWindow, CheckVictory, FireWindow, GoOn, ResidualAttack
from webboard.rules.units import Gear, ids
from webboard.words.say import listed, say


def spend(play: Play, party: Party, outlay: Outlay, friends_free: bool = False) -> None:
    """Pays, moves the counters, and opens the DEFENDER's window (A8.1)."""
    if not outlay.reasons:
        _do_free(play, party, outlay)
        return
    seen_before = ids(known_enemies(play.position, party.units))
    _part_from_stack(play)
    _run(play, party)
    outlay = mishaps.before_leaving(play, party, outlay)
    if not play.position.movers:
        end_move(play)  # a truck lost in trying to get free
        return
    bounced = bumping.bounce(play, party, outlay)
    _place(play, party, bounced or outlay, fresh=bounced is not None)
    if bounced is None:
        bumping.walk_in(play)
        mishaps.on_arriving(play, outlay)
    movers = play.position.movers
    if not movers:
        end_move(play)
        return
    if friends_free and bounced is None:
        _free(play)
    in_trench = Terrain.TRENCH in play.position.board.between(party.footing.hex, outlay.after.hex)
    concealment.after_moving(play, in_trench)
    nothing_new = set(ids(known_enemies(play.position, play.position.movers))) <= set(seen_before)
    play.change_move(alarm=None if nothing_new else "enemy")
    ends_move = outlay.ends_move or bounced is not None
    play.then(ResidualAttack(), FireWindow(), CheckVictory(), AfterWindow(ends_move, _exhausted(party, outlay)))


def end_move(play: Play) -> None:
    """The movers are finished. Any that split off from their stack may still go."""
    finish(play, play.move.units)
    play.change_move(units=(), path=(), straying=None)


def finish(play: Play, units: Iterable[str]) -> None:
    for unit in play.position.present(units):
        unit = unit.having(done=True)
        play.put(unit)
        if unit.gear is not Gear.STOPPED and not unit.has(Mark.MOTION):
            play.put(unit.marked(Mark.MOTION))
            play.report([unit], "event.motion", "D2.4")
        elif unit.bypass and not unit.is_vehicle:
            play.put(replace(unit, bypass=None))  # A4.33
            bumping.end_among_enemies(play, play.unit(unit.id))


def _do_free(play: Play, party: Party, outlay: Outlay) -> None:
    """Opening or closing a hatch is no expenditure, and draws no fire."""
    unit = outlay.after.place(party.units[0])
    play.put(unit)
    if outlay.after.exposed != party.footing.exposed:
        play.tell_owner(unit, Event(say(f"event.{outlay.leg}", unit=unit.name, hex=unit.hex), "D5.33"))
    play.then(GoOn())


def _part_from_stack(play: Play) -> None:
    """Movers that leave others under their "?" go on under a new one."""
    position = play.position
    staying = {unit.alias for unit in position.company(position.movers[0]) if unit.id not in play.move.units}
    leaving = [unit for unit in position.movers if unit.alias in staying]
    if leaving:
        alias = play.new_alias(leaving[0].side)
        play.put(*(replace(unit, alias=alias) for unit in leaving))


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
        key = "event.spends" if movers[0].concealed else "event.turns" if isinstance(leg, Turn) else f"event.{leg}"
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
