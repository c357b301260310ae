"""The instructor's dice, stepping and branching."""

from unittest.mock import patch

import pytest

from tests.refusals import refuses
from webboard.games.seats.roles import BOTH, PROJECTOR, STUDENT
from webboard.games.teaching.classes import Class
from webboard.games.teaching.console import Console, step

LOST = ["a us 6-6-6 F3", "g de 4-6-7 J7 hidden"]  # no road is near


@pytest.fixture
def room(sit):
    sitting = sit(LOST, BOTH, nvr=1)
    sitting.come(PROJECTOR)
    sitting.come(STUDENT)
    return sitting


def place(sitting, role=BOTH):
    return str(sitting.game.views[role].position.units["a"].hex)


def stray_south(sitting):
    sitting.give(BOTH, "dice 6 6 4 1")
    sitting.play(BOTH, "move a G3")


def test_set_dice_are_rolled_next_and_what_is_left_waits(room):
    room.give(BOTH, "dice 6 6 4 1 2")
    room.restart()
    room.play(BOTH, "move a G3")
    assert (place(room), room.game.metadata.queued) == ("F7", (2,))


def test_real_dice_are_asked_for_one_roll_at_a_time(room):
    Console(room.game, BOTH).use_real_dice(True)
    room.give(BOTH, "move a G3")
    assert "Roll two dice" in room.shown(BOTH, "panel/prompt")
    room.give(BOTH, "dice 6")
    assert "The white die" in room.shown(BOTH, "panel/prompt")
    room.give(BOTH, "dice 6")
    assert "strays" in room.shown(BOTH, "panel/prompt") and place(room) == "F3"
    room.restart()
    room.play(BOTH, "dice 4 1")
    assert (place(room), room.game.metadata.held) == ("F7", None)


@pytest.mark.parametrize(("order", "cause"), [("dice 1 1", "unreadable.file-only"), ("set nvr 5", "instructor-only")])
def test_two_players_can_set_neither_dice_nor_the_position(sit, order, cause):
    sitting = sit(LOST)
    assert sitting.refusal("us", order) == cause
    with refuses("instructor-only"):
        step(sitting.game, "us", forward=False)


@pytest.mark.parametrize("role", [STUDENT, PROJECTOR])
@pytest.mark.parametrize("order", ["move a G3", "next", "set nvr 5", "dice 1", "resign"])
def test_the_class_can_give_no_order(room, role, order):
    assert room.refusal(role, order) == "watching"


def test_stepping_back_waits_there_and_forward_comes_to_the_same_game(room):
    stray_south(room)
    end = room.game.history.state
    trail = []
    while room.game.metadata.head:
        step(room.game, BOTH, forward=False)
        room.game.give_due_order()
        trail.append(place(room, STUDENT))
    assert list(dict.fromkeys(trail))[-5:] == ["F7", "F6", "F5", "F4", "F3"]
    while room.game.metadata.tip is not None:
        step(room.game, BOTH, forward=True)
    assert room.game.history.state == end


def test_what_if_plays_the_roll_again_and_keeps_both_branches(room):
    stray_south(room)
    console = Console(room.game, BOTH)
    console.what_if((5, 6))
    room.wait()
    assert place(room) == "G3"
    for there in ("F7", "G3"):
        (branch,) = room.game.metadata.branches
        console.go_to_branch(branch.tip)
        assert place(room) == there


def test_the_class_knows_what_the_instructor_chooses(room):
    for knows, seen in (("referee", {"a", "g"}), ("us", {"a"}), ("spectator", {"us:1"})):
        Console(room.game, BOTH).project(None, knows)
        assert {frozenset(room.game.views[role].position.units) for role in (PROJECTOR, STUDENT)} == {frozenset(seen)}


def test_one_who_plays_both_sides_sees_the_acting_sides_view_or_everything(room):
    assert room.shown(BOTH, "counters/g") is None
    Console(room.game, BOTH).see_everything(True)
    assert 'data-hex="J7"' in room.shown(BOTH, "counters/g")


def test_the_projector_shows_the_dice_and_lights_the_row_in_its_own_language(room):
    Console(room.game, BOTH).project("es", None)
    stray_south(room)
    board = room.shown(PROJECTOR, "panel/board")
    assert "Se extravía" in board and 'aria-label="6, 6"' in board
    assert "Normal" in board.partition('aria-current="true"')[2].partition("</tr>")[0]


def test_the_class_follows_the_stray_lines_that_the_instructor_draws(room):
    console = room.screens[BOTH][0]
    console.click("counter", "a")
    console.click("strays", "")
    assert "F7" in room.shown(PROJECTOR, "panel/board") and "F7" in room.shown(STUDENT, "panel/strays")


def test_no_other_order_can_take_the_place_of_one_whose_dice_are_being_rolled(room):
    Class(room.lobby, room.game, BOTH).hand_over("us")
    Console(room.game, BOTH).use_real_dice(True)
    room.give("us", "move a G3")
    room.give(BOTH, "dice 6 6")
    assert room.refusal("us", "next") == room.refusal(BOTH, "set nvr 4") == "dice-first"
    step(room.game, BOTH, forward=False)
    assert (room.game.metadata.held, room.game.metadata.queued) == (None, ())


def test_a_correction_that_leads_to_a_roll_waits_for_real_dice(sit):
    room = sit(["a us 6-6-6 F3", "g de 4-6-7 J7"], BOTH, nvr=1)
    Console(room.game, BOTH).use_real_dice(True)
    recorder = room.game.recorder
    with patch("webboard.referee.corrections_made.make", lambda play, *_: play.dice.roll()):
        room.give(BOTH, "propose nvr 4")
        assert room.game.metadata.held and room.game.history is recorder.history
        room.give(BOTH, "dice 3 4")
    assert room.game.history.head.dice == (3, 4) and room.game.views[BOTH].proposal is None


def test_dice_that_a_what_if_does_not_use_do_not_decide_the_next_roll(room):
    stray_south(room)
    Console(room.game, BOTH).what_if((5, 6, 4, 1))
    assert room.game.metadata.queued == ()


def test_the_class_is_not_shown_a_unit_that_the_console_selects_by_itself(sit):
    room = sit(["a us 6-6-6 B1", "g de 4-6-7 C3 concealed"], BOTH)
    room.wait()
    room.play(BOTH, "move a B2")
    assert [unit.id for unit in room.screens[BOTH][0].context.selected] == ["g"]
    assert room.game.spotlight.units == ()


def test_the_console_goes_on_when_a_side_has_no_units_left(room):
    with room:
        room.give(BOTH, "set remove g")
        assert 'value="g"' not in room.shown(BOTH, "panel/everyone")
