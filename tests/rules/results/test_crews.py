"""Survivors, and the cover of what they leave."""

import pytest

from tests.table import play

ROAD = {"road": ["K1 K2 K3 K4 K5 K6 K7 K8 K9 K10"]}
PREP, FINAL = {"phase": "prep-fire"}, {"phase": "defensive-fire"}
GUN = "k de IVH K8 ce facing=6/1"


def test_survivors_of_a_mover_draw_first_fire_at_minus_two_with_the_wrecks_cover():
    units = f"t us M4 K4 motion; {GUN}; g de 4-6-7 K7"
    orders = "move t K5; wait K5; dice 2 1 3 4 1 2; fire k K5 with gun; dice 5 6; fire g K5"
    table = play(units, orders, map=ROAD, nvr=4)
    assert (table.at("t"), table.attacks("drm")[-1]) == (None, (-2 + 1 + 1,))


def test_the_crew_of_a_tank_that_has_moved_has_no_fire_left():
    orders = "move t K5; wait K5; dice 2 1 3 4 1 2; fire k K5 with gun; next; next; fire t-crew K7"
    play(f"t us M4 K4 motion; {GUN}; g de 4-6-7 K7", orders, map=ROAD, nvr=4, refused="A7.1 has-fired")


def test_an_abandoned_tank_that_is_destroyed_rolls_for_no_crew():
    table = play(f"t us M4 K5 abandoned; {GUN}", "dice 4 2 3 4; fire k K5 with gun", start=FINAL, nvr=4)
    assert (table.at("t"), table["points"]["us"]["lost"]) == (None, 4)


@pytest.mark.parametrize(
    ("vehicle", "tem"), [("de IVH K7", 1), ("us M4 K7", 0), ("us M4 K7 abandoned", 1), ("de truck K7", 0)]
)
def test_infantry_take_cover_by_a_friendly_or_abandoned_afv(vehicle, tem):
    table = play(f"a us 6-6-6 K5; g de 4-6-7 K7; v {vehicle}", "dice 5 6; fire a K7", start=PREP)
    assert table.attacks("drm")[0] == (1 + tem,)


def test_a_wreck_that_was_moving_hinders_only_after_the_advancing_fire_phase():
    orders = "move t K5; wait K5; dice 2 1 3 4 5 6; fire k K5 with gun; next"
    hulks = [
        play(f"t us M4 K4 motion; {GUN}", orders + more, map=ROAD, nvr=4).state.position.hulks
        for more in ("", "; next; next")
    ]
    assert [sorted(map(str, found)) for found in hulks] == [["K8"], ["K5", "K8"]]


@pytest.mark.parametrize(("beside", "hindrance"), [("K5", 1), ("L5", 0)])
def test_an_afv_in_bypass_hinders_only_a_line_that_crosses_its_hexside(beside, hindrance):
    ground = {"wooden-building": ["K6"]}
    facing = {"K5": "2/3", "L5": "3/4"}[beside]
    units = f"a us 6-6-6 J5; g de 4-6-7 L5; v us M4 K6 facing={facing} bypass={beside}"
    assert play(units, "dice 5 6; fire a L5", map=ground, start=PREP).attacks("drm") == [(1 + hindrance,)]


def test_the_shell_that_wrecks_a_moving_truck_leaves_residual_fp_that_spares_its_survivors():
    units = f"t us truck K4 motion; p us 6-6-6 aboard=t; {GUN}"
    table = play(units, "move t K5; wait K5; dice 2 1 4 4 1 2; fire k K5 with gun", map=ROAD, nvr=4)
    assert (table.at("t"), table.at("p"), list(table["residual"]), len(table["attacks"])) == (None, "K5", ["K5"], 1)


def test_a_gun_may_keep_its_rate_with_the_shot_that_puts_them_on_foot():
    units = f"t us truck K4 motion; p us 6-6-6 aboard=t; {GUN}"
    table = play(units, "move t K5; wait K5; dice 1 2 4 4 1 2; fire k K5 with gun", map=ROAD, nvr=4)
    assert (table.at("t"), table.at("p"), table.marks("k")) == (None, "K5", {"ce"})
