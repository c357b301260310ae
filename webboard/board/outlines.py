"""The shapes that are drawn on a map, and that block its lines of sight."""

from webboard.board.board import Board


def outlined(board: Board) -> Board:
    """The board with its outlines, the same every time."""
    raise NotImplementedError
