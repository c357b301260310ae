"""The To Hit DRM, which the rules call Cases (C5, C6)."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from webboard.board import Location, Terrain
from webboard.board.terrain import BUILDINGS, CRAMPED, RUBBLE
from webboard.model import Gear, Mark, Position, Reason, Refusal, Unit, floors, plus
from webboard.model.counters import Gun, Launcher, PlayedWeapon
from webboard.model.orders import Fire, Manner
from webboard.model.position.movement import Footprint
from webboard.model.reasons import Cause
from webboard.rules.fire import cover
from webboard.rules.fire.firepower import wading
from webboard.rules.fire.kinds import FireKind
from webboard.rules.sight.visibility import Seen, sight


def of_the_firer(position: Position, firer: Unit, weapon: PlayedWeapon, kind: FireKind, at: Location) -> list[Reason]:
    reasons = []
    if isinstance(weapon, Gun):
        reasons += _of_a_gun(position, firer, kind, at)
    elif isinstance(weapon, Launcher):
        reasons += _of_a_rocket(position, firer, kind)
    if firer.has(Mark.PINNED) and not firer.buttoned_up:
        reasons.append(plus(2, "fp.pinned", "C5.4"))
    return reasons


def of_backblast(position: Position, firer: Unit, order: Fire, kind: FireKind) -> tuple[list[Reason], bool]:
    """Its DRM, and whether the shot is one of Desperation instead (C13.8-.81)."""
    board = position.board
    indoors = bool(board.terrain(firer.hex) & (BUILDINGS | RUBBLE))
    enclosed = firer.has(Mark.PILLBOX) or bool(firer.aboard or firer.at.floor)
    rise = floors.level(board, order.at) - floors.level(board, firer.at)
    steep = firer.hex.range_to(order.hex) == 1 and rise >= 2
    if indoors and steep:
        raise Refusal("C13.81", "refusal.pf-too-steep")
    declared = Manner.DESPERATION in order.manner
    if enclosed or (indoors and (declared or firer.has(Mark.PINNED))):
        return [], True
    if declared:
        raise Refusal("C13.81", "refusal.manner", word=Manner.DESPERATION)
    careful = indoors and kind is not FireKind.OPPORTUNITY
    return [plus(2, "drm.backblast", "C5.34")] if careful else [], False


def of_the_manner(firer: Unit, slot: int | None, order: Fire) -> list[Reason]:
    captured = slot is not None and firer.weapons[slot].captured
    causes = (
        (Manner.INTENSIVE in order.manner, plus(2, "manner.intensive", "C5.6")),
        (Manner.TRACKS in order.manner, plus(5, "manner.tracks", "C5.7")),
        (captured, plus(2, "drm.captured", "C5.8")),
    )
    return [reason for applies, reason in causes if applies]


def of_the_range(firer: Unit, target: Unit) -> list[Reason]:
    """For a gun, while neither is under way (Case L)."""
    distance = firer.hex.range_to(target.hex)
    steady = firer.gear is Gear.STOPPED and target.gear is Gear.STOPPED
    return [plus(distance - 3, "drm.close-range", "C6.3")] if steady and distance in (1, 2) else []


def of_acquisition(position: Position, firer: Unit, target: Location) -> list[Reason]:
    acquired = firer.acquired
    if acquired and acquired.at == target and target.hex in position.night.lit:  # E1.74
        return [plus(-acquired.steps, "drm.acquired", "C6.5")]
    return []


def of_a_vehicle(position: Position, firer: Unit, target: Unit) -> list[Reason]:
    reasons = []
    if target.moving_target:
        reasons.append(plus(2, "drm.moving-target", "C6.1"))
        in_view = _mp_in_sight(position, target, firer, watched=True) if cover.is_moving(position, target) else math.inf
        if in_view <= 3:
            brief = in_view <= 1
            reasons.append(
                plus(2 if brief else 1, "drm.brief-sight", "C6.12" if brief else "C6.11", Cause.BRIEF_SIGHT, mp=in_view)
            )
    if size := target.chassis.size:
        reasons.append(plus(size, "drm.small-target" if size > 0 else "drm.large-target", "C6.7"))
    return reasons


def _of_a_gun(position: Position, firer: Unit, kind: FireKind, target: Location) -> list[Reason]:
    cramped = bool(position.board.terrain(firer.hex) & CRAMPED) and not firer.bypass
    on_the_move = plus(5 if firer.chassis.turret == "NT" else 4, "drm.bounding", "C5.3")
    reasons = []
    if kind is FireKind.BOUNDING:
        reasons.append(on_the_move)
        in_view = _mp_in_sight(position, firer, replace(firer, at=target, bypass=None), watched=False)
        if in_view <= 3:
            reasons.append(plus(2 if in_view <= 2 else 1, "drm.brief-sight", "C5.31", Cause.BRIEF_SIGHT, mp=in_view))
    elif firer.gear is not Gear.STOPPED or (kind is FireKind.ADVANCING and firer.progress.entered):
        reasons.append(on_the_move)
    elif kind is FireKind.ADVANCING:
        reasons.append(plus(2 + cramped, "fire.advancing", "C5.2"))
    if target.hex == firer.hex:
        reasons.append(plus(4 if cramped else 2, "drm.same-hex", "C5.5", Cause.SAME_HEX))
    if firer.buttoned_up and not firer.chassis.open_top:
        reasons.append(plus(1, "drm.buttoned-up", "C5.9"))
    return reasons


def _of_a_rocket(position: Position, firer: Unit, kind: FireKind) -> list[Reason]:
    advancing = kind is FireKind.ADVANCING
    carrier = position.carrier(firer)
    driven = firer.aboard and advancing and carrier.progress.entered
    in_a_stream = wading(position, firer) and Terrain.STREAM in position.board.terrain(firer.hex)
    causes = (
        (advancing, plus(2, "fire.advancing", "C5.34")),
        (driven or carrier.gear is not Gear.STOPPED, plus(5, "drm.bounding", "C5.3")),
        (in_a_stream, plus(2, "fp.wading", "C5.4")),
    )
    return [reason for applies, reason in causes if applies]


def _mp_in_sight(position: Position, mover: Unit, other: Unit, watched: bool) -> float:
    """Since the mover was last out of the other's sight, or it of the mover's (C6.15, E1.73)."""
    if position.move is None or mover.id not in position.move.units:
        return math.inf
    first, *later = position.movement.traces[position.move.trace].footprints
    start = Gear.FORWARD if mover.progress.was_in_motion else Gear.STOPPED
    stops: Iterable[tuple[Footprint, Gear]] = (*((one, Gear.FORWARD) for one in reversed(later[:-1])), (first, start))
    for footprint, gear in stops:
        then = replace(mover, at=Location(footprint.hex), bypass=footprint.bypass, gear=gear)
        if watched:
            found = sight(position, other, then.hex, then)
        else:
            found = sight(position, then, other.hex, floor=other.at.floor)
        if found.seen is Seen.NONE or then.hex not in position.board:
            return mover.progress.spent - footprint.spent
    return math.inf
