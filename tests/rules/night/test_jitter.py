"""Jitter Fire. A Movement DR of 6,6 strays anyone; the Straying DR follows, then the firer's own DR."""

import pytest

from tests.table import play

ON = {"jitter": True}
SQUAD = "a us 6-6-6 K5"
ENDS = dict(enumerate(["K1", "O3", "O7", "K9", "G7", "G3"], 1))
FIRES = {"lax": (1, 2, 3, 4, 5, 6), "normal": (1, 2, 5, 6), "stealthy": (1, 6)}


@pytest.mark.parametrize("kind", FIRES)
@pytest.mark.parametrize("die", range(1, 7))
def test_who_fires_goes_by_class_and_by_the_doubles(kind, die):
    fires = die in FIRES[kind]
    orders = f"dice 6 6 {die} {die} {'3 4' if fires else ''}; move a K6"
    table = play(f"{SQUAD} class={kind}; g de 4-6-7 A5 class={kind}", orders, start=ON)
    if not fires:
        expected = ENDS[die], [], set()
    elif die <= 3:
        expected = ENDS[die], ["A5"], {"first-fire"}
    else:
        expected = "K5", ["K5"], {"bounding-fire"}
    assert (table.at("a"), table["gunflashes"], (table.marks("a") | table.marks("g")) - {"ti"}) == expected
    assert table["attacks"] == []


def test_it_waits_for_an_attack():
    units = f"{SQUAD}; b us 6-6-6 U5; c us 6-6-6 K5; g de 4-6-7 U8"
    orders = "dice 6 6 6 6; move a K6; dice 1 2 5 6; move b U6; fire g U6; dice 6 6 6 6 3 4; move c K6"
    table = play(units, orders)
    assert (table.at("a"), table.at("c"), table.marks("c")) == ("G3", "K5", {"bounding-fire"})


@pytest.mark.parametrize(
    "closest",
    [
        pytest.param("g de 4-6-7 F5 final-fire", id="final-fire"),
        pytest.param("g de 4-6-7 F5 broken", id="broken"),
        pytest.param("g de 8-1 F5", id="leader"),
        pytest.param("g de truck F5", id="truck"),
        pytest.param("g de 4-6-7 F5 first-fire; b us 6-6-6 F6", id="closer-enemy"),
    ],
)
def test_the_next_closest_is_not_tried(closest):
    table = play(f"{SQUAD}; {closest}; h de 4-6-7 C5", "dice 6 6 1 1; move a K6", start=ON)
    assert (table.at("a"), table.marks("h")) == ("K1", set())


def test_a_hidden_defender_is_skipped():
    table = play(f"{SQUAD}; g de 4-6-7 F5 hidden; h de 4-6-7 C5", "dice 6 6 1 1 3 4; move a K6", start=ON)
    assert (table.marks("g"), table["gunflashes"]) == ({"hidden"}, ["C5"])


def test_first_fire_becomes_final_fire():
    table = play(f"{SQUAD}; g de 4-6-7 F5 first-fire", "dice 6 6 1 1 3 4; move a K6", start=ON)
    assert table.marks("g") == {"final-fire"}


def test_class_is_tested_unit_by_unit():
    units = f"{SQUAD}; g de 4-6-7 F5; h de 4-3-6 F5"
    table = play(units, "dice 6 6 3 3 3 4; move a K6", start=ON)
    assert (table.marks("g"), table.marks("h")) == (set(), {"first-fire"})


def test_the_attacker_breaks_a_tie_with_one_of_the_hexes():
    units, orders = f"{SQUAD}; g de 4-6-7 E5; h de 4-6-7 Q5", "dice 6 6 1 1; move a K6"
    assert play(units, f"{orders}; dice 3 4; choose E5", start=ON)["gunflashes"] == ["E5"]
    assert play(units, f"{orders}; choose A1", start=ON, refused="E1.551 must-choose")["gunflashes"] == []


@pytest.mark.parametrize(("hex", "marks"), [("K7", set()), ("K8", {"concealed"})])
def test_the_question_mark_goes_only_if_the_firer_is_seen(hex, marks):
    table = play(f"{SQUAD}; g de 4-6-7 {hex} concealed", "dice 6 6 1 1 3 4; move a K6", start=ON)
    assert table.marks("g") == {"first-fire", *marks}


def test_its_roll_can_break_a_gun():
    table = play(f"{SQUAD} carries=MMG", "dice 6 6 6 6 6 6; move a K6", start=ON)
    assert table["units"]["a"]["malfunctioned"] == ["MMG"]


def test_a_tank_fires_but_a_lone_leader_cannot():
    assert play("t us M4 K5", "dice 6 1 4 4 3 4; move t start K6", start=ON).marks("t") == {"bounding-fire"}
    assert play("l us 8-1 K5", "dice 6 6 6 6; move l K6", start=ON).at("l") == "E2"


@pytest.mark.parametrize("die", [4, 5])
def test_a_cloaking_counter_holds_its_fire_even_if_lax(die):
    table = play("a us 4-3-6 K5 cloak=A", f"dice 6 6 {die} {die}; move a K6", start=ON, us={"nation": "german"})
    assert (table.at("a"), table.marks("a") - {"ti"}) == ({4: "K10", 5: "E8"}[die], {"cloaked"})


def test_on_a_twelve_a_cloaking_counter_fires_and_uncloaks():
    table = play(f"{SQUAD} cloak=A; l us 8-1 K5 cloak=A", "dice 6 6 6 6 3 4; move a,l K6", start=ON)
    assert (table.at("a"), table.marks("a"), table.marks("l")) == ("K5", {"bounding-fire"}, set())


def test_on_a_twelve_a_dummy_cloaking_counter_is_eliminated():
    table = play("d us dummy K5 cloak=A; b us 6-6-6 A1", "dice 6 6 6 6; move d K6", start=ON)
    assert (table.at("d"), table["gunflashes"]) == (None, [])


def test_a_hex_of_dummies_is_skipped():
    table = play(f"{SQUAD}; d de dummy F5; h de 4-6-7 C5", "dice 6 6 1 1 3 4; move a K6", start=ON)
    assert (table.at("d"), table["gunflashes"]) == ("F5", ["C5"])


def test_a_hero_never_fires():
    assert play("h us hero K5", "dice 6 6 6 6; move h K6", start=ON).at("h") == "E2"


def test_it_frees_nobody_from_no_move():
    table = play(f"{SQUAD}; g de 4-6-7 F5 no-move", "dice 6 6 1 1 3 4; move a K6", start=ON)
    assert table.marks("g") == {"no-move", "first-fire"}


def test_its_roll_can_wake_a_sniper():
    """A printed SAN of 3 is 5 at night. The last die is the sniper's, who does nothing on a 6."""
    assert play(SQUAD, "dice 6 6 6 6 2 3 6; move a K6", start=ON, de={"san": 3}).marks("a") == {"bounding-fire"}


def test_its_roll_can_use_up_the_ammunition():
    assert play(SQUAD, "dice 6 6 6 6 6 6; move a K6", start=ON, us={"ammunition-shortage": True}).type("a") == "5-4-6"


def test_a_mover_is_marked_even_if_its_mg_keeps_its_rate_of_fire():
    table = play("a us 3-4-6 K5 carries=MMG", "dice 6 6 6 6 1 4; move a K6", start={"jitter": True})
    assert (table.at("a"), table.marks("a"), table["gunflashes"]) == ("K5", {"bounding-fire"}, ["K5"])


@pytest.mark.parametrize(("place", "on"), [("K6", True), ("K6 concealed", True), ("K6 hidden", True), ("K7", False)])
def test_an_attack_on_any_unit_switches_it_on(place, on):
    table = play(f"a us 6-6-6 K5; d de 4-6-7 {place}", "dice 6 5; fire a K6", start={"phase": "prep-fire"})
    assert table.state.position.night.jitter is on


def test_every_floor_of_the_closest_hex_fires():
    units, house = f"{SQUAD}; g de 4-6-7 C5; h de 4-6-7 C5^1", {"stone-building": ["C5 C6"], "stairs": ["C5"]}
    assert play(units, "dice 6 6 1 1 3 4 3 4; move a K6", start=ON, map=house)["gunflashes"] == ["C5", "C5^1"]


@pytest.mark.parametrize(("die", "left"), [(2, None), (3, "C5")])
def test_a_dummy_cloaking_counter_is_a_closest_defender_of_its_sides_class(die, left):
    table = play(f"{SQUAD}; d de dummy C5 cloak=A; g de 4-6-7 A5", f"dice 6 6 {die} {die}; move a K6", start=ON)
    assert (table.at("d"), table["gunflashes"]) == (left, [])
