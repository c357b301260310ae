"""Upper floors in scenario files."""

import pytest

from tests.rules.floors import HOUSE
from tests.table import Table, play, scenario
from webboard.cards.reader import read_scenario
from webboard.cards.saving import as_scenario
from webboard.cards.writing import write_scenario
from webboard.files.faults import BadFile


@pytest.mark.parametrize(
    ("unit", "fault"), [("6-6-6 K5^2", "no floor"), ("6-6-6 K4^1", "no floor"), ("M4A1 K5^1", "ground")]
)
def test_a_file_may_name_only_a_floor_that_can_be_stood_on(unit, fault):
    with pytest.raises(BadFile, match=fault):
        scenario(f"a us {unit}", map=HOUSE)


def test_a_saved_position_keeps_its_floors():
    units = "a us 6-6-6 K5^1 carries=MMG; b us 6-6-6 K6^1 prep-fire; c us 6-6-6 K6 prep-fire"
    table = play(units, "drop a MMG; set gunflash K6 off; set gunflash K5^1", map=HOUSE)
    again = Table(read_scenario(write_scenario(as_scenario(table.state.position)), "saved.toml"))
    assert [again.at(id) for id in "abc"] == ["K5^1", "K6^1", "K6"]
    assert (again["gunflashes"], again["dropped"]) == (["K5^1", "K6^1"], table["dropped"])
