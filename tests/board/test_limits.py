"""Outlines that would take minutes to draw are refused."""

from random import Random

import pytest

from webboard.board.files.reader import read_board
from webboard.board.files.soundness import check_sound
from webboard.cards.reader import load_scenario
from webboard.files import BadFile

SQUARE = [(0, 0), (2500, 0), (2500, 900), (0, 900)]


def saw(teeth, step, height=10, y=100):
    return [*((n * step, y + height * (n % 2)) for n in range(teeth)), (teeth * step, y + height + 9), (0, y + 40)]


def scribble(x):
    chance = Random(x)
    return [(x + chance.randrange(90), chance.randrange(90)) for _ in range(12)]


@pytest.mark.parametrize(
    ("key", "shapes", "cause"),
    [
        ("woods", [saw(4000, 0.6)], "crowd one another"),
        ("woods", [saw(4000, 0.6)] * 4, "limit on a map of this size"),
        ("level-1", [saw(400, 6, height=800)], "longer than the limit"),
        ("stone-building", [saw(500, 5)], "502 points, and the limit is 500"),
        ("wooden-building", [saw(490, 5, y=y) for y in range(0, 900, 70)], "10 points to a hex"),
        ("grain", [SQUARE] * 4, "more than 2 times over"),
        ("valley", [scribble(x) for x in range(0, 1000, 100)], "cross themselves"),
    ],
)
def test_outlines_past_a_limit_are_refused_with_it(key, shapes, cause):
    texts = [" ".join(f"{x:.1f},{y}" for x, y in shape) for shape in shapes]
    with pytest.raises(BadFile, match=cause):
        read_board(f"outlines.{key} = {texts}", "board")


def test_a_hole_may_not_lie_off_the_map():
    with pytest.raises(BadFile, match="off the map"):
        read_board('outlines.woods = ["0,0 90,0 90,90 | 5,5 99999,5 9,9"]', "board")


@pytest.mark.parametrize("name", ["village-by-night", "sawmill-bridge", "out-of-the-balka", "example-a"])
def test_a_map_that_was_read_is_sound(name):
    check_sound(load_scenario(name).setting.board)
