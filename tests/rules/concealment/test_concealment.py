"""Gaining "?", dropping it, and Dummies."""

import pytest

from tests.table import play

LAST = {"phase": "close-combat"}
END_OF_TURN = "dice 1 1; next"  # the dice are the next Player Turn's Wind Change DR


def test_all_who_are_unseen_gain_it_with_no_roll():
    table = play("a us 6-6-6 K5; b us 3-4-6 K5; h us hero K5; l us 8-1 K5; g de 4-6-7 K8", END_OF_TURN, start=LAST)
    assert [table.marks(id) for id in "abhlg"] == [{"concealed"}] * 4 + [set()]


@pytest.mark.parametrize(
    ("unit", "enemy", "lit", "ground", "gains"),
    [
        pytest.param("", "4-6-7 K7", False, {"woods": ["K5"]}, False, id="within-nvr"),
        pytest.param("", "dummy K7", False, {}, False, id="a-dummy-watches"),
        pytest.param("", "4-6-7 K7 broken", False, {}, True, id="the-broken-do-not"),
        pytest.param("", "4-6-7 K7 hidden", False, {}, True, id="nor-the-hidden"),
        pytest.param("", "4-6-7 K7", False, {"woods": ["K6"]}, True, id="no-los"),
        pytest.param("", "4-6-7 AA5", True, {"woods": ["K5"]}, False, id="lit-at-16"),
        pytest.param("", "4-6-7 BB5", True, {"woods": ["K5"]}, True, id="lit-at-17-in-cover"),
        pytest.param("", "4-6-7 BB5", True, {}, False, id="lit-at-17-in-the-open"),
        pytest.param("broken", "4-6-7 K9", False, {}, False, id="not-in-good-order"),
        pytest.param("pinned", "4-6-7 K9", False, {}, True, id="pinned"),
    ],
)
def test_who_gains_it_before_the_starshells_go_out(unit, enemy, lit, ground, gains):
    start = LAST | {"starshells": ["K5"] * lit}
    table = play(f"a us 6-6-6 K5 {unit}; g de {enemy}", END_OF_TURN, start=start, map=ground)
    assert ("concealed" in table.marks("a")) == gains


def test_a_hidden_unit_goes_under_a_question_mark_to_move():
    assert play("a us 6-6-6 K5 hidden", "dice 1 2; move a K6").marks("a") == {"concealed"}


@pytest.mark.parametrize(("cover", "marks"), [("hidden", {"concealed"}), ("concealed", set()), ("cloak=A", set())])
def test_its_owner_may_drop_one_layer_of_cover(cover, marks):
    assert play(f"a us 6-6-6 K5 {cover}", "show a").marks("a") == marks


def test_a_dummy_strips_no_question_mark():
    table = play("a us 6-6-6 K5 concealed; d de dummy K1", "move a K6", start={"starshells": ["K9"]})
    assert table.marks("a") == {"concealed"}


def test_a_dummy_that_runs_in_the_light_is_gone():
    assert play("d us dummy K5; g de 4-6-7 K1", "move d K6", start={"starshells": ["K9"]}).at("d") is None


def test_a_real_mover_sweeps_dummies_away_and_goes_on():
    table = play("a us 6-6-6 K5 concealed; d de dummy K6", "dice 1 2; move a K6 K7")
    assert (table.at("a"), table.marks("a"), table.at("d")) == ("K7", {"concealed"}, None)


@pytest.mark.parametrize(("enemy", "marks"), [("4-6-7 K6 hidden", {"hidden"}), ("dummy K6", {"concealed"})])
def test_a_dummy_that_bumps_is_gone_and_learns_nothing(enemy, marks):
    table = play(f"d us dummy K5; g de {enemy}", "dice 1 2; move d K6 K7")
    assert (table.at("d"), table.at("g"), table.marks("g")) == (None, "K6", marks)


@pytest.mark.parametrize(
    ("orders", "ground"),
    [
        pytest.param("dice 1 2; move {} K6 K7", {"woods": ["K6"]}, id="woods"),
        pytest.param("dice 1 2; move {} double-time K6 K7", {}, id="double-time"),
        pytest.param("dice 1 2; move {} assault K6", {}, id="assault"),
        pytest.param("dice 1 2; move {} K6/L5 L6", {"woods": ["K6"]}, id="bypass"),
        pytest.param("dice 6 6 4 1; move {} K4", {}, id="stray"),
        pytest.param("dice 1 2; move {} K6", {"woods": ["K6"], "level-1": ["K6"]}, id="minimum-move"),
    ],
)
def test_the_enemy_cannot_tell_a_dummy_from_troops_of_the_same_height(orders, ground):
    stacks = [f"a us {type} K5 concealed; b us {type} K5 concealed" for type in ("dummy", "6-6-6", "3-4-6")]
    tables = [play(f"{units}; z us 6-6-6 A1", orders.format("a,b"), map=ground) for units in stacks]
    dummy, *real = [(table.log("de"), table.report("de")) for table in tables]
    assert real == [dummy, dummy]


@pytest.mark.parametrize("type", ["6-6-6", "dummy"])
def test_only_a_real_unit_under_cover_has_anything_to_show(type):
    play(f"a us {type} K5; b us 6-6-6 A1", "show a", refused="A12.14 nothing-to-show")
