"""The end of a Player Turn, and of the game."""

import pytest

from tests.table import play

SQUAD = "a us 6-6-6 K5"
GOAL = {"side": "us", "reach": ["K6"]}


def test_a_player_turn_clears_its_markers():
    units = f"{SQUAD}; b us 6-6-6 A1 ti; c us 6-6-6 A1 broken; g de 4-6-7 K8"
    orders = "dice 1 2 3 5 5 6; move a K6; fire g K6; next"
    table = play(units, orders, start={"starshells": ["U5"]})
    assert (table["turn"], table["attacker"], table.spent("a")) == (1, "de", 0)
    assert [table.marks(id) for id in "abcg"] == [set(), set(), {"broken"}, set()]
    assert (table["gunflashes"], table["starshells"], table["lit"], table["residual"]) == ([], [], [], {})


def test_a_wreck_burns_on():
    assert "K5" in play("", "next", start={"burning-wrecks": ["K5"]})["lit"]


def test_cx_lasts_the_enemy_turn_and_bars_the_next_double_time():
    run = "dice 1 2; move a double-time K6; next"
    assert play(SQUAD, run).marks("a") == {"cx"}
    assert play(SQUAD, f"{run}; next; move a double-time K7", refused="A4.5").marks("a") == set()
    assert play(SQUAD, f"{run}; next; next; next; dice 1 2; move a double-time K7").marks("a") == {"cx"}


def test_the_sides_swap():
    table = play(f"{SQUAD}; g de 4-6-7 K8", "next; dice 1 2 5 6; move g K7; fire a K7; next")
    assert (table.attacks("fp"), table["turn"], table["attacker"]) == ([(6,)], 2, "us")


def test_reaching_the_hex_wins():
    table = play(SQUAD, "dice 1 2; move a K6; next", victory=GOAL, refused="A3")
    assert (table["over"], table["winner"]) == (True, "us")


@pytest.mark.parametrize(
    ("units", "orders"),
    [
        pytest.param("a us 8-1 K5", "move a K6", id="leader"),
        pytest.param(SQUAD, "move a K6/L5 L6", id="bypass"),
        pytest.param(f"{SQUAD}; g de 4-6-7 K8", "move a K6; dice 1 2 5 6; fire g K6", id="broken"),
    ],
)
def test_what_does_not_win(units, orders):
    assert not play(units, f"dice 1 2; {orders}; next", victory=GOAL, map={"woods": ["K6"]})["over"]


def test_a_unit_pinned_in_bypass_wins_from_inside():
    orders = "dice 4 5 5 6; move a K6/L5 L6; fire g K6; next"
    assert play(f"{SQUAD}; g de 4-6-7 K4", orders, victory=GOAL, map={"woods": ["K6"]})["winner"] == "us"


@pytest.mark.parametrize(("victory", "winner"), [(GOAL, "de"), (None, None)])
def test_time_runs_out(victory, winner):
    table = play(SQUAD, "next; next", turns=1, victory=victory)
    assert (table["over"], table["winner"]) == (True, winner)
