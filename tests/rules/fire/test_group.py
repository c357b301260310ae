"""Vehicles and passengers in a fire group (D3.4, D6.64-.65), in K5, against a squad in K8. `5 6` is a miss."""

import pytest

from tests.table import play
from webboard.view.view import view_of

HALFTRACK = "t us M3 K5 ce; p us 3-4-6 aboard=t"
TRUCK = "t us truck K5; p us 6-6-6 aboard=t"
SQUAD = "a us 6-6-6 K5"


def prep(units, orders="", **more):
    return play(f"{units}; g de 4-6-7 K8", orders, nvr=3, start={"phase": "prep-fire"}, **more)


def offered(units):
    return {str(shot) for shot in view_of(prep(units).state, "us").shots if shot.units[1:]}


@pytest.mark.parametrize(("firers", "fp"), [("t,p", 7), ("a,t", 10), ("a,p", 9), ("p,a,t", 13), ("t,u", 8)])
def test_an_open_halftrack_fires_with_its_passengers_and_those_beside_it(firers, fp):
    assert prep(f"{HALFTRACK}; {SQUAD}; u us M3 K5 ce", f"dice 5 6; fire {firers} K8").attacks("fp") == [(fp,)]


def test_they_have_to_if_they_share_a_target():
    prep(HALFTRACK, "dice 5 6; fire t K8; fire p K8", refused="A7.55 must-combine")


def test_its_mg_keeps_its_rate_in_a_group():
    assert prep(HALFTRACK, "dice 1 6 1 2 5 6; fire p,t K8; fire t K8").attacks("fp") == [(7,), (4,)]


def test_only_the_troops_cower():
    table = prep(HALFTRACK, "dice 5 5; fire t,p K8")
    assert (table.attacks("column"), len(table.told("event.cowers-prep"))) == ([(4,)], 1)


def test_a_leader_who_rides_in_it_directs_the_group():
    assert prep(f"{HALFTRACK}; l us 9-2 aboard=t", "dice 5 6; fire t,p,l K8").attacks("fp", "drm") == [(7, -1)]


@pytest.mark.parametrize(("leader", "firers"), [("aboard=t", "t,l"), ("K5", "t,p,l")])
def test_no_leader_directs_it_alone_or_from_outside(leader, firers):
    prep(f"{HALFTRACK}; l us 9-2 {leader}", f"fire {firers} K8", refused="D3.4 leader-and-vehicle")


def test_a_leader_in_motion_directs_nobody_outside():
    units = f"t us M3 K5 ce motion; l us 9-2 aboard=t; {SQUAD}; g de 4-6-7 K8"
    play(units, "fire a,l K8", nvr=3, start={"phase": "advancing-fire"}, refused="D6.65 leader-under-way")


def test_two_halftracks_have_no_bounding_first_fire_together():
    play("t us M3 K5 ce; u us M3 K5 ce; g de 4-6-7 K8", "fire t,u K8", nvr=3, refused="D3.3 vehicle-group")


def test_a_trucks_passengers_fire_apart_from_infantry():
    prep(f"{TRUCK}; {SQUAD}", "fire a,p K8", refused="D6.64 fires-apart")
    assert prep(f"{TRUCK}; {SQUAD}", "dice 5 6 5 6; fire a K8; fire p K8").attacks("fp") == [(6,), (3,)]


def test_a_group_is_offered_with_the_halftrack_and_with_the_leader_that_it_would_lose():
    assert offered(f"{HALFTRACK}; {SQUAD}; l us 9-2 K5") == {"fire t,p,a K8", "fire p,a,l K8"}


def test_a_trucks_passengers_do_not_spoil_the_offer_of_a_group():
    assert offered(f"{TRUCK}; {SQUAD}; b us 6-6-6 K5") == {"fire a,b K8"}


@pytest.mark.parametrize(
    ("leader", "manner", "fp", "drm"), [("8-0", "", 3, 0), ("8-1", "gunner", 3, 0), ("8-1", "", 1, -1)]
)
def test_a_hero_serves_a_leaders_mg_at_full_fp_and_with_his_own_drm(leader, manner, fp, drm):
    table = prep(
        f"l us {leader} K5 carries=LMG; h us hero K5", f"dice 5 6; fire l,h K8 {manner}", us={"nation": "german"}
    )
    assert (table.attacks("fp", "drm"), table.marks("h")) == ([(fp, drm)], {"prep-fire"})
