"""Boarding, unloading, and fire by and at passengers."""

import pytest

from tests.table import play

TRUCK = "t us truck K5"
ROAD = {"road": [" ".join(f"K{row}" for row in range(1, 11))]}
RIDER = "a us 6-6-6 aboard=t"


@pytest.mark.parametrize(("start", "path", "gone"), [("K5", "", 7), ("K4", "K5", 14)])
def test_boarding_leaves_the_vehicle_a_quarter_of_its_mp_for_each_mf_left(start, path, gone):
    table = play(f"{TRUCK}; a us 6-6-6 {start}", f"move a {path} load:t", map=ROAD)
    assert (table["units"]["a"]["aboard"], table.spent("t")) == ("t", gone)


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        (f"{TRUCK} motion; b us 6-6-6 K5", "D6.4 no-boarding"),
        ("t us truck K6; b us 6-6-6 K5", "D6.4 no-boarding"),
        ("t us M4 K5; b us 6-6-6 K5", "D6.1 no-room"),
        (f"t us M3 K5; {RIDER}; b us 3-4-6 K5 carries=MMG", "D6.1 no-room"),
    ],
)
def test_boarding_needs_a_stopped_vehicle_with_room(units, cause):
    play(units, "move b load:t", refused=cause)


def test_passengers_ride_along_and_pay_for_the_time_used_as_they_get_off():
    table = play(f"{TRUCK}; {RIDER}", "move t start K6 stop unload", map=ROAD)
    assert (table.at("a"), table.spent("t"), table.spent("a")) == ("K6", 3.5 + 7, 2)
    assert "aboard" not in table["units"]["a"]


def test_those_getting_off_are_fired_at_as_movers():
    orders = "move t unload; dice 5 6; fire g K5"
    table = play(f"{TRUCK}; {RIDER}; g de 4-6-7 K7", orders)
    assert table.attacks("drm") == [(1,), (-1,)]


@pytest.mark.parametrize(("vehicle", "fp"), [("M3 K5 ce", 6), ("truck K5", 3)])
def test_passengers_fire_at_full_fp_from_a_halftrack_and_half_from_a_truck(vehicle, fp):
    table = play(f"t us {vehicle}; {RIDER}; g de 4-6-7 K7", "dice 5 6; fire a K7", start={"phase": "prep-fire"})
    assert table.attacks("fp") == [(fp,)]


def test_buttoned_up_passengers_neither_fire_nor_are_harmed():
    units = f"t us M3 K5; {RIDER}; g de 4-6-7 K6"
    play(units, "move t bu; next; next; fire a K6", refused="D6.61 buttoned-up")
    play(units, "move t bu; next; fire g K5", refused="A7.307 armour")


def test_exposed_halftrack_passengers_have_plus_two_and_break_like_others():
    units = f"t us M3 K5 ce; {RIDER}; g de 4-6-7 K6"
    table = play(units, "dice 2 3 1 2 3 4; fire g K5", start={"phase": "defensive-fire"})
    assert (table.attacks("drm", "result"), table.marks("t")) == ([(3, "NMC")] * 2, {"ce"})
    assert "broken" in table.marks("a")


def test_a_shell_at_infantry_spares_a_halftracks_passengers():
    units = f"t us M3 K5 ce; {RIDER}; b us 3-4-6 K5; g de IVH K8 ce facing=1/2"
    table = play(units, "dice 3 2 4 5 4 4; fire g K5 with gun at us:1", start={"phase": "defensive-fire"}, nvr=3)
    assert ["broken" in table.marks(id) for id in "ab"] == [False, True]


def test_those_who_get_off_onto_wire_have_to_pass_it():
    wire = [{"side": "de", "type": "wire", "at": "K6"}]
    orders = "dice 1 2; move t start K6 stop unload"
    assert play(f"{TRUCK}; {RIDER}", orders, map=ROAD, forts=wire).marks("a") == {"wire"}
    table = play(f"{TRUCK}; {RIDER}", f"{orders}; dice 1; move a wire", map=ROAD, forts=wire)
    assert (table.at("a"), table.spent("a"), table.marks("a")) == ("K6", 3 + 1, set())


@pytest.mark.parametrize(
    ("enemy", "held"),
    [("4-6-7 K6", True), ("4-6-7 K6 concealed", True), ("IVH K6", True), ("4-6-7 K6 pillbox", False)],
)
def test_those_who_get_off_among_the_enemy_are_held_for_close_combat(enemy, held):
    forts = [] if held else [{"side": "de", "type": "pillbox", "at": "K6", "facing": "3/4"}]
    orders, refused = "move t start K6 stop unload; move a K7", "E1.13 cannot-move.cc" if held else None
    table = play(f"{TRUCK}; {RIDER}; g de {enemy}", orders, map=ROAD, forts=forts, refused=refused)
    assert (table.at("a"), table.marks("a")) == (("K6", {"cc"}) if held else ("K7", set()))


@pytest.mark.parametrize("mark", ["prep-fire", "immobilised", "bogged"])
@pytest.mark.parametrize("orders", ["move t unload:a unload:b", "move t unload:a; move t unload:b"])
def test_a_vehicle_that_cannot_go_lets_its_passengers_off_one_by_one(mark, orders):
    table = play(f"t us M3 K5 {mark}; a us 3-4-6 aboard=t; b us 3-4-6 aboard=t", orders)
    assert (table.spent("t"), table.spent("a"), table.spent("b")) == (10, 1, 2)
