"""Sight from and to upper floors (B23.2)."""

import pytest

from tests.rules.floors import HOUSE, MILL, in_phase
from tests.table import play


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


@pytest.mark.parametrize(("enemy", "dismayed"), [("K5", True), ("K6^1", True), ("K4", False), ("K6", False)])
def test_adjacent_is_on_the_same_floor_or_by_the_stairs(enemy, dismayed):
    table = play("a us 6-6-6 A1; g de 4-6-7 K5^1 broken", f"set move a {enemy}", map=HOUSE)
    assert ("dm" in table.marks("g")) is dismayed
