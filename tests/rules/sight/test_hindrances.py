"""How the hindrances of terrain, wrecks and smoke add up (A6.7, B.10)."""

import pytest

from tests.table import play

PREP = {"phase": "prep-fire"}


def hindrance(target: str, **setting) -> int:
    """From K2, less the night's +1."""
    table = play(f"a us 6-6-6 K2; g de 4-6-7 {target}", f"dice 6 5; fire a {target}", nvr=6, start=PREP, **setting)
    return table.attacks("drm")[0][0] - 1


def test_a_wreck_adds_to_the_terrain_of_its_own_hex():
    assert hindrance("K5", map={"brush": ["K3"]}, wrecks=["K3"]) == 2


@pytest.mark.parametrize(("orchards", "drm"), [(["L1"], 1), (["L1", "L2"], 2)])
def test_of_two_hexes_at_one_range_only_the_worse_counts(orchards, drm):
    assert hindrance("M2", map={"orchard": orchards}, wrecks=["L2"]) == drm


def test_three_hexes_of_brush_with_a_wreck_in_each_block_the_line():
    hexes = ["K3", "K4", "K5"]
    setting = {"map": {"brush": hexes}, "wrecks": hexes, "nvr": 6, "start": PREP}
    play("a us 6-6-6 K2; g de 4-6-7 K6", "fire a K6", **setting, refused="B.10 unseen")


@pytest.mark.parametrize("land", [{"slope": ["K2-K3"]}, {"level-2": ["K2"], "level-1": ["K3"]}])
def test_a_wreck_hinders_no_line_from_above_a_slope_or_down_a_hillside(land):
    assert hindrance("K4", map=land, wrecks=["K3"]) == 0


@pytest.mark.parametrize(("orchard", "drm"), [("L1", 2), ("L2", 3)])
def test_smoke_adds_only_to_the_terrain_of_its_own_hex(orchard, drm):
    table = play(
        "a us 6-6-6 K2; g de 4-6-7 M2",
        "dice 6 5; fire a M2",
        start=PREP,
        map={"orchard": [orchard]},
        burning_wrecks=["L2"],
    )
    assert table.attacks("drm") == [(drm + 1,)]
