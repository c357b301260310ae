"""The bazooka and the Panzerschreck, and the backblast that they share with the Panzerfaust."""

import pytest

from tests.table import play

BAZOOKA = "a us 6-6-6 K5 carries=BAZ44"
TANK = "g de IVH K7 facing=1/2"
HOUSE = {"wooden-building": ["K5"]}


def fire(units, dice, order="a K7 with baz", phase="prep-fire", **setting):
    orders = f"dice {dice}; fire {order}" if dice else f"fire {order}"
    return play(units, orders, start={"phase": phase}, **{"nvr": 6} | setting)


@pytest.mark.parametrize(
    ("weapon", "nation", "numbers"),
    [("BAZ44", "american", [9, 8, 7, 4]), ("BAZ45", "american", [10, 9, 8, 6, 4]), ("PSK", "german", [9, 8, 7, 4])],
)
def test_each_has_its_own_to_hit_numbers_and_reach(weapon, nation, numbers):
    def at(distance, dice, **more):
        units = f"a us hero K1 carries={weapon}; g de IVH K{1 + distance}"
        return fire(units, dice, f"a K{1 + distance} with {weapon}", date="1945-02", us={"nation": nation}, **more)

    assert [at(distance + 1, "6 6").attacks("to_hit")[0][0] for distance in range(len(numbers))] == numbers
    at(len(numbers) + 1, "", refused="C13.42 rocket-range")


@pytest.mark.parametrize(
    ("firer", "weapon", "dice", "kept"),
    [("6-6-6", "BAZ44", "4 6", True), ("6-6-6", "BAZ44", "5 6", False), ("5-3-6", "BAZ44", "4 6", False)],
)
def test_a_high_roll_removes_it(firer, weapon, dice, kept):
    unit = fire(f"a us {firer} K5 carries={weapon}; {TANK}", dice)["units"]["a"]
    assert ("carries" in unit) == kept


@pytest.mark.parametrize(("dice", "burning"), [("2 2", [True]), ("2 3 6 6", [False]), ("5 6", [])])
def test_a_bazooka_kills_on_16_less_the_armour(dice, burning):
    table = fire(f"{BAZOOKA}; {TANK}", f"3 2 {dice}")
    assert ([wreck["burning"] for wreck in table["wrecks"]], "K5" in table["gunflashes"]) == (burning, True)


@pytest.mark.parametrize(
    ("marks", "setting", "drm"),
    [
        pytest.param("", {}, 1, id="no-close-range"),
        pytest.param("", {"phase": "advancing-fire"}, 3, id="advancing"),
        pytest.param("", {"map": HOUSE}, 3, id="indoors"),
        pytest.param("", {"phase": "advancing-fire", "map": HOUSE}, 5, id="both"),
        pytest.param("bounding-fire", {"phase": "advancing-fire", "map": HOUSE}, 1, id="opportunity"),
    ],
)
def test_the_cases(marks, setting, drm):
    assert fire(f"{BAZOOKA} {marks}; {TANK}", "4 6", **setting).attacks("drm") == [(drm,)]


def test_desperation_spares_the_modifier_and_attacks_the_room_with_the_coloured_die():
    table = fire(f"{BAZOOKA}; {TANK}", "4 6 3 4", "a K7 with baz desperation", map=HOUSE)
    assert (table.attacks("drm", "column", "result"), "broken" in table.marks("a")) == (
        [(1, None, None), (0, 1, "NMC")],
        True,
    )


def test_a_squad_still_has_its_own_fp():
    orders = "dice 4 6 5 6; fire a K7 with baz; fire a K7"
    assert play(f"{BAZOOKA}; {TANK} ce", orders, start={"phase": "prep-fire"}).attacks("fp")[1] == (6,)


def test_a_leader_directs_a_squad_but_only_loads_for_another_leader():
    loader = f"l us 9-2 K5; {TANK}"
    assert fire(f"{BAZOOKA}; {loader}", "6 6", "a,l K7 with baz").attacks("drm") == [(-1,)]
    assert fire(f"a us 8-0 K5 carries=BAZ44; {loader}", "6 6", "a,l K7 with baz").attacks("drm") == [(1,)]
    fire(f"a us 8-0 K5 carries=BAZ44; {loader}", "", refused="C13.45 needs-loader")


def test_a_passenger_under_way_has_plus_five_and_doubles_the_lower_die():
    units = "t us M3 K5 ce motion; a us 6-6-6 aboard=t carries=BAZ45; g de M4 K6"
    table = fire(units, "4 1 1 2", "a K6 with baz", "advancing-fire", date="1945-02")
    assert table.attacks("to_hit", "drm", "hit") == [(10, 5, False), (None, 0, None)]  # and the backblast


def test_infantry_in_the_open_are_no_target():
    fire(f"{BAZOOKA}; g de 4-6-7 K7", "", refused="C8.31 pf-infantry")


def test_in_a_building_everyone_is_hit():
    units = f"{BAZOOKA}; g de 4-6-7 K7; h de 2-4-7 K7"
    table = fire(units, "2 3 4 5 6 5 6 5", map={"wooden-building": ["K7"]})
    assert (table.attacks()[1:], table.marks("g"), table.marks("h")) == ([(8, 8, 0, "PTC")], {"pinned"}, {"pinned"})


@pytest.mark.parametrize(
    ("men", "order", "drm"),
    [
        pytest.param("a us hero K5 carries=BAZ44", "a", 1, id="alone"),
        pytest.param("a us hero K5 carries=BAZ44; l us 7-0 K5", "a,l", 0, id="with a loader"),
        pytest.param("a us 7-0 K5 carries=BAZ44; l us hero K5", "a,l", 0, id="as the loader"),
        pytest.param("a us hero K5 carries=BAZ44; l us 9-2 K5", "a,l", -1, id="directed"),
    ],
)
def test_a_hero_gains_one_and_loses_it_by_firing_alone(men, order, drm):
    assert fire(f"{men}; {TANK}", "6 6", f"{order} K7 with baz").attacks("drm") == [(drm,)]


def test_from_marsh_it_is_area_fire():
    assert fire(f"{BAZOOKA}; {TANK}", "6 6", map={"marsh": ["K5"]}).attacks("drm") == [(3,)]


def test_the_backblast_also_attacks_an_enemy_in_the_room():
    table = fire(f"{BAZOOKA}; g de 4-6-7 K5", "5 6 1 2 6 5", "a K5 with baz desperation", map=HOUSE)
    assert (table.marks("a") & {"pinned"}, table.marks("g")) == (set(), {"pinned"})


@pytest.mark.parametrize(("to_kill", "residual"), [("5 6", {"K7": 4}), ("6 6", {})])
def test_a_hit_on_a_mover_leaves_residual_fp_unless_it_is_a_dud(to_kill, residual):
    orders = f"move g start K7; wait K7; dice 2 1 {to_kill}; fire a K7 with baz"
    table = play(f"{BAZOOKA}; g de IVH K8 facing=1/2", orders, nvr=6, start={"attacker": "de"})
    assert table["residual"] == residual


def test_a_rocket_is_fired_by_one_unit():
    fire(f"{BAZOOKA}; b us 6-6-6 K5; {TANK}", "", "a,b K7 with baz", refused="C13.31 pf-one-unit")


def test_there_is_no_desperation_in_the_open():
    fire(f"{BAZOOKA}; {TANK}", "", "a K7 with baz desperation", refused="C13.81 manner")


def test_none_is_fired_at_a_neighbour_two_levels_up():
    ground = {"stone-building": ["K6 K7 K8"], "stairs": ["K6"]}
    fire(f"{BAZOOKA}; g de 4-6-7 K6^2", "", "a K6^2 with baz", map=ground, refused="C13.8 pf-too-steep")
