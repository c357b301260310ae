"""What hinders a line of sight: the terrain on it, and the wrecks and vehicles that the board knows nothing of."""

from collections.abc import Hashable

from webboard.board import Hex, Location
from webboard.board.los import Block, End, Line
from webboard.model import Position, Reason, Reasons, floors, plus
from webboard.model.reasons import total
from webboard.words.say import say

_BLOCKS_AT = 6  # B.10
SMOKE = 2  # of a burning wreck or a grenade (B25.2, A24.5)


def clear_line(position: Position, origin: End, target: End) -> Line:
    line = floors.trace(position.setting, origin, target)
    if line.block:
        return line
    if not position.ground.smoke and len(line.crossed) < _BLOCKS_AT:  # no hex adds more than one
        return line
    # Few lines come near the limit, and counting is quicker than giving reasons.
    smoke = (SMOKE + 2) * len(position.ground.smoke.intersection((origin.hex, *line.crossed, target.hex)))
    at_most = len(line.hindrances) + len(position.hulks.intersection(line.crossed)) + smoke
    if at_most < _BLOCKS_AT:
        return line
    one, other = Location(origin.hex, origin.floor), Location(target.hex, target.floor)
    if total(hindrances(position, one, other, line)) >= _BLOCKS_AT:
        return line._replace(block=Block("hindrances", target.hex, "B.10"))
    return line


def in_the_way(position: Position, reach: float) -> Hashable:
    """All that `clear_line` depends on besides the board, for lines of up to that range."""
    too_short = not position.ground.smoke and reach + 1 < _BLOCKS_AT  # each range adds one at most
    return () if too_short else (position.ground.smoke, position.ground.thick, position.hulks)


def smoke_in(position: Position, hex: Hex) -> int:
    """Two or more lots of it come to +3 (A24.2)."""
    return SMOKE + (hex in position.ground.thick) if hex in position.ground.smoke else 0


def hindrances(position: Position, start: Location, end: Location, line: Line) -> Reasons:
    origin, target = start.hex, end.hex
    by_range: dict[int, Reason] = {
        origin.range_to(hex): plus(1, "drm.hindrance", "A6.7", cause=say(f"block.{terrain}"), hex=hex)
        for hex, terrain in line.hindrances
    }
    smoke: dict[int, Reason] = {}
    for hex in line.crossed:
        if hex in position.ground.smoke:
            smoke[origin.range_to(hex)] = plus(smoke_in(position, hex), "drm.smoke", "B25.2", hex=hex)
        elif hex in position.hulks and _hulk_hinders(position, start, end, line, hex):
            by_range.setdefault(origin.range_to(hex), plus(1, "drm.hulk", "D9.4", hex=hex))
    # Smoke counts in the end hexes too, and more for the firer's own (A24.8).
    if target in position.ground.smoke:
        smoke[origin.range_to(target)] = plus(smoke_in(position, target), "drm.smoke", "B25.2", hex=target)
    if origin in position.ground.smoke:
        smoke[0] = plus(smoke_in(position, origin) + 1, "drm.smoke", "A24.8", hex=origin)
    return (*by_range.values(), *smoke.values())


def _hulk_hinders(position: Position, start: Location, end: Location, line: Line, hex: Hex) -> bool:
    """Both ends have to see it, and the line to cross the hexside of one in bypass (D9.4)."""
    board = position.board
    if not floors.level(board, start) == board.level(hex) == floors.level(board, end):
        return False
    passed = {start.hex, *line.crossed, end.hex}
    for hulk in position.standing:
        if hulk.hex == hex and (hulk.bypass is None or hex.step(hulk.bypass.sides[-1]) in passed):
            spot = End(hex, hulk.bypass.corner if hulk.bypass else None)
            if not any(floors.trace(position.setting, End(at.hex, None, at.floor), spot).block for at in (start, end)):
                return True
    return False
