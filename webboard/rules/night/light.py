"""Illumination (E1.9)."""

from collections.abc import Iterable

from webboard.board.board import Board
from webboard.board.hexes import Hex
from webboard.board.terrain import BUILDINGS
from webboard.rules.position import Wreck
from webboard.rules.scenario import Setting

STARSHELL_RADIUS = 3  # E1.923
BLAZE_RADIUS = 2  # E1.94


def lit_hexes(setting: Setting, starshells: Iterable[Hex], wrecks: Iterable[Wreck]) -> frozenset[Hex]:
    board = setting.board
    lit = {hex for shell in starshells for hex in shell.within(STARSHELL_RADIUS) if not _interior(board, hex)}
    for blaze in (wreck.hex for wreck in wrecks if wreck.burning):
        # Only a Blaze casts shadows (E1.941).
        lit.update(
            hex for hex in blaze.within(BLAZE_RADIUS) if hex in board and not setting.sightlines.shadowed(blaze, hex)
        )
    return board.hexes & lit


def _interior(board: Board, hex: Hex) -> bool:
    return all(board.between(hex, other) & BUILDINGS for other in hex.neighbours())
