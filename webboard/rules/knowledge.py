"""The position as one side, or a spectator, knows it (A12.11, A12.3).

It is built up from what lies in plain view. Nothing is copied from the truth and then blanked out.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from webboard.rules.counters import UNKNOWN
from webboard.rules.marks import FIRE_MARKS, Mark
from webboard.rules.position import OpenMove, Position, Trace
from webboard.rules.units import Progress, Unit, Weapon

# These lie on top of a "?"; other markers lie under it.
_ON_TOP = FIRE_MARKS | {Mark.CONCEALED, Mark.PINNED, Mark.CX, Mark.TI, Mark.CC, Mark.MOTION}


def known_to(truth: Position, side: str | None) -> Position:
    """With no side, what both sides know."""
    return Position(
        setting=truth.setting,
        attacker=truth.attacker,
        nvr=truth.nvr,
        turn=truth.turn,
        phase=truth.phase,
        units=_units(truth.units.values(), side),
        fallen=_units(truth.fallen.values(), side),
        jitter=truth.jitter,
        starshells=truth.starshells,
        wrecks=truth.wrecks,
        lit=truth.lit,
        gunflashes=truth.gunflashes,
        residual=truth.residual,
        panzerfausts={owner: left for owner, left in truth.panzerfausts.items() if owner == side},
        move=_move(truth, side),
        traces={number: _trace(trace, side) for number, trace in truth.traces.items()},
        over=truth.over,
        winner=truth.winner,
    )


def _units(units: Iterable[Unit], side: str | None) -> dict[str, Unit]:
    own: dict[str, Unit] = {}
    others: dict[str, Unit] = {}
    for unit in units:
        if unit.side == side:
            own[unit.id] = unit
        elif Mark.CONCEALED in unit.marks:
            others[unit.alias] = _question_mark(unit, others.get(unit.alias))
        elif Mark.HIDDEN not in unit.marks:
            others[unit.alias] = _face_up(unit)
    return own | dict(sorted(others.items()))


def _face_up(unit: Unit) -> Unit:
    return Unit(
        unit.alias,
        unit.side,
        unit.counter,
        unit.at,
        marks=unit.marks,
        weapons=tuple(Weapon(weapon.gun, weapon.marker, malfunctioned=weapon.malfunctioned) for weapon in unit.weapons),
        night_class=unit.night_class,
        facing=unit.facing,
        gear=unit.gear,
        bypass=unit.bypass,
        progress=_watched(unit.progress),
    )


def _question_mark(unit: Unit, so_far: Unit | None) -> Unit:
    """One counter stands for all that is under it, however many they are."""
    marks = unit.marks & _ON_TOP
    if so_far:
        return so_far.marked(*marks)
    return Unit(
        unit.alias, unit.side, UNKNOWN, unit.at, marks=marks, bypass=unit.bypass, progress=_watched(unit.progress)
    )


def _watched(progress: Progress) -> Progress:
    """What a mover declares aloud."""
    return Progress(
        spent=progress.spent,
        entered=progress.entered,
        came_from=progress.came_from,
        by_road=progress.by_road,
        assault=progress.assault,
        was_in_motion=progress.was_in_motion,
    )


def _move(truth: Position, side: str | None) -> OpenMove | None:
    move = truth.move
    if move is None:
        return None
    if side == truth.attacker:
        return replace(move, volleys=())
    return OpenMove(
        units=tuple(sorted({unit.alias for unit in truth.movers})),
        trace=move.trace,
        straying=move.straying,
        spent_here=move.spent_here,
        volleys=move.volleys if side else (),
    )


def _trace(trace: Trace, side: str | None) -> Trace:
    return trace if trace.side == side else Trace(trace.side, trace.footprints, trace.stray, in_mp=trace.in_mp)
