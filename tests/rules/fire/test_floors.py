"""Fire from and to upper floors (B23.2)."""

import pytest

from tests.rules.floors import HOUSE, MILL, MISS, STEADY, in_phase
from tests.table import play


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


def test_no_fire_lane_is_laid_from_upstairs_onto_the_ground():
    units = "a us 6-6-6 K2; g de 4-6-7 K5^1 carries=LMG"
    play(units, f"{STEADY}; move a K3; wait K3; fire g K3 lane", map=HOUSE, refused="A9.22 lane-row")


def test_a_rocket_from_upstairs_is_fired_in_desperation():
    units = "a us 6-6-6 K5^1 carries=BAZ44; t de StuG_IIIG K3"
    table = in_phase("prep-fire", units, "dice 6 4; fire a K3 with baz")
    assert table.told("event.attack")[0].rule == "C13.81"
