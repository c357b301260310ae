import pytest
from msgspec.structs import replace

from tests.games.teaching.lessons.drafts import POSITION, played, step
from webboard.cards.reader import read_scenario
from webboard.files import BadFile
from webboard.games.headless.runner import Runner
from webboard.games.teaching.lessons.lesson import Step
from webboard.games.teaching.lessons.playing import play_lesson
from webboard.games.teaching.lessons.reader import read_lesson
from webboard.model import steps


def where(one):
    return str(one.state.position.units["a"].hex), type(one.state.decision)


def test_a_step_runs_on_unless_it_waits_or_is_exact_or_has_no_orders():
    found = played(step("move a Q2 Q3 R3", "wait Q2"), step(), step("de: pass"), step("pass"))
    window = steps.FireWindow
    assert list(map(where, found)) == [("Q2", window), ("Q2", window), ("Q3", window), ("R3", steps.Part)]


def test_each_step_has_its_own_dice_and_events():
    first, second = played(step("dice 1 2", "move lost T2"), step("move a Q2"))
    assert (first.dice, second.dice) == ((1, 2), ())
    assert [event.say.key for event in second.events] == ["event.enters"]


def test_an_opening_that_rolls_takes_the_first_steps_dice():
    text = POSITION.replace("nvr = 1", 'nvr = "roll"').replace('start.phase = "movement"', "") + step("dice 1 1")
    opening, found = play_lesson(read_lesson(text, "draft.toml"))
    assert (opening.state.position.night.nvr, found[0].dice) == (5, ())


def test_a_lesson_that_came_from_no_file_is_refused_with_its_step():
    lesson = read_lesson(POSITION + step(), "draft.toml")
    with pytest.raises(BadFile, match='step 2, orders: "mvoe a Q2"'):
        play_lesson(replace(lesson, steps=(Step(), Step(("mvoe a Q2",)))))


@pytest.mark.parametrize(
    ("orders", "refused"), [("us: move a Q2", True), ("DE : pass\nus:move a Q2 # go", False), ("us: pass", True)]
)
def test_an_exact_line_passes_nothing(orders, refused):
    runner = Runner(read_scenario(POSITION, "draft.toml"))
    runner.play(orders)
    assert bool(runner.refused) == refused


@pytest.mark.parametrize(("line", "cause"), [("ru: pass", "not a side"), ("us: dice 1", "file"), ("us: undo", "live")])
def test_an_exact_line_is_one_sides_order(line, cause):
    with pytest.raises(BadFile, match=cause):
        Runner(read_scenario(POSITION, "draft.toml")).play(line)
