"""A berserker's charge (A15.43-.46)."""

import pytest

from tests.table import play

PREP = {"phase": "prep-fire"}
BERSERKER = "a us 6-6-6 K5 berserk"  # those that it reaches are TI, or they would have to fire (A8.312)


def test_a_berserker_charges_the_nearest_known_enemy_and_never_strays():
    table = play("a us 6-6-6 K5 berserk; g de 4-6-7 K7 ti; h de 4-6-7 K2 ti; d de dummy J4", "next", start=PREP, nvr=3)
    assert (table.at("a"), table.spent("a"), table.marks("a")) == ("K7", 2, {"berserk", "cc"})


def test_a_berserker_has_eight_mf_and_takes_no_orders():
    setting = {"start": PREP | {"starshells": ["W5"]}, "refused": "A4.2 cannot-move.done"}
    table = play("a us 6-6-6 K5 berserk; g de 4-6-7 W5", "next; move a K4", **setting)
    assert (table.at("a"), table.spent("a")) == ("S5", 8)


def test_a_berserker_who_sees_no_enemy_calms_down():
    table = play("a us 6-6-6 K5 berserk; g de 4-6-7 K8", "next", start=PREP)
    assert (table.at("a"), table.marks("a")) == ("K5", set())


def test_a_berserker_sweeps_dummies_out_of_his_way():
    table = play("a us 6-6-6 K5 berserk; g de 4-6-7 K7 ti; d de dummy K6", "next", start=PREP)
    assert (table.at("a"), table.at("d")) == ("K7", None)


def test_berserkers_in_one_location_charge_as_one_stack():
    table = play(f"{BERSERKER}; b us 3-4-6 K5 berserk; g de 4-6-7 K8 ti", "next", start=PREP, nvr=3)
    assert (table.at("a"), table.at("b"), len(table.told("event.enters"))) == ("K8", "K8", 3)


def test_a_wounded_berserker_follows_at_his_own_pace():
    table = play(f"{BERSERKER}; l us 8-1 K5 berserk wounded; g de 4-6-7 K10 ti", "next", start=PREP, nvr=5)
    assert (table.at("a"), table.at("l")) == ("K10", "K8")


@pytest.mark.parametrize(("carries", "left"), [("MMG,LMG", ["MMG"]), ("LMG,LMG,PSK", []), ("LMG,LMG,LMG,LMG", ["LMG"])])
def test_a_berserker_keeps_only_the_light_weapons_that_it_carries_free(carries, left):
    units = f"a us 4-6-7 K5 berserk carries={carries}; g de 4-6-7 K7 ti"
    table = play(units, "next", start=PREP, us={"nation": "german"})
    assert table["dropped"] == [{"at": "K5", "type": type} for type in left]


def test_a_berserker_turns_on_a_nearer_enemy_who_comes_into_sight():
    units = "a us 6-6-6 K1 berserk; g de 4-6-7 K9 ti; h de 4-6-7 M5 ti"
    table = play(units, "next", start=PREP | {"starshells": ["K10"]}, nvr=2)
    assert table.at("a") == "M5"


def test_a_berserker_goes_the_long_way_round_water():
    lake = {"water": ["I7", "J6", "K6", "L5", "J5", "M6", "I6", "H5", "N5", "O6", "G6"]}
    table = play(f"{BERSERKER}; g de 4-6-7 K7", "next", start=PREP, map=lake, nvr=9)
    assert table.spent("a") == 8


def test_a_berserker_passes_over_an_enemy_that_it_cannot_reach():
    moat = {"water": ["K6", "K8", "J6", "J7", "L6", "L7"]}
    assert play(f"{BERSERKER}; g de 4-6-7 K7 ti; h de 4-6-7 K2 ti", "next", start=PREP, map=moat, nvr=3).at("a") == "K2"
    assert play(f"{BERSERKER}; g de 4-6-7 K7", "next", start=PREP, map=moat).marks("a") == set()


def test_a_berserker_who_ends_its_charge_blind_calms_down():
    """It runs into the light, from which it sees nobody who is in the dark."""
    units = "a us 8-1 K1 berserk wounded; g de 4-6-7 K10"
    table = play(units, "next; next", start=PREP | {"starshells": ["I5"]}, nvr=9)
    assert (table.at("a"), table.marks("a")) == ("K4", {"wounded"})


GOES_BERSERK = "dice 2 4 1 1 4 5"


@pytest.mark.parametrize("manner", ["", "double-time"])
def test_a_mover_who_goes_berserk_charges_with_the_rest_of_eight_mf(manner):
    orders = f"move a {manner} K2 J2; wait K2; {GOES_BERSERK}; fire g K2; next"
    table = play("a us 6-6-6 K1; g de 4-6-7 K10", orders, nvr=9)
    assert (table.at("a"), table.spent("a"), table.marks("a")) == ("K9", 8, {"berserk"})


def test_the_rest_of_its_stack_may_go_on_afterwards():
    orders = f"move a,b K2; {GOES_BERSERK} 1 2; fire g K2; move b J2"
    table = play("a us 6-6-6 K1; b us 6-6-6 K1; g de 4-6-7 K10", orders, nvr=9)
    assert (table.at("a"), table.at("b")) == ("K9", "J2")


def test_a_leader_who_goes_berserk_on_the_move_takes_his_men_along():
    orders = "move a,l K2; dice 2 4 1 1 5 5 1 2 3 4; fire g K2; next"
    table = play("a us 6-6-6 K1; l us 8-1 K1; g de 4-6-7 K10", orders, nvr=9)
    assert (table.at("a"), table.at("l")) == ("K9", "K9")


@pytest.mark.parametrize(("dice", "marks"), [("1 2", set()), ("6 5", {"berserk", "cc"})])
def test_a_berserker_whose_advancing_fire_clears_its_location_calms_down(dice, marks):
    units = "a us 6-6-6 K5 berserk cc; g de 2-4-7 K5"
    table = play(units, f"dice {dice}; fire a K5; next", start={"phase": "advancing-fire"})
    assert table.marks("a") - {"prep-fire"} == marks


BETWEEN_TWO = f"{BERSERKER}; g de 4-6-7 K7 ti; h de 4-6-7 K3 ti; i de 4-6-7 N5 ti"


@pytest.mark.parametrize(("orders", "at"), [("next", "K7"), ("charge a K3; next", "K3")])
def test_its_owner_may_pick_among_the_nearest_or_it_takes_the_cheapest(orders, at):
    assert play(BETWEEN_TWO, orders, start=PREP, nvr=3, map={"woods": ["K3"]}).at("a") == at


def test_he_may_not_pick_a_farther_one():
    play(BETWEEN_TWO, "charge a N5", start=PREP, nvr=3, refused="A15.43 no-such-quarry")


@pytest.mark.parametrize(("dice", "marks"), [("2 3", set()), ("6 5", {"berserk"})])
def test_a_berserker_calms_down_if_it_kills_its_enemy_but_not_if_he_gets_away(dice, marks):
    units = "a us 3-4-6 K5 berserk melee; g de 2-4-7 K5 broken melee"
    assert play(units, f"dice {dice}; fight K5", start={"phase": "close-combat"}).marks("a") == marks
