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
        ("entrenched", {"forts": [{"side": "de", "type": "foxhole", "at": "K6"}]}, 4),
    ],
)
def test_cover_counts(marks, setting, drm):
    assert overrun("M4 K5", target=f"{SQUAD} {marks}", **setting).attacks("drm") == [(drm,)]


@pytest.mark.parametrize(
    ("target", "before"), [("g de IVH K6", ""), ("g de 4-6-7 K7", ""), (SQUAD, "dice 6 5; fire t K6 with BMG")]
)
def test_it_needs_a_soft_target_and_a_vehicle_that_has_not_fired(target, before):
    overrun("M4 K5", "", target, before, refused="D7.1 no-overrun")


def test_a_vehicle_stopped_by_the_defender_makes_no_attack():
    orders = "move t start K6:overrun; wait K6; dice 2 3 4 4; fire g K6"
    table = play(f"t us M4 K5 ce; {SQUAD}", orders)
    assert (len(table["attacks"]), "stunned" in table.marks("t")) == (1, True)


@pytest.mark.parametrize(("marks", "fp"), [("", 13), ("ce", 7)])
def test_a_t34_mans_its_coaxial_mg_only_while_buttoned_up(marks, fp):
    table = overrun(f"T-34 K5 {marks}", "5 6" if marks else "5 6 1 2", us={"nation": "russian"})
    assert table.attacks("fp") == [(fp,)]


def test_a_buttoned_up_tank_in_the_hex_is_not_attacked():
    assert overrun("M4 K5", "5 6 1 2", target=f"{SQUAD}; k de IVH K6").attacks("drm") == [(-1,)]
