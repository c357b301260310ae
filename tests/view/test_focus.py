"""What is selected for the player, and what never is."""

import pytest

from tests.table import scenario
from webboard.board.hexes import Hex
from webboard.games.runner import Runner
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.view.clicks import click
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.spots import spots
from webboard.view.view import Asked, view_of

FACING = ("a us 6-6-6 K5", "g de 4-6-7 K7")


def desk_in(phase, *units, side="us", orders="", old=(), **start):
    runner = Runner(scenario(*units, start={"phase": phase, **start}))
    runner.play("")
    if orders:
        runner.play(orders)
    return Desk.after_a_change(view_of(runner.state, side), Draft(old))


def test_the_best_shot_is_laid_out_in_defensive_and_advancing_fire():
    assert str(desk_in("advancing-fire", *FACING).order) == "fire a K7"
    assert str(desk_in("defensive-fire", *FACING, side="de").order) == "fire g K5"


@pytest.mark.parametrize(
    ("phase", "firer"), [("prep-fire", "a us 6-6-6 K5"), ("advancing-fire", "a us 6-6-6 K5 concealed")]
)
def test_no_shot_is_laid_out_that_would_cost_a_move_or_a_question_mark(phase, firer):
    desk = desk_in(phase, firer, FACING[1])
    assert desk.view.shots
    assert desk.draft == Draft()


def test_with_nothing_to_fire_at_a_leader_who_can_put_up_a_light_is_selected():
    assert desk_in("prep-fire", "a us 6-6-6 K5", "l us 8-1 K3", jitter=True).draft == Draft(("l",))


def test_after_an_advance_the_nearest_stack_is_next():
    units = "a us 6-6-6 K5", "far us 6-6-6 B2", "b us 6-6-6 M5", "l us 8-1 M5"
    assert desk_in("advance", *units).draft == Draft()
    assert desk_in("advance", *units, orders="advance a K6", old=("a",)).draft.units == ("b", "l")


def test_a_unit_that_may_rout_is_selected():
    desk = desk_in("rout", "a us 6-6-6 K5 broken dm", FACING[1])
    assert str(spots(desk)[Hex.parse("K4")].task) == "rout a K4"


def test_as_the_enemy_is_about_to_move_a_click_on_a_hex_aims_the_leaders_starshell():
    state, *_ = engine.begin(scenario(*FACING, "l de 8-1 M7", start={"phase": "movement", "jitter": True}), Dice(b""))
    desk = Desk.after_a_change(view_of(state, "de"), Draft())
    assert (desk.view.asked, desk.draft.units) == (Asked.FIRE, ("l",))
    assert click(desk, "hex", "M4").task == "starshell l 3 M4"
    assert not any(spot.at_once for spot in spots(desk).values())

    desk = Desk(desk.view, click(desk, "counter", "g"))
    assert click(desk, "hex", "K5").task == "starshell g 2 K5"
