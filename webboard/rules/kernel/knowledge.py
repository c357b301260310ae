"""The position as one side, or a spectator, knows it (A12.11, A12.3).

It is built up from what lies in plain view. Nothing is copied from the truth and then blanked out.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from webboard.model.counters import UNKNOWN
from webboard.model.marks import FIRE_MARKS, FORT_MARKS, UNSEEN_MARKS, Mark
from webboard.model.position import Assault, Combat, Lane, OpenMove, Position, Sniper, Trace
from webboard.model.scenario import Fort
from webboard.model.units import HAZARDOUS, Progress, Unit, Weapon

# These lie on top of a "?"; other markers lie under it.
_ON_TOP = FIRE_MARKS | FORT_MARKS | {Mark.CONCEALED, Mark.CLOAKED, Mark.PINNED, Mark.CX, Mark.TI, Mark.CC}
_ON_TOP |= {Mark.MOTION, Mark.WALL_ADVANTAGE, Mark.ENCIRCLED}
_FRESH = Progress()
_UNITS_KEPT = 4096  # so that one that has not changed is the same object as before


def known_to(truth: Position, side: str | None) -> Position:
    """With no side, what both sides know. The end of the game lifts the fog."""
    if truth.over:
        return truth
    known = truth.as_known
    if side not in known:
        known[side] = _built_up(truth, side)
    return known[side]


def _built_up(truth: Position, side: str | None) -> Position:
    unready = truth.setting_up if truth.setting_up != side else None
    return Position(
        setting=truth.setting,
        attacker=truth.attacker,
        nvr=truth.nvr,
        turn=truth.turn,
        phase=truth.phase,
        setting_up=truth.setting_up,
        units=_units(truth, truth.units.values(), side),
        reserve={id: unit for id, unit in truth.reserve.items() if unit.side == side},
        fallen=_units(truth, truth.fallen.values(), side),
        forts=_forts(truth, side, unready),
        dropped=truth.dropped,
        wrecks=truth.wrecks,
        snipers=_snipers(truth, unready) if unready else truth.snipers,
        ledgers={side: truth.ledgers[side]} if side else {},
        scores=truth.scores,
        engines=truth.engines,
        control=truth.beliefs.get(side or "", {}),
        sky=truth.sky,
        jitter=truth.jitter,
        alarmed=truth.alarmed,
        first_light=truth.first_light,
        starshells=truth.starshells,
        rounds=truth.rounds,
        lit=truth.lit,
        gunflashes=truth.gunflashes,
        residual=truth.residual,
        lanes=truth.lanes
        and tuple(Lane(_called(truth, side, one.unit), "", one.origin, one.hexes, one.fp) for one in truth.lanes),
        grenades=truth.grenades,
        salvos=truth.salvos,
        tweak=truth.tweak,
        move=_move(truth, side),
        traces={number: _trace(trace, side) for number, trace in truth.traces.items()},
        combat=_combat(truth, side),
        fought=truth.fought,
        fought_upstairs=truth.fought_upstairs,
    )


def _units(truth: Position, units: Iterable[Unit], side: str | None) -> dict[str, Unit]:
    own: dict[str, Unit] = {}
    others: dict[str, Unit] = {}
    for unit in units:
        if unit.side == side:
            own[unit.id] = unit
        elif not unit.alias:
            continue  # it has no counter on the board yet
        elif unit.marks.isdisjoint(UNSEEN_MARKS):
            others[unit.alias] = _face_up(
                unit, truth.marks_shown(unit), unit.aboard and _called(truth, None, unit.aboard)
            )
        elif not (unit.aboard or Mark.HIDDEN in unit.marks):
            others[unit.alias] = _question_mark(unit, truth.marks_shown(unit), others.get(unit.alias))
    own.update(sorted(others.items()))
    return own


@lru_cache(maxsize=_UNITS_KEPT)
def _face_up(unit: Unit, marks: frozenset[Mark], aboard: str) -> Unit:
    return Unit(
        unit.alias,
        unit.side,
        unit.counter,
        unit.at,
        marks=marks,
        weapons=unit.weapons and tuple(map(_on_show, unit.weapons)),
        night_class=unit.night_class,
        facing=unit.facing,
        gear=unit.gear,
        bypass=unit.bypass,
        progress=_watched(unit.progress),
        chores=unit.chores & {HAZARDOUS},
        aboard=aboard,
        turret=unit.turret,
        acquired=unit.acquired,
    )


def _on_show(weapon: Weapon) -> Weapon:
    return Weapon(weapon.gun, weapon.marker, malfunctioned=weapon.malfunctioned, captured=weapon.captured)


@lru_cache(maxsize=_UNITS_KEPT)
def _question_mark(unit: Unit, marks: frozenset[Mark], so_far: Unit | None) -> Unit:
    """One counter stands for all that is under it, however many they are."""
    marks &= _ON_TOP
    if so_far:
        return so_far if marks <= so_far.marks else so_far.marked(*marks)
    return Unit(
        unit.alias, unit.side, UNKNOWN, unit.at, marks=marks, bypass=unit.bypass, progress=_watched(unit.progress)
    )


def _watched(progress: Progress) -> Progress:
    """What a mover declares aloud."""
    if not (progress.spent or progress.was_in_motion):
        return _FRESH
    return Progress(
        spent=progress.spent,
        entered=progress.entered,
        came_from=progress.came_from,
        by_road=progress.by_road,
        assault=progress.assault,
        dash=progress.dash,
        was_in_motion=progress.was_in_motion,
    )


def _forts(truth: Position, side: str | None, unready: str | None) -> dict[str, Fort]:
    """An enemy's goes by its kind and hex, since its id might count the others."""
    own = {id: fort for id, fort in truth.forts.items() if fort.side == side}
    shown = [fort for fort in truth.forts.values() if not fort.hidden and fort.hex and fort.side not in (side, unready)]
    if not shown:
        return own
    named = {f"{fort.kind}:{fort.hex}": fort for fort in shown}
    return own | {name: replace(fort, id=name, area="") for name, fort in sorted(named.items())}


def _snipers(truth: Position, unready: str) -> dict[str, Sniper]:
    return {owner: Sniper(one.san) if owner == unready else one for owner, one in truth.snipers.items()}


def _called(truth: Position, side: str | None, id: str) -> str:
    unit = truth.units.get(id) or truth.fallen[id]
    return id if unit.side == side else unit.alias


def _all_called(truth: Position, side: str | None, ids: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({_called(truth, side, id) for id in ids if id in truth.units}))


def _move(truth: Position, side: str | None) -> OpenMove | None:
    move = truth.move
    if move is None:
        return None
    if side == truth.attacker:
        return replace(move, volleys=())
    return OpenMove(
        units=_all_called(truth, side, move.units),
        trace=move.trace,
        straying=move.straying,
        spent_here=move.spent_here,
        volleys=move.volleys if side else (),
        crossing=move.crossing,
        dismounting=_all_called(truth, side, move.dismounting),
    )


def _trace(trace: Trace, side: str | None) -> Trace:
    return trace if trace.side == side else Trace(trace.side, trace.footprints, trace.stray, in_mp=trace.in_mp)


def _combat(truth: Position, side: str | None) -> Combat | None:
    combat = truth.combat
    if combat is None:
        return None
    assaults = tuple(
        Assault(one.side, _all_called(truth, side, one.units), _all_called(truth, side, one.targets))
        for one in combat.assaults
    )
    leaving = {_called(truth, side, id): hex for id, hex in combat.withdrawals.items() if id in truth.units}
    slipping = tuple(unit.id for unit in truth.present(combat.slipping) if unit.side == side)
    refuges = {_called(truth, side, id): floor for id, floor in combat.refuges.items() if id in truth.units}
    withdrawals, refuges = dict(sorted(leaving.items())), dict(sorted(refuges.items()))
    return Combat(combat.hex, combat.ambusher, assaults, withdrawals, slipping, combat.floor, refuges)
