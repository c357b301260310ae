"""The DRM that come from the target's ground and from how it moves (A4.6, A7.6, E1.7)."""

from webboard.board.hexes import Hex
from webboard.board.terrain import GRAIN_STANDS, OBSTACLES, ORCHARD_IN_LEAF, TRAITS, Terrain
from webboard.rules.marks import Mark
from webboard.rules.night.sight import Sight
from webboard.rules.position import Position
from webboard.rules.reasons import Reason, Reasons, plus
from webboard.rules.stacking import excess
from webboard.rules.units import Unit

_NIGHT = plus(1, "drm.night", "E1.7")


def tem(position: Position, firer: Unit, target: Unit, sight: Sight) -> Reason | None:
    """The best one of the hex's own TEM, a wall's or hedge's, a hulk's and Height Advantage."""
    claims = [tem_in_hex(position, target) if _in_cover(position, firer, target) else _tem_in_bypass(position, target)]
    claims.append(tem_of_barrier(position, firer, target, sight))
    best = max(filter(None, claims), key=lambda reason: reason.value, default=None)
    if best is None and not target.is_vehicle and target.hex in position.hulks:
        return plus(1, "drm.hulk-cover", "D9.3")
    if best is None and _has_height_advantage(position, firer, target, sight):
        return plus(1, "drm.height", "B10.31")
    return best


def tem_in_hex(position: Position, target: Unit) -> Reason | None:
    held = position.board.terrain(target.hex) - ({Terrain.TRENCH} if target.is_vehicle or target.bypass else set())
    best = max(sorted(held), key=lambda terrain: TRAITS[terrain].tem, default=Terrain.OPEN)
    return plus(TRAITS[best].tem, f"terrain.{best}", TRAITS[best].rule) if TRAITS[best].tem else None


def tem_of_barrier(position: Position, firer: Unit, target: Unit, sight: Sight) -> Reason | None:
    """Less one for each level by which the firer's height exceeds the range (B9.33)."""
    barrier, board = sight.line.barrier, position.board
    if barrier is None:
        return None
    overlook = board.level(firer.hex) - board.level(target.hex) - firer.hex.range_to(target.hex)
    value = TRAITS[barrier].tem - max(0, overlook)
    return plus(value, f"drm.behind-{barrier}", "B9.3") if value > 0 else None


def for_moving(position: Position, target: Unit, sheltered: bool) -> Reasons:
    """FFNAM and FFMO. `sheltered` is by a TEM or a hindrance; the night itself shelters nobody (E1.7)."""
    came_from = target.progress.came_from
    along_trench = came_from and Terrain.TRENCH in position.board.between(came_from, target.hex)
    if target.is_vehicle or target.has(Mark.PINNED) or along_trench:  # A7.83, B27.54
        return ()
    reasons = [] if target.progress.assault else [plus(-1, "drm.ffnam", "A4.6")]
    if not sheltered and _open_ground(position, target):
        reasons.append(plus(-1, "drm.ffmo", "A4.6"))
    return tuple(reasons)


def for_crowding(position: Position, target: Unit) -> Reasons:
    over = excess(unit for unit in position.company(target) if not unit.concealed)
    return (plus(-over, "drm.target-overstacked", "A5.131"),) if over else ()


def for_night(position: Position, origin: Hex, target: Hex) -> Reasons:
    """+1, unless something in the target's hex stands a level above the firer, to show against the sky (E1.7)."""
    board = position.board
    in_leaf = Terrain.ORCHARD in board.terrain(target) and position.setting.month in ORCHARD_IN_LEAF
    top = board.ground(target) + max(board.height(target), in_leaf)
    return () if origin == target or top >= board.level(origin) + 1 else (_NIGHT,)


def _in_cover(position: Position, firer: Unit, target: Unit) -> bool:
    """Not in bypass (A4.34), nor on a road through the obstacle with the firer looking along it (A4.132)."""
    came_from = target.progress.came_from
    if target.bypass:
        return False
    if target.progress.by_road and came_from and position.board.terrain(target.hex) & OBSTACLES:
        return not position.setting.sightlines.open_to_road(firer.ends[0], target.hex, came_from)
    return True


def _tem_in_bypass(position: Position, target: Unit) -> Reason | None:
    """Woods still shelter a unit that goes through them round a building (A4.34)."""
    sides = target.bypass.sides if target.bypass else ()
    wooded = sides and all(Terrain.WOODS in position.board.between(target.hex, target.hex.step(side)) for side in sides)
    return plus(TRAITS[Terrain.WOODS].tem, "terrain.woods", "A4.34") if wooded else None


def _has_height_advantage(position: Position, firer: Unit, target: Unit, sight: Sight) -> bool:
    """Not against fire across the crest that it has just crossed (B10.31)."""
    board, came_from = position.board, target.progress.came_from
    if board.level(target.hex) <= board.level(firer.hex):
        return False
    crest = came_from and board.level(came_from) != board.level(target.hex)
    return not (crest and came_from and target.hex.direction_to(came_from) in sight.line.enters)


def _open_ground(position: Position, target: Unit) -> bool:
    held = position.board.terrain(target.hex)
    if position.setting.month not in GRAIN_STANDS:
        held -= {Terrain.GRAIN}
    return not any(TRAITS[terrain].hinders for terrain in held)
