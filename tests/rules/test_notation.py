import pytest

from webboard.rules.notation import read_line, read_order
from webboard.rules.reasons import Unreadable


@pytest.mark.parametrize(
    "text",
    [
        "move a,b double-time P2/Q2/Q3 Q3:slow AA10",
        "move a,b double-time:a assault K6",
        "move t ce start turn:6/1 K4 stop reverse bu",
        "fire g,l K6",
        "fire g K6 with panzerfaust",
        "choose B0",
        "pass",
        "next",
    ],
)
def test_an_order_prints_as_it_is_written(text):
    assert str(read_order(text)) == text


def test_case_spaces_and_comments_do_not_matter():
    assert str(read_order("  MOVE a , b  p2 / q2\tQ3 # quietly")) == "move a,b P2/Q2 Q3"


@pytest.mark.parametrize("text", ["", "  ", "# nothing"])
def test_a_blank_line_is_no_order(text):
    assert read_line(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "march a K6",
        "move a",
        "move a assault",
        "move , K6",
        "move a 6K",
        "move t turn:2/4",
        "fire g",
        "fire g K6 with",
        "dice 7",
        "dice",
        "next now",
        "rally a",
        "move a" + " K6" * 500,
    ],
)
def test_unreadable(text):
    with pytest.raises(Unreadable):
        read_line(text)


@pytest.mark.parametrize("text", ["dice 1 2", "wait K6", "look a K6", "pass\npass", ""])
def test_a_player_gives_one_order_and_no_directions(text):
    with pytest.raises(Unreadable):
        read_order(text)
