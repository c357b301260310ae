"""Slopes, and walls on a board's edge: in files, and through joining, turning, cutting and overlays."""

import pytest

from webboard.board import Board, Hex, Terrain
from webboard.board.atlas import read_atlas
from webboard.board.files.reader import read_board
from webboard.board.files.soundness import check_sound
from webboard.board.files.writer import map_table
from webboard.board.joining import assembled, cropped, overlaid
from webboard.files import BadFile
from webboard.files.layout import toml_text

H = Hex.parse
BOARD = read_board('to = "G4"\nslope = ["C3-C2", "E4-E5"]\nwall = ["C4-C5"]\nhedge = ["C1-C0", "C2-C3"]', "board")


def slopes(board: Board) -> set[str]:
    return {f"{upper}-{lower}" for upper, lower in board.slopes}


@pytest.mark.parametrize("atlas", [None, "7x4 1/2", "7x4 1' 2"])
def test_they_are_written_and_read_back(atlas):
    board = assembled(read_atlas(atlas), [BOARD] * 2) if atlas else BOARD
    check_sound(board)
    assert read_board(toml_text(map_table(board)), "again") == board


def test_a_slope_keeps_its_upper_hex_when_its_board_is_turned():
    assert slopes(assembled(read_atlas("7x4 1/2'"), [BOARD] * 2)) >= {"1C3-1C2", "2C3-2C2"}


def test_a_wall_on_the_edge_lies_between_two_boards_once_they_are_joined():
    whole = assembled(read_atlas("7x4 1/2"), [BOARD] * 2)
    assert whole.between(whole.hex("1C4"), whole.hex("2C1")) == {Terrain.WALL}


def test_they_go_with_their_hexes_when_the_map_is_cut():
    cut = cropped(BOARD, H("A1"), H("D3"))
    assert (slopes(cut), cut.barrier(H("C1"), H("C0")), cut.barrier(H("C4"), H("C5"))) == ({"C3-C2"}, "hedge", None)


def test_an_overlay_turns_or_clears_a_slope():
    other_way = Board(BOARD.first, BOARD.last, slopes=((H("C2"), H("C3")),))
    assert slopes(overlaid(BOARD, other_way, (), [(H("E4"), H("E5"))])) == {"C2-C3"}


@pytest.mark.parametrize(
    ("text", "fault"), [('slope = ["C2-C3", "C3-C2"]', "both ways"), ('to = "G4"\nwall = ["C5-C6"]', "off the map")]
)
def test_a_hexside_that_cannot_be_is_refused(text, fault):
    with pytest.raises(BadFile, match=fault):
        read_board(text, "board")
