"""A lesson that was written for earlier rules opens whole, and says at which steps it no longer fits."""

import pytest
from click.testing import CliRunner

from tests.games.teaching.lessons.drafts import POSITION, played, step
from webboard.cli import main
from webboard.files import BadFile
from webboard.games.teaching.lessons.reader import read_lesson
from webboard.games.teaching.lessons.writer import write_lesson

OLD = "format = 1\n"
LOST = "move lost T2"  # it has nothing to steer by, and so makes a Movement DR


def misfits(*steps, head=OLD):
    return [[misfit.key for misfit in one.slide.misfits] for one in played(*steps, head=head)]


@pytest.mark.parametrize("head", [OLD, ""])
def test_a_missing_die_is_rolled_and_only_that_step_says_so(head):
    steps = step("move a P2"), step("dice 1", LOST), step()
    assert misfits(*steps, head=head) == [[], ["misfit.rolled"], []]
    first, again = (played(*steps, head=head)[1].dice for _ in range(2))
    assert first == again and first[0] == 1 and len(first) == 2


def test_the_same_lesson_in_todays_format_is_refused():
    with pytest.raises(BadFile, match="dice ran out"):
        played(step("dice 1", LOST))


def test_spare_dice_do_not_reach_the_next_step():
    steps = step("dice 6 6", "move a P2"), step("dice 1 2", LOST)
    assert misfits(*steps) == [["misfit.left-over"], []]
    assert played(*steps, head=OLD)[1].dice == (1, 2)


def test_a_refused_order_is_left_out_and_the_rest_are_played():
    (one,) = played(step("move a T9", "move b P2"), head=OLD)
    assert [misfit.key for misfit in one.slide.misfits] == ["misfit.order"]
    assert [str(one.state.position.units[id].hex) for id in "ab"] == ["P1", "P2"]


def test_a_decision_that_a_recording_did_not_meet_is_passed():
    (one,) = played(step("us: move a P2"), head=OLD)
    assert [(misfit.key, misfit.params["order"]) for misfit in one.slide.misfits] == [("misfit.choice", "pass")]
    assert str(one.state.position.units["a"].hex) == "P2"


def test_an_answer_to_a_decision_that_has_gone_passes_no_other():
    (one,) = played(step("us: choose P2"), head=OLD)
    assert [misfit.key for misfit in one.slide.misfits] == ["misfit.order"]
    assert one.state.decider == "de"


def test_a_figure_with_no_value_is_a_dash():
    (one,) = played(step("move a P2", caption="{fp} FP at {a.hex}"), head=OLD)
    assert (one.slide.step.caption.en, len(one.slide.misfits)) == ("– FP at P2", 1)


def test_an_answer_that_has_changed_joins_the_options():
    question = {"question__prompt": "Where?", "question__options": ["P3", "P4"], "question__answer": "{a.hex}"}
    (one,) = played(step("move a P2", **question), head=OLD)
    assert one.slide.step.question.options[one.slide.right].en == "P2"


def test_a_question_that_asks_for_a_refused_order_is_left_out():
    _, one = played(step("pass"), step("move a T9", question__prompt="Move it."), head=OLD)
    assert one.slide.step.question is None


@pytest.mark.parametrize(
    ("slip", "cause"), [(step("move nobody P2"), "nobody"), (step(caption="{a.hexx}"), "no such figure")]
)
def test_its_authors_own_slips_are_still_faults(slip, cause):
    with pytest.raises(BadFile, match=cause):
        played(slip, head=OLD)


def test_it_is_saved_again_in_its_own_format_and_check_names_the_step(tmp_path):
    (tmp_path / "old.toml").write_text(
        write_lesson(read_lesson(OLD + POSITION + step() + step(LOST), "old")), encoding="utf-8"
    )
    result = CliRunner().invoke(main, ["check", str(tmp_path / "old.toml")])
    assert result.exit_code == 0 and "step 2: Its dice ran out" in result.output
