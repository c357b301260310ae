"""Upper floors and stairs (B23.2)."""

import pytest

from tests.table import Table, play, scenario
from webboard.cards.reader import read_scenario
from webboard.cards.writing import as_scenario, write_scenario
from webboard.engine.order_registry import read_order
from webboard.files.faults import BadFile
from webboard.model.reasons import Unreadable

HOUSE = {"stone-building": ["K5 K6"]}  # floors 0 and 1, with stairs in both hexes
MILL = {"stone-building": ["K5 K6 K7"], "stairs": ["K5"]}  # floors 0 to 2
STEADY = "dice 1 2"  # a Movement DR
MISS = "dice 6 5"


def in_phase(phase, units, orders="", *, map=HOUSE, **more):
    return play(units, orders, map=map, start={"phase": phase} | more.pop("start", {}), **more)


@pytest.mark.parametrize(
    "text", ["move a up K6 down", "fire a K5^1", "fire a K5^0", "advance a K5^2", "rout a K5^1", "place a K5^1"]
)
def test_an_order_with_a_floor_reads_back(text):
    assert str(read_order(text)) == text


@pytest.mark.parametrize("text", ["move a K5^1", "fire a K5^x", "advance a K5^", "fire a K5^1 and K6^2", "site f K5^1"])
def test_a_misplaced_floor_is_unreadable(text):
    with pytest.raises(Unreadable):
        read_order(text)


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
    table = play("a us 6-6-6 K5; g de 4-6-7 K6 hidden; h de 4-6-7 K6^1 hidden", "dice 1; move a search", map=HOUSE)
    assert {unit["at"] for unit in table.report("us")["units"].values() if unit["side"] == "de"} == {"K6", "K6^1"}


@pytest.mark.parametrize(
    ("ends", "answer"),
    [
        ("K5 K5^1", "clear"),
        ("K5 K5^2", "blocked"),
        ("K6 K6^1", "blocked"),
        ("K5^1 K6^1", "clear"),
        ("K5 K6^1", "blocked"),
        ("K5^1 K7^1", "blocked"),
        ("K5 K1", "blocked"),
        ("K5^2 K1", "clear"),
    ],
)
def test_los_within_a_building_and_over_woods(ends, answer):
    assert play("a us 6-6-6 A1", f"los {ends}", map=MILL | {"woods": ["K3"]})["answers"] == [answer]


@pytest.mark.parametrize(("nvr", "flashes", "answer"), [(1, [], "seen"), (0, [], "none"), (0, ["K5^1"], "flash")])
def test_the_next_floor_is_one_hex_off_in_the_dark(nvr, flashes, answer):
    table = in_phase("movement", "a us 6-6-6 K5", "look a K5^1", nvr=nvr, start={"gunflashes": flashes})
    assert table["answers"] == [answer]


@pytest.mark.parametrize(
    ("firer", "target", "fp", "drm"),
    [
        pytest.param("K5^1", "K3", 6, 2, id="from level 1 into woods, the night's +1"),
        pytest.param("K3", "K5^1", 6, 3, id="and back, none"),
        pytest.param("K5", "K5^1", 12, 3, id="Point Blank up the stairs"),
        pytest.param("K4", "K5^2", 6, 3, id="but not two levels up"),
        pytest.param("K5^2", "K4", 12, 1, id="no hedge from level 2"),
        pytest.param("K5^1", "K4", 12, 2, id="a hedge from level 1"),
        pytest.param("K5", "M5", 6, 1, id="Height Advantage against the ground floor"),
        pytest.param("K5^1", "M5", 6, 1, id="none against its own level, but the night's +1"),
    ],
)
def test_fire_from_and_to_floors(firer, target, fp, drm):
    map = MILL | {"woods": ["K3"], "hedge": ["K4-K5"], "level-1": ["M5"]}
    table = in_phase("prep-fire", f"a us 6-6-6 {firer}; g de 4-6-7 {target}", f"{MISS}; fire a {target}", map=map)
    assert table.attacks("fp", "drm") == [(fp, drm)]
    assert table["gunflashes"] == [firer]


@pytest.mark.parametrize(
    ("held", "named", "meant"),
    [("K5^1", "K5", "K5^1"), ("K5 K5^1", "K5", "K5"), ("K5 K5^1", "K5^1", "K5^1"), ("K5^1", "K5^0", "K5")],
)
def test_a_fire_order_finds_its_floor(held, named, meant):
    units = ["a us 6-6-6 K3", *(f"g{number} de 4-6-7 {at}" for number, at in enumerate(held.split()))]
    table = in_phase("prep-fire", units, f"{MISS}; fire a {named}")
    assert table.told("event.attack", "us")[0].say.params["attack"].params["target"] == meant


def test_with_two_upper_floors_held_the_order_has_to_name_one():
    in_phase(
        "prep-fire",
        "a us 6-6-6 K3; g de 4-6-7 K5^1; h de 4-6-7 K5^2",
        "fire a K5",
        map=MILL,
        refused="A7.4 which-floor",
    )


def test_a_shot_spares_the_other_floors():
    units = "a us 6-6-6 K4; b us 6-6-6 K4; g de 4-6-7 K5; h de 4-6-7 K5^1; l de 9-2 K5"
    table = in_phase("prep-fire", units, "dice 2 4 5 4; fire a,b K5^1")
    assert "broken" in table.marks("h") and not table.marks("g")


def test_residual_fp_stays_on_its_floor():
    units = "a us 6-6-6 K5; b us 6-6-6 K4; g de 4-6-7 K3"
    table = play(units, f"move a up; wait K5^1; {MISS}; fire g K5; move b K5", map=HOUSE)
    assert (table["residual"], len(table["attacks"])) == ({"K5^1": 2}, 1)


def test_no_fire_lane_is_laid_from_upstairs():
    units = "a us 6-6-6 K2; g de 4-6-7 K5^1 carries=LMG"
    play(units, f"{STEADY}; move a K3; wait K3; fire g K3 lane", map=HOUSE, refused="A9.22 ground-only")


def test_a_rocket_from_upstairs_is_fired_in_desperation():
    units = "a us 6-6-6 K5^1 carries=BAZ44; t de StuG_IIIG K3"
    table = in_phase("prep-fire", units, "dice 6 4; fire a K3 with baz")
    assert table.told("event.attack")[0].rule == "C13.81"


def test_nobody_upstairs_has_wall_advantage():
    in_phase("rally", "a us 6-6-6 K5^1", "claim a", map=HOUSE | {"wall": ["K4-K5"]}, refused="B9.32 no-wall")


def test_a_leader_rallies_only_his_own_floor():
    units = "g de 4-6-7 K5^1 broken; l de 9-2 K5"
    in_phase("rally", units, "rally g", refused="A10.63 no-rallier")


@pytest.mark.parametrize(("goal", "cause"), [("K5^2", None), ("K5", None), ("K6^1", None), ("K6", "B23.25 one-floor")])
def test_an_advance_or_a_rout_is_one_hex_or_one_floor(goal, cause):
    for phase, marks in (("advance", ""), ("rout", "broken dm")):
        table = in_phase(phase, f"a us 6-6-6 K5^1 {marks}", f"{phase} a {goal}", map=MILL, refused=cause)
        assert table.at("a") == ("K5^1" if cause else goal)


@pytest.mark.parametrize(("enemy", "dismayed"), [("K5", True), ("K6^1", True), ("K4", False), ("K6", False)])
def test_adjacent_is_on_the_same_floor_or_by_the_stairs(enemy, dismayed):
    table = play("a us 6-6-6 A1; g de 4-6-7 K5^1 broken", f"set move a {enemy}", map=HOUSE)
    assert ("dm" in table.marks("g")) is dismayed


def test_close_combat_and_melee_go_by_floor():
    units = "a us 6-6-6 K5; b us 6-6-6 K5; g de 4-6-7 K5^1"
    table = in_phase("advance", units, "advance a K5^1; next; dice 3 3 6 5 6 5; fight K5^1")
    assert ("melee" in table.marks("a"), "melee" in table.marks("b")) == (True, False)
    assert table["gunflashes"] == ["K5^1"]


def test_a_unit_withdraws_from_melee_by_the_stairs():
    units = "a us 6-6-6 K5^1 melee; g de 4-6-7 K5^1 melee"
    table = in_phase("close-combat", units, f"fight K5^1; withdraw a K5^2; {MISS}; attack g a", map=MILL)
    assert table.at("a") == "K5^2"


def test_a_berserker_charges_up_the_stairs():
    table = play("a us 6-6-6 K4 berserk; g de 4-6-7 K5^1", map=HOUSE)
    assert table.at("a") == "K5^1"


def test_a_weapon_lies_on_the_floor_where_it_was_dropped():
    units = "a us 6-6-6 K5^1 carries=MMG; b us 6-6-6 K5"
    table = play(units, "drop a MMG; move b recover:MMG", map=HOUSE, refused="A4.44 nothing-lying")
    assert table["dropped"] == [{"at": "K5^1", "type": "MMG"}]


def test_a_broken_squad_upstairs_denies_the_building():
    setting = {"map": HOUSE, "victory": {"side": "us", "control": ["K5"]}}
    story = "set move a K5; set move a K5^1; set mark a broken; set move g K5"
    assert play("a us 6-6-6 A1; g de 4-6-7 Z1", story, **setting)["control"] == {"K5": "us"}
    assert play("a us 6-6-6 A1; g de 4-6-7 Z1", f"{story}; set eliminate a", **setting)["control"] == {"K5": "de"}


def test_units_set_up_and_hide_upstairs():
    units = ["a us 6-6-6 A1", *(f"g{number} de 4-6-7 area=home" for number in range(4))]
    setting = {"map": HOUSE, "start": False, "areas": [{"id": "home", "hexes": ["K5 K6"]}], "de": {"role": "defender"}}
    setting["us"] = {"role": "attacker"}
    table = play(units, "place g0,g1,g2 K5; place g3 K5^1; hide g3", **setting)
    assert (table.at("g3"), table.marks("g3")) == ("K5^1", {"hidden"})
    play(units, "place g0 K5^2", refused="B23.2 no-floor", **setting)


def test_no_vehicle_is_put_upstairs():
    play("t us M4A1 K4", "set move t K5^1", map=HOUSE, refused="B23.4 ground-only")


@pytest.mark.parametrize(
    ("unit", "fault"), [("6-6-6 K5^2", "no floor"), ("6-6-6 K4^1", "no floor"), ("M4A1 K5^1", "ground")]
)
def test_a_file_may_name_only_a_floor_that_can_be_stood_on(unit, fault):
    with pytest.raises(BadFile, match=fault):
        scenario(f"a us {unit}", map=HOUSE)


def test_a_saved_position_keeps_its_floors():
    units = "a us 6-6-6 K5^1 carries=MMG; b us 6-6-6 K6^1 prep-fire; c us 6-6-6 K6 prep-fire"
    table = play(units, "drop a MMG; set gunflash K6 off; set gunflash K5^1", map=HOUSE)
    again = Table(read_scenario(write_scenario(as_scenario(table.state.position)), "saved.toml"))
    assert [again.at(id) for id in "abc"] == ["K5^1", "K6^1", "K6"]
    assert (again["gunflashes"], again["dropped"]) == (["K5^1", "K6^1"], table["dropped"])
