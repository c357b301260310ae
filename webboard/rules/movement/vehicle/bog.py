"""Where a vehicle risks bogging, and with what DRM (D8.2)."""

from webboard.board import Hex, Terrain
from webboard.board.terrain import BUILDINGS, CRAMPED
from webboard.model import Position, Reason, plus
from webboard.model.counters import Chassis, Drive
from webboard.model.reasons import Cause, modifier
from webboard.model.rolls import DR, chance_of_at_most
from webboard.rules.movement.expenditure import BogRisk
from webboard.rules.terrain.forts import trench_in, wire_in

BOGS_ON = 12


def bogs(risk: BogRisk, dice: DR) -> bool:
    return dice.original + modifier(risk.drm) >= BOGS_ON


def chance_to_bog(risk: BogRisk) -> float:
    return chance_of_at_most(14 - BOGS_ON + modifier(risk.drm))  # a DR of n is as likely as one of 14 - n


def risk_of_entering(
    position: Position, chassis: Chassis, here: Hex, there: Hex, *, by_road: bool, at_half_mp: bool
) -> BogRisk | None:
    """One DR, however many the causes. A road avoids them all but wire."""
    board, wire = position.board, _of_wire(position, there)
    if by_road or not (_rough(position, there) or _soft(position, there)):
        return BogRisk((*_of_chassis(position, chassis), *wire)) if wire else None
    held, rise = board.terrain(there), board.level(there) - board.level(here)
    drm = [*_of_chassis(position, chassis, indoors=bool(held & BUILDINGS)), *wire]
    if abs(rise) > 1:
        drm.append(plus(1, "bog.levels", "D8.21"))
    if rise > 0 and Terrain.WOODS in held:
        drm.append(plus(1, "bog.climb", "D8.21"))
    if at_half_mp and (held & CRAMPED or Terrain.GRAVEYARD in held):
        drm.append(_crash(held))
    return BogRisk(tuple(drm), cellar=bool(held & BUILDINGS))


def at_all_mp(risk: BogRisk) -> BogRisk:
    return risk._replace(drm=tuple(reason for reason in risk.drm if reason.kind is not Cause.CRASH))


def risk_off_the_road(position: Position, chassis: Chassis, hex: Hex, at_half_mp: bool) -> BogRisk:
    """In the woods beside it (B13.421)."""
    crash = [_crash(position.board.terrain(hex))] * at_half_mp
    return BogRisk((*_of_chassis(position, chassis), *crash), on_leaving=True)


def risk_of_bypass(position: Position, chassis: Chassis, hex: Hex) -> BogRisk | None:
    """None for the obstacle, but the ground round it may be soft (D2.3)."""
    return BogRisk(tuple(_of_chassis(position, chassis))) if _soft(position, hex) else None


def risk_of_wire(position: Position, chassis: Chassis, hex: Hex) -> BogRisk:
    """In bypass along a side of its hex (B26.44)."""
    return BogRisk((*_of_chassis(position, chassis), *_of_wire(position, hex)))


def risk_of_turning(position: Position, chassis: Chassis, hex: Hex) -> BogRisk | None:
    """For each corner (D2.11)."""
    wire = _of_wire(position, hex)
    off_road = Terrain.ROAD not in position.board.terrain(hex)
    drm = *_of_chassis(position, chassis, indoors=bool(position.board.terrain(hex) & BUILDINGS)), *wire
    return BogRisk(drm) if wire or (off_road and _rough(position, hex)) else None


def risk_of_leaving(position: Position, chassis: Chassis, here: Hex, there: Hex) -> BogRisk | None:
    """A halftrack at a hedge (B9.4), a truck out of a gully (B19.4), anything out of a stream (B20.46)."""
    board = position.board
    climbs_out = board.sunken(here) and board.level(there) > board.level(here)
    if (climbs_out and (Terrain.STREAM in board.terrain(here) or chassis.drive is Drive.TRUCK)) or (
        chassis.drive is Drive.HALFTRACK and board.barrier(here, there) is Terrain.HEDGE
    ):
        abrupt = [plus(1, "bog.levels", "D8.21")] * (abs(board.level(there) - board.level(here)) > 1)
        return BogRisk((*_of_chassis(position, chassis), *abrupt), on_leaving=True)
    return None


def _crash(held: frozenset[Terrain]) -> Reason:
    return plus(4 if Terrain.STONE_BUILDING in held else 3, "bog.crash", "D8.21", Cause.CRASH)


def _rough(position: Position, hex: Hex) -> bool:
    return any(one.traits.bog for one in position.board.terrain(hex)) or trench_in(position, hex, position.attacker)


def _soft(position: Position, hex: Hex) -> bool:
    """Low ground next to marsh (B16.43)."""
    board = position.board
    return board.level(hex) <= 0 and any(Terrain.MARSH in board.terrain(near) for near in hex.neighbours())


def _of_wire(position: Position, hex: Hex) -> list[Reason]:
    return [plus(2, "fort.wire", "D8.21")] if wire_in(position, hex, position.attacker) else []


def _of_chassis(position: Position, chassis: Chassis, indoors: bool = False) -> list[Reason]:
    drm = [plus(1, "bog.pressure", "D8.21")]
    if position.setting.snow and not indoors:
        drm.append(plus(1, "bog.snow", "D8.21"))
    if chassis.drive is not Drive.TRACKED:
        drm.append(plus(1, "bog.not-tracked", "D8.21"))
    if chassis.drive is Drive.TRUCK:
        drm.append(plus(1, "bog.truck", "D8.21"))
    return drm
