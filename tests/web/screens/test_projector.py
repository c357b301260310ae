"""The big screen shows what is being talked of."""

import re

import pytest

from webboard.board import Hex
from webboard.games.seats.roles import BOTH, PROJECTOR, STUDENT
from webboard.games.teaching.console import Console, step
from webboard.games.teaching.lessons.reader import load_lesson, shipped_lessons


def projected(sit, what, steps=0):
    sitting = sit(what, BOTH)
    sitting.come(PROJECTOR)
    for _ in range(steps):
        step(sitting.game, BOTH, forward=True)
    return sitting


def board(sitting):
    return sitting.shown(PROJECTOR, "panel/board")


def lit_row(sitting):
    found = re.search(r"<tr aria-current.*?</tr>", board(sitting), re.DOTALL)
    return found and " ".join(re.sub("<[^>]*>", " ", found[0]).split())


@pytest.mark.parametrize("name", shipped_lessons())
def test_a_roll_that_a_caption_names_has_its_dice_on_show(sit, name):
    lesson = load_lesson(name)
    sitting = projected(sit, lesson)
    for written in lesson.steps:
        step(sitting.game, BOTH, forward=True)
        if re.search(r"\{(roll|coloured|white|total) ", written.caption.en):
            assert 'class="rolls"' in board(sitting), written.caption.en


@pytest.mark.parametrize(
    ("steps", "row"),
    [
        (5, "Moving on tracks 2 × NVR 4"),
        (6, "Infantry, or a stopped vehicle NVR 2"),
        (7, "Moving on wheels 1½ × NVR 3"),
    ],
)
def test_the_table_of_sight_lights_the_ringed_units_row(sit, steps, row):
    assert lit_row(projected(sit, load_lesson("vehicles"), steps)) == row


def test_doubles_light_a_numbered_row_only_once_jitter_fire_is_on(sit):
    assert lit_row(projected(sit, load_lesson("jitter-fire"), 1)) is None
    assert lit_row(projected(sit, load_lesson("jitter-fire"), 5)).startswith("4 Closest")


def test_real_dice_are_shown_as_they_are_thrown(sit):
    sitting = projected(sit, "example-d")
    Console(sitting.game, BOTH).use_real_dice(True)
    sitting.wait()
    for order in ("move a Q2", "dice 6", "dice 3"):
        sitting.give(BOTH, order)
    assert sitting.game.metadata.held
    assert "It strays" in board(sitting)


def test_the_stray_lines_give_way_to_the_dice(sit):
    sitting = projected(sit, "example-d")
    sitting.wait()
    sitting.screens[BOTH][0].click("select", "a")
    sitting.screens[BOTH][0].click("strays", "")
    assert "chart could" in board(sitting)
    sitting.give(BOTH, "move a Q2")
    assert "It strays" in board(sitting)


def test_a_change_by_the_instructor_is_named(sit):
    sitting = projected(sit, "example-d")
    sitting.come(STUDENT)
    sitting.give(BOTH, "set nvr 3")
    assert "NVR to 3" in sitting.shown(PROJECTOR, "panel/caption")
    assert "what the instructor shows" in sitting.shown(STUDENT, "panel/prompt")


def test_a_learner_who_is_asked_to_move_has_that_unit_selected_and_its_goal_ringed(sit):
    sitting = sit(load_lesson("on-foot"), BOTH)
    Console(sitting.game, BOTH).teach("play")
    while not ((lesson := sitting.game.metadata.lesson).asking and lesson.coming.wanted):
        step(sitting.game, BOTH, forward=True)
    screen = sitting.screens[BOTH][0]
    assert [str(unit.hex) for unit in screen.context.selected] == ["E3"]
    assert set(screen.overlays()) == {"ground/ring-E3", "ground/ring-G3"}


def test_the_camera_goes_to_a_change_by_the_instructor(sit):
    sitting = projected(sit, "example-d")
    sitting.give(BOTH, "set gunflash X5")
    left, top, width, height = sitting.sent[PROJECTOR][-1][1]["frame"]
    x, y = Hex.parse("X5").centre
    assert left < x < left + width
    assert top < y < top + height
