"""A vehicle drives from K5 into the enemy in K6. `5 6` does nothing to a squad under good cover, or on a low column."""

import pytest

from tests.table import play

SQUAD = "g de 4-6-7 K6"


def overrun(vehicle, dice="5 6", target=SQUAD, before="", **setting):
    orders = f"{before}; {dice and 'dice'} {dice}; move t start K6:overrun"
    return play(f"t us {vehicle}; {target}", orders, **setting)


@pytest.mark.parametrize(
    ("vehicle", "dice", "fp"),
    [("M4 K5 ce", "5 6 1 2", 19), ("M4 K5", "5 6 1 2", 13), ("M3 K5 ce", "5 6", 8), ("truck K5", "5 6", 1)],
)
def test_its_fp_is_a_base_and_half_as_much_again_as_its_manned_mgs(vehicle, dice, fp):
    reliable = "1 2 " * vehicle.startswith("M3")  # its DR to start
    table = overrun(vehicle, reliable + dice)
    assert (table.attacks("fp", "drm"), "bounding-fire" in table.marks("t")) == ([(fp, -1)], True)


def test_it_costs_a_quarter_of_the_mp_and_leaves_a_gunflash():
    table = overrun("M4 K5", "5 6 1 2")
    assert (table.spent("t"), table["gunflashes"]) == (1 + 2 + 4, ["K6"])


@pytest.mark.parametrize(
    ("marks", "setting", "drm"),
    [
        ("", {"map": {"brush": ["K6"]}}, 0),
        ("entrenched", {"forts": [{"side": "de", "type": "foxhole", "at": "K6"}]}, 4 - 1),
        ("", {"map": {"shellholes": ["K6"]}}, 1 - 1),
        ("", {"map": {"wall": ["K5-K6"]}}, 2 - 1),
        ("", {"map": {"hedge": ["K5-K6"]}}, 1 - 1),
        ("", {"map": {"wall": ["K5-K6"], "brush": ["K6"]}}, 2),
    ],
)
def test_cover_counts_and_open_ground_takes_one_off_it(marks, setting, drm):
    assert overrun("M4 K5", target=f"{SQUAD} {marks}", **setting).attacks("drm") == [(drm,)]


@pytest.mark.parametrize(
    ("target", "before"), [("g de IVH K6", ""), ("g de 4-6-7 K7", ""), (SQUAD, "dice 6 5; fire t K6 with BMG")]
)
def test_it_needs_a_soft_target_and_a_vehicle_that_has_not_fired(target, before):
    overrun("M4 K5", "", target, before, refused="D7.1 no-overrun")


def test_a_vehicle_stopped_by_the_defender_attacks_at_half_fp():
    orders = "move t start K6:overrun; wait K6; dice 2 3 4 4 5 6; fire g K6"
    table = play(f"t us M4 K5 ce; {SQUAD}", orders)
    assert (table.attacks("fp")[1:], "stunned" in table.marks("t")) == ([(9.5,)], True)


def test_so_does_one_that_is_destroyed_or_bogs():
    orders = "move t start K6:overrun; wait K6; dice 2 3 5 6; fire g K6"
    table = play(f"t us truck K5; {SQUAD}", orders)
    assert (table.at("t"), table.attacks("fp")[1:]) == (None, [(0.5,)])
    assert overrun("M4 K5", "4 4 5 6", map={"woods": ["K6"]}).attacks("fp", "drm") == [(6.5, 1)]


def test_a_wall_that_it_has_not_crossed_is_no_help():
    assert overrun("M4 K5", "5 6 1 2", map={"wall": ["K6-K7"]}).attacks("drm") == [(-1,)]


def test_it_may_overrun_again():
    units = f"t us M5A1 K5; {SQUAD}; h de 4-6-7 K7"
    table = play(units, "dice 5 6 1 2 5 6 1 2; move t start K6:overrun; move t K7:overrun")
    assert (table.attacks("fp"), table.spent("t")) == ([(13,), (13,)], 15)


@pytest.mark.parametrize(("vehicle", "fp"), [("251 K5", 2 + 4.5 + 9), ("truck K5", 1 + 4.5)])
def test_passengers_add_their_fp_and_their_leader_directs(vehicle, fp):
    riders = "p us 6-6-6 aboard=t; l us 8-1 aboard=t"
    dice = "5 6 1 2" if fp > 12 else "5 6"
    assert overrun(vehicle, dice, target=f"{SQUAD}; {riders}").attacks("fp", "drm") == [(fp, -2)]


def test_passengers_either_join_in_or_get_off():
    units = f"t us 251 K5; p us 6-6-6 aboard=t; {SQUAD}"
    assert play(units, "dice 5 6; move t start K6:overrun stop unload").attacks("fp") == [(6.5,)]
    play(units, "dice 5 6 1 2; move t start K6:overrun; move t stop unload", refused="D6.5 has-fired")


def test_an_exposed_crew_may_be_overrun_and_has_plus_two_in_motion():
    assert overrun("M4 K5", target="k de IVH K6 ce motion").attacks("drm") == [(2 + 2,)]


def test_a_pillbox_is_not_overrun():
    box = [{"side": "de", "type": "pillbox", "at": "K6", "facing": "3/4", "hidden": False}]
    overrun("M4 K5", "", f"{SQUAD} pillbox", forts=box, refused="D7.1 no-overrun")


def test_a_12_may_break_the_gun_and_immobilises_a_vehicle_with_nothing_to_break():
    assert overrun("M4 K5", "6 6 6 1 1", map={"brush": ["K6"]})["units"]["t"]["malfunctioned"] == ["75"]
    assert "immobilised" in overrun("251 K5 bu", "6 6").marks("t")


def test_a_minimum_move_has_no_mp_for_it():
    overrun("M4 K5", "", map={"level-2": ["K6"]}, refused="D2.1 no-mp")


@pytest.mark.parametrize(("marks", "fp"), [("", 13), ("ce", 7)])
def test_a_t34_mans_its_coaxial_mg_only_while_buttoned_up(marks, fp):
    table = overrun(f"T-34 K5 {marks}", "5 6" if marks else "5 6 1 2", us={"nation": "russian"})
    assert table.attacks("fp") == [(fp,)]


def test_a_buttoned_up_tank_in_the_hex_is_not_attacked_and_shelters_its_infantry():
    assert overrun("M4 K5", target=f"{SQUAD}; k de IVH K6").attacks("drm") == [(1 - 1,)]


@pytest.mark.parametrize(("die", "drm"), [(1, 3), (5, 2)])
def test_a_grenade_in_a_blazes_smoke_hinders_an_overrun_by_one_more(die, drm):
    units = "t us M4 K5 ce facing=3/4; a us 6-6-6 L6; g de 4-6-7 K6"
    orders = f"dice {die}; move a smoke:K6; end; dice 6 5; move t start K6:overrun"
    assert play(units, orders, burning_wrecks=["K6"]).attacks("drm") == [(drm,)]
