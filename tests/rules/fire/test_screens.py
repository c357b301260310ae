"""An AFV under a "?" hinders fire, and is found out only if that changes the result (D9.4)."""

import pytest

from tests.table import play

PREP = {"start": {"phase": "prep-fire"}, "nvr": 6, "map": {"orchard": ["K4"]}}


def fire(screen, orders, firer="6-6-6 K2"):
    return play(f"a us {firer}; s de {screen} K4 concealed; g de 4-6-7 K6", orders, **PREP)


def test_it_counts_where_it_changes_the_result():
    assert fire("IVH", "dice 2 4; fire a K6").attacks("drm", "result") == [(3, "none")]


def test_otherwise_the_firer_cannot_tell_it_from_a_squad():
    tank, squad = (fire(screen, "dice 6 5; fire a K6") for screen in ("IVH", "4-6-7"))
    assert tank.heard("us") == squad.heard("us")


@pytest.mark.parametrize(("screen", "dice", "hit"), [("IVH", "2 4", False), ("4-6-7", "2 4 6 5", True)])
def test_it_turns_a_bare_hit_into_a_miss(screen, dice, hit):
    table = fire(screen, f"dice {dice}; fire a K6 with gun", "M4 K2 ce facing=3/4")
    assert table.attacks("hit")[0] == (hit,)
