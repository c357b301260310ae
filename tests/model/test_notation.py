import pytest

from tests.refusals import refuses
from webboard.engine.order_registry import read_line, read_order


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
    ("text", "cause"),
    [
        ("march a K6", "verb-near"),
        ("move a", "form"),
        ("move a assault", "form"),
        ("fire g", "form"),
        ("fire g K6 with", "form"),
        ("dice", "form"),
        ("next now", "form"),
        ("rally a,b", "form"),
        ("rout a", "form"),
        ("advance a K6 in", "form"),
        ("starshell l 4", "form"),
        ("cloak a 7", "form"),
        ("suggest now", "form"),
        ("move a double-time:,", "units"),
        ("move a 6K", "step"),
        ("move t turn:2/4", "step"),
        ("dice 7", "die"),
        ("place t K5 2/4", "corner"),
        pytest.param("move a" + " K6" * 500, "long", id="long"),
    ],
)
def test_what_cannot_be_read_is_told_why(text, cause):
    with refuses(f"unreadable.{cause}"):
        read_line(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dice 1 2", "file-only"),
        ("wait K6", "file-only"),
        ("look a K6", "file-only"),
        ("pass\npass", "many"),
        ("", "empty"),
    ],
)
def test_a_player_gives_one_order_and_no_directions(text, cause):
    with refuses(f"unreadable.{cause}"):
        read_order(text)


@pytest.mark.parametrize(
    "text", ["move a up K6 down", "fire a K5^1", "fire a K5^0", "advance a K5^2", "rout a K5^1", "place a K5^1"]
)
def test_an_order_with_a_floor_reads_back(text):
    assert str(read_order(text)) == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("move a K5^1", "floor-step"),
        ("fire a K5^x", "floor"),
        ("advance a K5^", "floor"),
        ("fire a K5^1 and K6^2", "spray-floor"),
        ("site f K5^1", "hex"),
    ],
)
def test_a_misplaced_floor_is_unreadable(text, cause):
    with refuses(f"unreadable.{cause}"):
        read_order(text)
