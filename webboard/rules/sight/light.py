"""Illumination (E1.9)."""

from collections.abc import Iterable

from webboard.board import Board, Hex
from webboard.board.terrain import BUILDINGS
from webboard.model import Setting
from webboard.rules.kernel import Play

STARSHELL_RADIUS = 3  # E1.923
ROUND_RADIUS = 6  # E1.933
BLAZE_RADIUS = 2  # E1.94


def relight(play: Play) -> None:
    """After any change to what gives light."""
    position = play.position
    board = position.board
    lit = {hex for shell in position.night.starshells for hex in pool(board, shell, STARSHELL_RADIUS)}
    lit.update(hex for round in position.night.rounds for hex in pool(board, round, ROUND_RADIUS))
    play.change_night(lit=frozenset(lit.union(_by_blazes(position.setting, position.ground.blazes))))


def pool(board: Board, centre: Hex, radius: int) -> list[Hex]:
    """Light from above casts no shadow, but does not reach the inside of a large building."""
    return [hex for hex in centre.within(radius) if hex in board and not interior(board, hex)]


def interior(board: Board, hex: Hex) -> bool:
    return bool(board.terrain(hex)) and all(board.between(hex, other) & BUILDINGS for other in hex.neighbours())


def _by_blazes(setting: Setting, blazes: Iterable[Hex]) -> list[Hex]:
    """Only a Blaze casts shadows (E1.941)."""
    return [
        hex
        for blaze in blazes
        for hex in blaze.within(BLAZE_RADIUS)
        if hex in setting.board and not setting.sightlines.shadowed(blaze, hex)
    ]
