"""Reaching a hex, control, exit and casualty points (A26)."""

import pytest

from tests.table import play

SQUAD = "a us 6-6-6 K5"
GOAL = {"side": "us", "reach": ["K6"]}
HOUSE = {"map": {"wooden-building": ["K6 K7"]}, "victory": {"side": "us", "control": ["K6"]}}
ADVANCE = {"phase": "advance"}
TO_THE_ENEMYS_ADVANCE = "next; dice 1 2; next" + "; next" * 6
EAST = {"areas": [{"id": "east", "edge": "east"}], "victory": {"side": "us", "exit": "east", "exit-points": 4}}


def test_reaching_the_hex_wins():
    table = play(SQUAD, "dice 1 2; move a K6; next; next", victory=GOAL, refused="A3 game-over")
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


def test_a_defended_hex_is_reached_only_by_winning_the_close_combat():
    units = f"{SQUAD}; g de 2-4-7 K6"
    assert not play(units, "advance a K6; next", start=ADVANCE, victory=GOAL)["over"]
    assert play(units, "advance a K6; next; dice 1 2 5 6; next", start=ADVANCE, victory=GOAL)["winner"] == "us"


@pytest.mark.parametrize(("victory", "winner"), [(GOAL, "de"), (None, None)])
def test_time_runs_out(victory, winner):
    table = play(SQUAD, f"{TO_THE_ENEMYS_ADVANCE}; next; next", start=ADVANCE, turns=1, victory=victory)
    assert (table["over"], table["winner"]) == (True, winner)


def test_one_hex_of_an_empty_building_takes_it_all():
    assert play(SQUAD, start=ADVANCE, **HOUSE)["control"] == {"K6": "de"}
    assert play("a us 6-6-6 K8", "advance a K7", start=ADVANCE, **HOUSE)["control"] == {"K6": "us"}


def test_a_broken_squad_keeps_the_building_until_it_is_gone():
    broken = "advance a K6; next; dice 1 2; next" + "; next" * 5 + "; break a"
    units, setting = "a us 4-4-7 K5; g de 4-6-7 L6", {"us": {"nation": "russian"}, "start": ADVANCE, **HOUSE}
    assert play(units, f"{broken}; next; advance g K7", **setting)["control"] == {"K6": "us"}
    assert play(units, f"{broken}; rout a K5; next; advance g K7", **setting)["control"] == {"K6": "de"}


def test_control_is_taken_in_passing_and_wins_at_the_end():
    orders = "dice 1 2; move a K6 K7; next; next; next; next;" + f"{TO_THE_ENEMYS_ADVANCE}; next; next"
    assert play(SQUAD, orders, turns=1, victory=HOUSE["victory"])["winner"] == "us"


@pytest.mark.parametrize(
    "units",
    ["a us 8-1 K5", "a us dummy K5", f"{SQUAD}; g de 8-0 K7 broken", f"{SQUAD}; g de 4-6-7 K7 concealed"],
)
def test_what_takes_no_control(units):
    assert play(units, "advance a K6", start=ADVANCE, **HOUSE)["control"] == {"K6": "de"}


def test_each_role_hears_once_that_control_has_changed():
    table = play(SQUAD, "advance a K6", start=ADVANCE, **HOUSE)
    assert [len(table.told("event.control", role)) for role in ("us", "de", "spectator", "referee")] == [1, 1, 1, 1]


def test_a_hidden_unit_keeps_control_without_showing_it():
    table = play(f"{SQUAD}; g de 4-6-7 K7 hidden", "advance a K6", start=ADVANCE, **HOUSE)
    assert [table.report(role)["control"]["K6"] for role in ("us", "de", "referee")] == ["us", "de", "de"]
    assert table.told("event.control") == []


def test_a_question_mark_takes_control_in_secret():
    table = play(f"{SQUAD} concealed", "advance a K6", start=ADVANCE, **HOUSE)
    assert [table.report(role)["control"]["K6"] for role in ("us", "de", "spectator")] == ["us", "de", "de"]


@pytest.mark.parametrize(("type", "points"), [("6-6-6", 2), ("crew", 2), ("3-4-6", 1), ("8-0", 1), ("9-2", 3)])
def test_exit_points(type, points):
    table = play(f"a us {type} GG5", "exit a", start=ADVANCE, **EAST)
    assert (table.at("a"), table["points"]["us"], table["over"]) == (None, {"exited": points, "lost": 0}, False)


def test_enough_exit_points_win_at_once():
    assert play("a us 6-6-6 GG5; l us 8-1 GG5", "exit a,l", start=ADVANCE, **EAST)["winner"] == "us"


def test_there_is_no_exit_by_another_edge():
    play("a us 6-6-6 A5", "exit a", start=ADVANCE, refused="A2.6 no-exit", **EAST)


def test_casualty_points_from_the_last_close_combat_count():
    orders = f"{TO_THE_ENEMYS_ADVANCE}; advance g K5; next; dice 5 6 1 2; next"
    table = play(
        f"{SQUAD}; g de 4-6-7 K6", orders, start=ADVANCE, turns=1, victory={"side": "us", "casualty-points": 2}
    )
    assert (table["points"]["de"]["lost"], table["winner"]) == (2, "us")


def test_the_loss_limit_outranks_a_win_at_the_same_moment():
    victory = {"side": "us", "casualty-points": 2, "loss-limit": 2}
    table = play(f"{SQUAD}; g de 4-6-7 K5", "dice 1 2 1 2; next", start={"phase": "close-combat"}, victory=victory)
    assert (table.at("a"), table.at("g"), table["winner"]) == (None, None, "de")


def test_a_broken_squad_upstairs_denies_the_building():
    setting = {"map": {"stone-building": ["K5 K6"]}, "victory": {"side": "us", "control": ["K5"]}}
    story = "set move a K5; set move a K5^1; set mark a broken; set move g K5"
    assert play("a us 6-6-6 A1; g de 4-6-7 Z1", story, **setting)["control"] == {"K5": "us"}
    assert play("a us 6-6-6 A1; g de 4-6-7 Z1", f"{story}; set eliminate a", **setting)["control"] == {"K5": "de"}
