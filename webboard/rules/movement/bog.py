"""Where a vehicle risks bogging, and with what DRM (D8.2)."""

from webboard.board.hexes import Hex
from webboard.board.terrain import BUILDINGS, OBSTACLES, Terrain
from webboard.rules.counters import Chassis, Drive
from webboard.rules.forts import known_forts
from webboard.rules.movement.outlay import BogRisk
from webboard.rules.position import Position
from webboard.rules.reasons import Reason, modifier, plus
from webboard.rules.rolls import DR, EVERY_DR

BOGS_ON = 12


def bogs(risk: BogRisk, dice: DR) -> bool:
    return dice.original + modifier(risk.drm) >= BOGS_ON


def chance_to_bog(risk: BogRisk) -> float:
    return sum(bogs(risk, dice) for dice in EVERY_DR) / len(EVERY_DR)


def risk_in(
    position: Position, chassis: Chassis, hex: Hex, origin: Hex | None = None, at_half_mp: bool = False
) -> BogRisk | None:
    """For entering the hex off the road from `origin`, or with no origin for turning in it."""
    board = position.board
    held = board.terrain(hex)
    soft = origin and board.level(hex) <= 0 and any(Terrain.MARSH in board.terrain(near) for near in hex.neighbours())
    rise = board.level(hex) - board.level(origin) if origin else 0
    if not (held & OBSTACLES or Terrain.TRENCH in held or soft):  # B16.43
        return None
    drm = _of_chassis(position, chassis)
    if abs(rise) > 1:
        drm.append(plus(1, "bog.levels", "D8.21"))
    if rise > 0 and Terrain.WOODS in held:
        drm.append(plus(1, "bog.climb", "D8.21"))
    if at_half_mp and held & OBSTACLES:
        drm.append(plus(4 if Terrain.STONE_BUILDING in held else 3, "bog.crash", "D8.21"))
    return BogRisk(tuple(drm), cellar=bool(origin and held & BUILDINGS))


def risk_of_leaving(position: Position, chassis: Chassis, here: Hex, there: Hex) -> BogRisk | None:
    """A halftrack at a hedge (B9.4), a truck out of a gully (B19.4), anything out of a stream (B20.46)."""
    board = position.board
    climbs_out = board.sunken(here) and board.level(there) > board.level(here)
    if (climbs_out and (Terrain.STREAM in board.terrain(here) or chassis.drive is Drive.TRUCK)) or (
        chassis.drive is Drive.HALFTRACK and board.barrier(here, there) is Terrain.HEDGE
    ):
        return BogRisk(tuple(_of_chassis(position, chassis)), on_leaving=True)
    return None


def risk_of_forts(position: Position, chassis: Chassis, hex: Hex, by_road: bool) -> BogRisk | None:
    kinds = {fort.kind for fort in known_forts(position, hex, position.attacker)}
    if "wire" in kinds:
        return BogRisk((*_of_chassis(position, chassis), plus(2, "fort.wire", "D8.21")))
    return BogRisk(tuple(_of_chassis(position, chassis))) if "trench" in kinds and not by_road else None


def _of_chassis(position: Position, chassis: Chassis) -> list[Reason]:
    drm = [plus(1, "bog.pressure", "D8.21")]
    if position.setting.snow:
        drm.append(plus(1, "bog.snow", "D8.21"))
    if chassis.drive is not Drive.TRACKED:
        drm.append(plus(1, "bog.not-tracked", "D8.21"))
    if chassis.drive is Drive.TRUCK:
        drm.append(plus(1, "bog.truck", "D8.21"))
    return drm
