"""Heat of Battle. The shot is a NMC, the check is a 1,1, and the dice given are the Heat of Battle DR."""

import pytest

from tests.table import play

PREP = {"phase": "prep-fire"}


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
        pytest.param("8-1 K7", "german", 9, id="leaders are elite"),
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


@pytest.mark.parametrize(
    ("dice", "type", "marks"), [("1 3", "8-1", {"heroic"}), ("3 4", "9-1", {"heroic"}), ("4 4", "9-1", set())]
)
def test_a_leader_turns_hero_himself(dice, type, marks):
    table = heat("8-1 K7", dice)
    assert (types(table), table.marks("g")) == ([type], marks)


@pytest.mark.parametrize("unit", ["hero K7", "8-1 K7 heroic", "crew K7", "4-6-7 K7 berserk"])
def test_heroes_crews_and_berserkers_do_not_roll(unit):
    assert len(types(heat(unit, ""))) == 1


def test_passengers_do_not_roll():
    table = play("a us 6-6-6 K5; t de truck K7; g de 4-6-7 aboard=t", "dice 2 4 1 1; fire a K7", start=PREP)
    assert types(table) == ["truck", "4-6-7"]


def test_a_fanatics_hero_is_fanatic():
    assert heat("4-6-8 K7 fanatic", "1 3").marks("g-hero") == {"fanatic"}


def test_a_hero_has_fired_if_his_squad_has():
    units = "a us 6-6-6 K5; g de 4-6-7 K7 final-fire"
    assert play(units, "dice 1 4 1 1 1 3; fire a K7", start={"phase": "advancing-fire"}).marks("g-hero") == {
        "final-fire"
    }


def test_a_hero_moves_on_with_his_squad():
    table = play("a us 6-6-6 K1; g de 4-6-7 K10", "move a K2 J2; wait K2; dice 2 4 1 1 1 3; fire g K2; next", nvr=9)
    assert (table.at("a"), table.at("a-hero")) == ("J2", "J2")


@pytest.mark.parametrize(("enemy", "marks"), [("russian", {"berserk"}), ("american", {"broken", "dm", "disrupted"})])
def test_the_ss_go_berserk_sooner_than_surrender_to_russians(enemy, marks):
    units = "a us hero K5; g de 6-5-8 K6 broken"
    assert play(units, "dice 1 4 1 1 6 6; fire a K6", start=PREP, us={"nation": enemy}).marks("g") == marks


@pytest.mark.parametrize(("dice", "marks"), [("4 4", {"berserk"}), ("4 5", {"broken", "dm"})])
def test_a_berserk_leaders_men_follow_him_on_a_task_check_after_the_attack(dice, marks):
    units = "a us 6-6-6 K5; l de 8-1 K7; g de 4-6-7 K7; c de crew K7"
    table = play(units, f"dice 2 4 1 1 5 5 4 4 1 2 {dice}; fire a K7", start=PREP)
    assert (table.marks("l"), table.marks("g"), table.marks("c")) == ({"berserk"}, marks, set())


@pytest.mark.parametrize(
    ("units", "order", "fp", "drm"),
    [
        ("l us 8-1 K5 heroic", "l", 1, 0),
        ("l us 8-0 K5 heroic; a us 6-6-6 K5", "l,a", 7, 0),
        ("l us 9-2 K5 heroic; a us 6-6-6 K5", "l,a", 6, -1),
        ("l us 9-2 K5 heroic; m us 10-3 K5", "l,m", 1, -3),
    ],
)
def test_a_heroic_leader_directs_or_fires_as_a_hero_but_not_both(units, order, fp, drm):
    """The night adds 1."""
    assert play(f"{units}; g de 4-6-7 K7", f"dice 6 5; fire {order} K7", start=PREP).attacks("fp", "drm") == [(fp, drm)]


def test_a_hero_alone_at_a_mg_has_its_full_fp_and_no_net_modifier():
    units = "h de hero K5 carries=LMG; a us 6-6-6 K7"
    assert play(units, "dice 6 5; fire h K7", start=PREP | {"attacker": "de"}).attacks("fp", "drm") == [(3, 1)]


def test_a_second_man_at_a_heros_mg_gives_him_back_his_modifier():
    units = "h de hero K5 carries=LMG; l de 8-0 K5; a us 6-6-6 K7"
    assert play(units, "dice 6 5; fire h,l K7", start=PREP | {"attacker": "de"}).attacks("fp", "drm") == [(3, 0)]
