"""The Bog DR of a tank that takes woods at half its MP, which is +3 (D8.21)."""

import pytest

from tests.table import Table, scenario_text
from webboard.cards.reader import read_scenario


def bogs(pressure, roll):
    text = scenario_text("t us Own K5 facing=3/4", map={"woods": ["K6"]})
    own = f'[[vehicle]]\ntype = "Own"\nlike = "M4"\nground-pressure = "{pressure}"\n'
    table = Table(read_scenario(f"{text}\n{own}", "test.toml"))
    table.play(f"dice 1 2 4 {roll - 4}\nmove t start K6")
    assert (table.at("t"), table["dice_left"]) == ("K6", 0)
    return "bogged" in table.marks("t")


@pytest.mark.parametrize(("pressure", "roll"), [("low", 9), ("normal", 8), ("high", 7)])
def test_ground_pressure_adds_nothing_one_or_two(pressure, roll):
    assert (bogs(pressure, roll - 1), bogs(pressure, roll)) == (False, True)
