"""Heat of Battle. The shot is a NMC, the check is a 1,1, and the dice given are the Heat of Battle DR."""

import pytest

from tests.table import play


def heat(unit, dice, nation="german", firer=""):
    units = f"a us 6-6-6 K5 {firer}; g de {unit}"
    shot, start = ("2 4", {}) if "K7" in unit else ("1 3", {"gunflashes": ["K9"]})
    orders = f"dice {shot} 1 1 {dice}; fire a {unit.split()[1]}"
    return play(units, orders, start={"phase": "prep-fire"} | start, de={"nation": nation})


def types(table):
    return [unit["type"] for unit in table["units"].values() if unit["side"] == "de"]


@pytest.mark.parametrize(
    ("dice", "expected", "marks"),
    [
        ("1 3", ["4-6-7", "1-4-9"], set()),
        ("2 3", ["4-6-8", "1-4-9"], set()),
        ("2 4", ["4-6-8", "1-4-9"], set()),
        ("3 4", ["4-6-8"], set()),
        ("4 4", ["4-6-8"], set()),
        ("4 5", ["4-6-7"], {"berserk"}),
        ("5 6", ["4-6-7"], {"berserk"}),
        ("6 6", ["4-6-7"], {"broken", "dm", "disrupted"}),
    ],
)
def test_the_table(dice, expected, marks):
    table = heat("4-6-7 K7", dice)
    assert (types(table), table.marks("g")) == (expected, marks)


@pytest.mark.parametrize(
    ("unit", "nation", "last_to_harden"),
    [
        pytest.param("4-6-8 K7", "german", 9, id="elite"),
        pytest.param("4-6-7 K7 broken", "german", 7, id="broken"),
        pytest.param("4-3-6 K7", "german", 7, id="inexperienced"),
        pytest.param("4-4-7 K7", "russian", 6, id="russian"),
    ],
)
def test_the_modifiers(unit, nation, last_to_harden):
    tables = (heat(unit, f"4 {roll - 4}", nation) for roll in (last_to_harden, last_to_harden + 1))
    assert ["berserk" in table.marks("g") for table in tables] == [False, True]


def test_hardening_rallies_and_makes_an_elite_fanatic():
    table = heat("4-6-8 K7 broken", "3 4")
    assert (table.type("g"), table.marks("g")) == ("4-6-8", {"fanatic"})


def test_with_no_known_enemy_a_berserker_is_hardened_instead():
    table = heat("4-6-7 K9", "4 5")
    assert (table.type("g"), table.marks("g")) == ("4-6-8", set())


@pytest.mark.parametrize(("dice", "type", "marks"), [("1 3", "8-1", {"fanatic"}), ("3 4", "9-1", set())])
def test_a_leader_breeds_no_hero(dice, type, marks):
    table = heat("8-1 K7", dice)
    assert (types(table), table.marks("g")) == ([type], marks)


@pytest.mark.parametrize("unit", ["hero K7", "crew K7", "4-6-7 K7 berserk"])
def test_heroes_crews_and_berserkers_do_not_roll(unit):
    assert len(types(heat(unit, ""))) == 1
