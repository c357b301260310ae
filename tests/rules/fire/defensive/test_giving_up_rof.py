"""Giving up a ROF for Residual FP (A8.23). A coloured 1 keeps the rate of any MG, and the shot does nothing."""

import pytest

from tests.table import play
from webboard.games.seats.window import can_act

HOUSE = {"stone-building": ["K6"]}
UNITS = "a us 6-6-6 K5; g de 4-6-7 K8 carries=MMG"
SHOT = "dice 1 2; move a assault K6; dice 1 6; fire g K6"


def test_the_squad_leaves_its_own_residual_and_the_mg_may_add_to_it():
    assert play(UNITS, SHOT, map=HOUSE)["residual"] == {"K6": 2}
    assert play(UNITS, f"{SHOT}; residual g", map=HOUSE)["residual"] == {"K6": 4}


def test_the_mg_is_then_marked_first_fire():
    table = play("a us 6-6-6 K5; g de 2-4-7 K8 carries=MMG", f"{SHOT}; residual g", map=HOUSE)
    assert (table["residual"], table.marks("g")) == ({"K6": 2}, {"first-fire"})


@pytest.mark.parametrize(("weapon", "fp"), [("MMG", 2), ("HMG", 2), ("", 6)])
def test_each_weapon_chooses_for_itself(weapon, fp):
    units, orders = (
        "a us 6-6-6 K5; g de 4-6-7 K8 carries=MMG,HMG",
        f"dice 1 2; move a assault K6; dice 1 6 1 2; fire g K6; residual g {weapon}",
    )
    assert play(units, orders, map=HOUSE)["residual"] == {"K6": fp}


def test_it_is_too_late_once_another_has_fired():
    play(f"{UNITS}; h de 2-4-7 I7", f"{SHOT}; dice 5 6; fire h K6; residual g", map=HOUSE, refused="A8.23 no-rate-kept")


def test_it_is_refused_where_it_would_add_nothing():
    play("a us 6-6-6 K5; g de 4-6-7 K8 carries=LMG", f"{SHOT}; residual g", map=HOUSE, refused="A8.21 no-more-residual")


def test_the_window_stays_open_for_it_when_the_mover_is_dead():
    orders = "dice 1 2; move a K6; dice 1 2; fire g,l K6; fire g K6"
    position = play(f"{UNITS}; l de 9-2 K8", orders, refused="A8.1 no-mover").state.position
    assert can_act(position, position.units_of("de"), lights=False)


def test_a_gun_that_hits_and_keeps_its_rate_may_give_it_up_too():
    units, shot = "a us 6-6-6 K5; g de IVH K8 ce facing=6/1", "move a K6; dice 1 5 5 6; fire g K6 with gun"
    assert [play(units, f"{shot}; {then}", nvr=6)["residual"] for then in ("", "residual g")] == [{}, {"K6": 6}]
