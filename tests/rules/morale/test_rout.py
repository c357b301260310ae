"""Routing at night (E1.54), and what brings DM (A10.62)."""

import pytest

from tests.table import play

SHAKEN = "a us 6-6-6 K5 broken dm"
ENEMY = "g de 4-6-7 K7"


def rout(units, orders, **setting):
    return play(units, orders, start={"phase": "rout"}, **setting)


@pytest.mark.parametrize("marks", ["", "disrupted"])
def test_nobody_dies_or_surrenders_for_staying_beside_the_enemy(marks):
    table = rout(f"{SHAKEN} {marks}; g de 4-6-7 K6", "next")
    assert (table.at("a"), table["phase"]) == ("K5", "advance")


def test_a_rout_is_one_hex_into_any_terrain_with_no_interdiction():
    assert rout(f"{SHAKEN}; {ENEMY}", "rout a K4", nvr=4).at("a") == "K4"
    assert rout(SHAKEN, "rout a K4", map={"marsh": ["K4"]}).at("a") == "K4"


def test_it_goes_no_further_than_one_hex():
    assert rout(SHAKEN, "rout a K3", refused="E1.54 not-adjacent").at("a") == "K5"


def test_it_routs_once_in_a_phase():
    assert rout(SHAKEN, "rout a K4; rout a K3", refused="E1.54 rout-once").at("a") == "K4"


def test_it_may_keep_its_distance_but_not_close_it():
    assert rout(f"{SHAKEN}; {ENEMY}", "rout a L5").at("a") == "L5"
    rout(f"{SHAKEN}; {ENEMY}", "rout a K6", refused="E1.54 rout-toward")
    rout(f"{SHAKEN}; {ENEMY} broken", "rout a K6", refused="E1.54 rout-toward")


def test_it_may_crawl_round_an_adjacent_enemy():
    assert rout(f"{SHAKEN}; g de 4-6-7 K6", "rout a L5").at("a") == "L5"


def test_it_may_come_downstairs_from_an_enemy_two_hexes_away():
    house = {"stone-building": ["K4 K5"]}
    assert rout(f"a us 6-6-6 K5^1 broken dm; {ENEMY}", "rout a K5", map=house).at("a") == "K5"


@pytest.mark.parametrize("enemy", ["g de 4-6-7 K8", "g de 4-6-7 K8 first-fire", f"{ENEMY} concealed"])
def test_it_may_crawl_toward_an_enemy_that_is_not_known(enemy):
    assert rout(f"{SHAKEN}; {enemy}", "rout a K6").at("a") == "K6"


def test_it_may_crawl_out_of_an_enemys_location():
    assert rout(f"{SHAKEN}; g de 4-6-7 K5", "rout a K4").at("a") == "K4"


@pytest.mark.parametrize(
    ("units", "order", "cause"),
    [
        ("a us 6-6-6 K5", "rout a K4", "A10.5 no-rout"),
        ("a us 6-6-6 K5 broken", "rout a K4", "A10.5 no-rout"),
        (SHAKEN, "rout a J4", "B21.4 water"),
        ("a us 6-6-6 K1 broken dm", "rout a K0", "A2.6 off-map"),
        (f"{SHAKEN} melee; g de 4-6-7 K5 melee", "rout a K4", "A10.5 marked melee"),
        (f"{SHAKEN}; l us 8-1 K5 pinned", "rout a,l K4", "A10.5 marked pinned"),
    ],
)
def test_what_is_refused(units, order, cause):
    rout(units, order, map={"water": ["J4"]}, refused=cause)


def test_no_move_stops_neither_the_router_nor_its_leader():
    table = rout("g de 4-6-7 K5 broken dm no-move; l de 8-1 K5 no-move", "rout g,l K4")
    assert (table.at("g"), table.at("l")) == ("K4", "K4")


def test_it_leaves_what_it_cannot_carry_free():
    assert rout(f"{SHAKEN} carries=HMG", "rout a K4")["dropped"] == [{"at": "K5", "type": "HMG"}]
    assert rout(f"{SHAKEN} carries=MMG", "rout a K4")["dropped"] == []


@pytest.mark.parametrize("cover", ["concealed", "hidden"])
def test_it_is_thrown_back_by_a_concealed_enemy_but_lives(cover):
    table = rout(f"{SHAKEN}; g de 4-6-7 K6 {cover}", "rout a K6; next", map={"wooden-building": ["K6"]})
    assert (table.at("a"), table.marks("g")) == ("K5", set())


def test_a_dummy_does_not_stop_it():
    table = rout(f"{SHAKEN}; g de dummy K6", "rout a K6")
    assert (table.at("a"), table.at("g")) == ("K6", None)


@pytest.mark.parametrize("type", ["wire", "pillbox"])
def test_getting_clear_takes_the_whole_phase(type):
    forts = [{"side": "us", "type": type, "at": "K5"}]
    rout(f"{SHAKEN} {type}", "rout a K4", forts=forts, refused="E1.54 rout-in-place")
    assert rout(f"{SHAKEN} {type}", "rout a K5", forts=forts).marks("a") == {"broken", "dm"}


def test_it_does_not_crawl_out_of_a_pillbox_to_the_enemy_outside():
    forts = [{"side": "us", "type": "pillbox", "at": "K5"}]
    rout(f"{SHAKEN} pillbox; g de 4-6-7 K5", "rout a K5", forts=forts, refused="B30.6 pillbox-besieged")


def test_it_crawls_from_a_bunker_straight_into_its_trench():
    forts = [{"side": "us", "type": "pillbox", "at": "K5"}, {"side": "us", "type": "trench", "at": "K4"}]
    table = rout(f"{SHAKEN} pillbox", "rout a K4", forts=forts)
    assert (table.at("a"), table.marks("a")) == ("K4", {"broken", "dm", "entrenched"})


@pytest.mark.parametrize(("type", "mark"), [("pillbox", "pillbox"), ("foxhole", "entrenched")])
def test_it_may_crawl_into_the_shelter_in_its_own_hex(type, mark):
    table = rout(SHAKEN, "rout a K5", forts=[{"side": "us", "type": type, "at": "K5"}])
    assert table.marks("a") == {"broken", "dm", mark}


@pytest.mark.parametrize(
    ("enemy", "map", "dm"),
    [
        pytest.param(ENEMY, {}, True, id="in the open"),
        pytest.param(ENEMY, {"woods": ["K5"]}, False, id="in woods"),
        pytest.param(ENEMY, {"brush": ["K6"]}, False, id="behind brush"),
        pytest.param("g de 4-6-7 K8", {}, False, id="beyond NVR"),
        pytest.param(f"{ENEMY} concealed", {}, False, id="not Known"),
    ],
)
def test_dm_as_the_phase_begins(enemy, map, dm):
    table = play(f"a us 6-6-6 K5 broken; {enemy}", "next", start={"phase": "advancing-fire"}, map=map)
    assert ("dm" in table.marks("a")) == dm


def test_a_hidden_foxhole_shows_by_sparing_its_unit_dm():
    forts = [{"side": "us", "type": "foxhole", "at": "K5"}]
    table = play(f"a us 6-6-6 K5 broken entrenched; {ENEMY}", "next", start={"phase": "advancing-fire"}, forts=forts)
    assert (table.marks("a"), list(table.report("de")["fortifications"])) == ({"broken", "entrenched"}, ["foxhole:K5"])


@pytest.mark.parametrize(("marks", "nvr", "dm"), [("", 1, True), ("concealed", 1, False), ("", 0, False)])
def test_dm_when_a_known_enemy_comes_alongside(marks, nvr, dm):
    table = play(f"a us 6-6-6 K5 {marks}; {ENEMY} broken", "advance a K6", start={"phase": "advance"}, nvr=nvr)
    assert ("dm" in table.marks("g")) == dm


def test_a_unit_under_threat_may_break_by_choice_and_rout():
    assert rout(f"a us 6-6-6 K5; {ENEMY}", "break a; rout a K4").marks("a") == {"broken", "dm"}
    rout("a us 6-6-6 K5; g de 4-6-7 K8", "break a", refused="A10.41 no-voluntary-break")
    rout(f"{SHAKEN}; b us 6-6-6 K5; {ENEMY}", "rout a K4; break b", refused="A10.41 break-late")


def test_it_crawls_past_a_hidden_garrison_and_finds_only_the_pillbox():
    forts = [{"side": "de", "type": "pillbox", "at": "K6"}]
    table = rout(f"{SHAKEN}; g de 4-6-7 K6 hidden pillbox", "rout a K6", forts=forts)
    assert (table.at("a"), table.marks("g")) == ("K6", {"hidden", "pillbox"})
    assert list(table.report("us")["fortifications"]) == ["pillbox:K6"]


@pytest.mark.parametrize(("carries", "left"), [("MMG,LMG", "LMG"), ("HMG,LMG", "HMG"), ("LMG,LMG,MMG", "LMG,LMG")])
def test_it_keeps_the_heaviest_load_that_it_carries_free(carries, left):
    table = rout(f"a us 4-6-7 K5 broken dm carries={carries}", "rout a K4", us={"nation": "german"})
    assert ",".join(one["type"] for one in table["dropped"]) == left


def test_a_leader_who_breaks_by_choice_tests_his_men():
    assert rout(f"l us 8-1 K5; a us 6-6-6 K5; {ENEMY}", "dice 3 3; break l").marks("a") == {"pinned"}


def test_an_enemy_in_melee_brings_no_dm_to_those_in_the_open():
    units = f"a us 6-6-6 K5 broken; {ENEMY} melee; b us 6-6-6 K7 melee"
    assert "dm" not in play(units, "next", start={"phase": "advancing-fire"}).marks("a")


def test_its_owner_picks_between_equal_loads_but_not_a_lighter_one():
    units, german = "a us 4-6-7 K5 broken dm carries=MMG,LMG,LMG,PSK", {"nation": "german"}
    assert rout(units, "drop a mmg; rout a K4", us=german)["dropped"] == [{"at": "K5", "type": "MMG"}]
    rout(units, "drop a mmg; drop a lmg", us=german, refused="A10.4 must-keep")


def test_the_floor_beneath_an_enemy_is_toward_him():
    house = {"stone-building": ["K6"], "storeys-2": ["K6"], "stairs": ["K6"]}
    rout(f"{SHAKEN}; g de 4-6-7 K6^1", "rout a K6", map=house, refused="E1.54 rout-toward")
