import pytest

from webboard.engine.order_registry import read_line, read_order
from webboard.model.reasons import Unreadable


@pytest.mark.parametrize(
    "text",
    [
        "move a,b double-time P2/Q2/Q3 Q3:slow AA10",
        "move a,b double-time:a assault K6",
        "move t ce start turn:6/1 K4 stop reverse bu",
        "fire g,l K6",
        "fire g K6 with panzerfaust",
        "choose B0",
        "move a dash K6 K7 smoke:K8 recover:lmg in search",
        "move t turret:2/3 K6:overrun stop unload:a",
        "fire g K6 and K7 with mmg",
        "fire t K6 with gun at de:3 intensive",
        "choose de:3",
        "rally a",
        "rout a,l K4",
        "advance a,b K6",
        "advance a K6 out",
        "starshell l 1",
        "starshell l 3 K6",
        "place t K5 2/3",
        "site pillbox1 K5 6/1",
        "cloak a,l B",
        "transfer a mmg b",
        "attack a,l de:1,de:2",
        "suggest",
        "resign",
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
        "rally a,b",
        "rout a",
        "advance a K6 in",
        "starshell l 4",
        "place t K5 2/4",
        "cloak a 7",
        "suggest now",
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


@pytest.mark.parametrize(
    "text", ["move a up K6 down", "fire a K5^1", "fire a K5^0", "advance a K5^2", "rout a K5^1", "place a K5^1"]
)
def test_an_order_with_a_floor_reads_back(text):
    assert str(read_order(text)) == text


@pytest.mark.parametrize("text", ["move a K5^1", "fire a K5^x", "advance a K5^", "fire a K5^1 and K6^2", "site f K5^1"])
def test_a_misplaced_floor_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_order(text)
