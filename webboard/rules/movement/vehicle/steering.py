"""Which way a vehicle is going, and which hexes lie ahead of it (D2.11, D2.33)."""

from webboard.board import Hex
from webboard.board.hexes import turned
from webboard.model import Gear
from webboard.rules.movement.expenditure import Footing


def heading(footing: Footing) -> int:
    """The corner toward which it rolls."""
    assert footing.facing is not None
    return turned(footing.facing, 3) if footing.gear is Gear.REVERSE else footing.facing


def corner_ahead(footing: Footing) -> int:
    """The corner of its own hex that it comes to next."""
    if footing.bypass is None:
        return heading(footing)
    return footing.bypass.corner if footing.bypass.heading == heading(footing) else footing.bypass.first_corner


def hexes_ahead(footing: Footing) -> list[Hex]:
    """The two hexes beside that corner; from bypass, only the one straight on (D2.11, D2.33)."""
    corner = corner_ahead(footing)
    sides = [side for side in (corner, turned(corner, 1)) if not (footing.bypass and side in footing.bypass.sides)]
    return [footing.hex.step(side) for side in sides]
