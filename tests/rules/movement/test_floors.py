"""Moving on upper floors and stairs (B23.2)."""

import pytest

from tests.rules.floors import HOUSE, MILL, STEADY, in_phase
from tests.table import play


@pytest.mark.parametrize(("unit", "cost"), [("a us 6-6-6 K5", 2), ("a us 6-6-6 K5 cloaked", 1)])
def test_stairs_cost_one_and_the_nights_one_and_bring_no_stray_roll(unit, cost):
    table = play(unit, "move a up", map=HOUSE)
    assert (table.at("a"), table.spent("a")) == ("K5^1", cost)
    assert table.told("event.goes-up")[0].say.params["hex"] == "K5^1"


def test_a_hex_step_keeps_its_floor_and_rolls_even_above_a_road():
    table = play("a us 6-6-6 K5^1", f"{STEADY}; move a K6", map=HOUSE | {"road": ["J4 J5 J6"]})
    assert (table.at("a"), table.spent("a")) == ("K6^1", 3)


def test_a_strayer_stops_at_the_outer_wall():
    table = play("a us 6-6-6 K5^1", "dice 6 6 1 2; move a K6", map=HOUSE)
    assert (table.at("a"), table.marks("a")) == ("K5^1", {"ti"})


@pytest.mark.parametrize(
    ("unit", "order", "cause"),
    [
        ("6-6-6 K6", "up", "B23.4 no-stairs"),
        ("6-6-6 K5", "down", "B23.4 on-the-ground"),
        ("6-6-6 K5^2", "up", "B23.2 no-floor"),
        ("6-6-6 K5^1", "K4", "B23.25 off-the-floor"),
        ("6-6-6 K5^1", "K6/L5", "A4.3 ground-only"),
        ("6-6-6 K5^1", "assault K6 K7", "A4.61 assault-far"),
        ("8-1 K5", "assault up up", "A4.61 assault-far"),
        ("M4A1 K5", "up", "D2.1 not-for-it"),
    ],
)
def test_there_is_no_way(unit, order, cause):
    play(f"a us {unit}", f"move a {order}", map=MILL, refused=cause)


def test_each_floor_has_its_own_stacking_limit():
    three = [f"{id} us 6-6-6 K5" for id in "bcd"]
    assert play([*three, "a us 6-6-6 K5^1"], "move a up", map=MILL).spent("a") == 2
    assert play([*three, "a us 6-6-6 K5^1"], "move a down", map=MILL).spent("a") == 3


def test_an_enemy_bars_only_his_own_floor():
    units = "a us 6-6-6 K4; g de 4-6-7 K5^1"
    assert play(units, "move a K5", map=HOUSE).at("a") == "K5"
    play("a us 6-6-6 K5; g de 4-6-7 K5^1", "move a up", map=HOUSE, refused="A4.14 enemy-there")


def test_a_hidden_unit_upstairs_is_met_only_on_the_stairs():
    units = "a us 6-6-6 K4 cloaked; g de 4-6-7 K5^1 hidden"
    below = play(units, f"{STEADY}; move a K5", map=HOUSE)
    assert below.heard("us") == play("a us 6-6-6 K4 cloaked", f"{STEADY}; move a K5", map=HOUSE).heard("us")
    table = play(units, f"{STEADY}; move a K5 up", map=HOUSE)
    assert (table.at("a"), table.marks("g")) == ("K5", set())


def test_a_search_turns_out_each_floor_under_its_own_question_mark():
    table = play("a us 6-6-6 K5; g de 4-6-7 K6 hidden; h de 4-6-7 K6^1 hidden", "dice 1 6; move a search", map=HOUSE)
    assert {unit["at"] for unit in table.report("us")["units"].values() if unit["side"] == "de"} == {"K6", "K6^1"}


@pytest.mark.parametrize(("goal", "cause"), [("K5^2", None), ("K5", None), ("K6^1", None), ("K6", "B23.25 one-floor")])
def test_an_advance_or_a_rout_is_one_hex_or_one_floor(goal, cause):
    for phase, marks in (("advance", ""), ("rout", "broken dm")):
        table = in_phase(phase, f"a us 6-6-6 K5^1 {marks}", f"{phase} a {goal}", map=MILL, refused=cause)
        assert table.at("a") == ("K5^1" if cause else goal)


def test_a_berserker_charges_up_the_stairs():
    table = play("a us 6-6-6 K4 berserk; g de 4-6-7 K5^1 ti", map=HOUSE)
    assert table.at("a") == "K5^1"
