"""Open Ground as one enemy sees it, which DM and a Dash go by (A10.531, A4.63)."""

from msgspec.structs import replace

from webboard.model import Mark, Position, Unit
from webboard.model.progress import Progress
from webboard.rules.fire import cover
from webboard.rules.sight.visibility import Seen, sight


def in_the_open(position: Position, foe: Unit, unit: Unit) -> bool:
    """Whether that enemy could claim FFMO against it."""
    seen = sight(position, foe, unit.hex, unit)
    if seen.seen is Seen.NONE:
        return False
    found = cover.of(position, unit, cover.line_of_fire(position, foe, unit.at, seen))
    return not (found.tem or found.hindrances) and cover.open_ground(position, unit)


def dashes_past(position: Position, firer: Unit, mover: Unit) -> bool:
    """It is in the road, and neither end of its Dash is Open Ground to this firer."""
    so_far = mover.progress
    if not (so_far.dash_to and so_far.came_from and so_far.entered == 1 and cover.is_moving(position, mover)):
        return False
    if mover.has(Mark.BROKEN, Mark.PINNED):
        return False
    ends = (replace(mover.moved_to(hex), progress=Progress()) for hex in (so_far.came_from, so_far.dash_to))
    return not any(end.hex in position.board and in_the_open(position, firer, end) for end in ends)
