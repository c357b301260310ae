"""Line of sight by terrain alone (A6, B9, B10)."""

from typing import NamedTuple

from webboard.board.board import Board
from webboard.board.hexes import Hex
from webboard.board.terrain import Terrain


class End(NamedTuple):
    """One end of a line: a hex's centre dot, or one of its corners for a unit in bypass."""

    hex: Hex
    corner: int | None = None


class Block(NamedTuple):
    cause: str  # a Terrain, or "hill", "crest", "depression" or "hindrances"
    hex: Hex
    rule: str


class Line(NamedTuple):
    block: Block | None  # None if the LOS is clear
    hindrances: tuple[tuple[Hex, Terrain], ...]  # +1 each, at most one to a range (A6.7)
    crossed: tuple[Hex, ...]  # the hexes between the ends that the line touches, nearest first
    enters: tuple[int, ...]  # the target hex's sides by which the line comes in: two at a corner, none from inside
    barrier: Terrain | None  # the wall or hedge whose TEM the target may claim (B9.3)


class Sightlines:
    """The lines of sight on one board in one month, worked out once each."""

    def __init__(self, board: Board, month: int) -> None:
        raise NotImplementedError

    def line(self, origin: Hex, target: Hex) -> Line:
        """From centre dot to centre dot."""
        raise NotImplementedError

    def trace(self, origin: End, target: End) -> Line:
        """As `line`, for ends that may be corners. An obstacle in the hex of such an end can block."""
        raise NotImplementedError

    def open_to_road(self, origin: End, target: Hex, came_from: Hex) -> bool:
        """Whether the line misses the target hex's own obstacle, to its dot or to where the road enters (A4.132)."""
        raise NotImplementedError

    def shadowed(self, blaze: Hex, target: Hex) -> bool:
        """Whether an obstacle at least one level high hides the hex from a Blaze (E1.941)."""
        raise NotImplementedError
