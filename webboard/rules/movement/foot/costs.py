"""What the ground costs infantry, and what the night adds (A4.13, B.2, E1.51)."""

from webboard.board import Hex, Terrain
from webboard.board.terrain import HEXSIDES, concealing
from webboard.model import Mark, Position, Reason, Reasons, plus
from webboard.model.reasons import Cause, times
from webboard.model.stacking import SQUADS_ALLOWED, excess
from webboard.rules.movement.ground import going, is_cratered
from webboard.rules.movement.moving_stack import MovingStack

RATES = {terrain: plus(terrain.traits.mf, f"terrain.{terrain}", terrain.traits.rule, terrain) for terrain in Terrain}
_NIGHT = plus(1, "cost.night-terrain", "E1.51", Cause.NIGHT)
_PAST_SHELLHOLES = plus(1, "cost.past-shellholes", "B2")
_UPHILL = times(2, "cost.uphill", "B10.4")
_SMOKE = plus(1, "cost.smoke", "A24.7", Cause.SMOKE)
_OVER = {terrain: plus(terrain.traits.mf, f"cost.over-{terrain}", "B9.4") for terrain in HEXSIDES}


def of_terrain(position: Position, hex: Hex, slow: bool = False) -> list[Reason]:
    """Two terrains in one hex add up (A2.4). Only one who goes `slow` pays for shellholes, and has their cover (B2)."""
    if paid_for := going(position.setting, hex, slow):
        return [RATES[terrain] for terrain in paid_for]
    return [_PAST_SHELLHOLES if is_cratered(position, hex) else RATES[Terrain.OPEN]]


def of_marsh(stack: MovingStack) -> Reason:
    """All its MF, so it has to be the whole move (B16)."""
    return plus(max(stack.allowance(), 1), "cost.marsh", Terrain.MARSH.traits.rule, Terrain.MARSH)


def climbed(position: Position, here: Hex, there: Hex, rates: list[Reason]) -> list[Reason]:
    """The rates and any smoke, doubled uphill, and then the levels passed on the way (B10.4, B10.51)."""
    board = position.board
    rise = board.level(there) - board.level(here) if here in board.hexes else 0
    reasons = [*rates, _SMOKE] if there in position.ground.smoke else rates
    if rise > 0:
        reasons.append(_UPHILL)
    if abs(rise) > 1:
        reasons.append(plus((abs(rise) - 1) * (2 if rise > 0 else 1), "cost.levels", "B10.51"))
    return reasons


def of_barrier(position: Position, here: Hex, there: Hex) -> Reasons:
    barrier = position.board.barrier(here, there)
    return (_OVER[barrier],) if barrier else ()


def of_night(stack: MovingStack, hex: Hex) -> Reasons:
    """One more for Concealment Terrain. A Cloaking counter pays what it would by day (E1.421)."""
    position = stack.position
    return (_NIGHT,) if concealing(position.board.terrain(hex), position.setting.month) and not stack.cloaked else ()


def of_crowding(stack: MovingStack, hex: Hex, floor: int = 0) -> Reasons:
    """A pillbox is a Location of its own, so those inside do not count."""
    there = stack.position.units_in(hex)
    if not there and len(stack.units) <= SQUADS_ALLOWED:
        return ()
    own = (unit for unit in there if unit.side == stack.side and unit.at.floor == floor)
    friends = {unit.id: unit for unit in own if not unit.has(Mark.PILLBOX)}
    over = excess((friends | {unit.id: unit for unit in stack.units}).values())
    return (plus(over, "cost.overstacked", "A5.11", Cause.OVERSTACKING),) if over else ()
