import pytest

from tests.games.teaching.lessons.drafts import played, step
from webboard.engine.order_registry import read_order
from webboard.games.teaching.lessons.answers import is_the_order, options_matching
from webboard.model.scenario import Text
from webboard.view.view import view_of

MOVE = ("pass",), ("move a Q2 Q3", "end")
STACK = ("pass",), ("us: move a,b Q2", "de: pass")
SHOT = ("move a Q2 Q3", "wait Q3"), ("dice 6 6", "fire g,boss Q3 with inherent")
LIGHT = ("move a Q2 Q3", "wait Q3"), ("dice 6", "starshell boss 1")


@pytest.mark.parametrize(
    ("lesson", "order", "right"),
    [
        (MOVE, "move A q2 q3", True),
        (MOVE, "move a P2/Q2 Q3", True),
        (MOVE, "move a P2 Q3", False),
        (MOVE, "move a Q2", False),
        (MOVE, "move b Q2 Q3", False),
        (MOVE, "move a double-time Q2 Q3", False),
        (MOVE, "move a Q3", False),
        (MOVE, "next", False),
        (STACK, "move b,a Q2", True),
        (STACK, "move a Q2", False),
        (SHOT, "fire boss,g Q3 with inherent", True),
        (SHOT, "fire g Q3 with inherent", False),
        (SHOT, "fire g,boss Q3 with LMG", False),
        (SHOT, "pass", False),
        (LIGHT, "starshell BOSS 1 Q4", True),
        (LIGHT, "starshell boss 2 Q3", False),
    ],
)
def test_an_order_is_right_if_it_is_as_good_as_the_lessons(lesson, order, right):
    before, asked = played(step(*lesson[0]), step(*lesson[1], question__prompt="Do it."))
    assert is_the_order(asked.slide, view_of(before.state, before.state.decider), read_order(order)) == right


@pytest.mark.parametrize(
    ("answer", "options", "right"),
    [
        (Text("1"), ["1½ MP", "1 MP", "10 MP"], [1]),
        (Text("6½"), ["6", "6.5"], [1]),
        (Text("−1"), ["+1", "-1"], [1]),
        (Text("R3"), ["r3", "R30"], [0]),
        (Text("yes", "sí"), ["No", "Si, claro"], [1]),
        (Text("no", "no"), ["Nobody", "*No*."], [1]),
        (Text("south"), ["south-west", "South"], [1]),
    ],
)
def test_an_option_is_right_however_it_is_spelt(answer, options, right):
    assert options_matching(list(map(Text, options)), answer) == right
