import pytest

from tests.sitting import scenario
from webboard.games.headless.runner import Runner
from webboard.model.notation import read_leg
from webboard.view.draft import Draft
from webboard.view.draft_context import DraftContext
from webboard.view.view import view_of


@pytest.mark.parametrize(("woods", "start"), [("A3", "A2"), ("B0", "A1"), ("C1", "B0")])
def test_every_step_offered_at_the_edge_of_the_map_can_be_written_as_an_order(woods, start):
    runner = Runner(scenario([f"a us 6-6-6 {start}", "g de 4-6-7 J7"], map=f'woods = ["{woods}"]'))
    runner.play("")
    legs = [
        expenditure.leg for expenditure in DraftContext(view_of(runner.state, "us"), Draft(("a",))).next_expenditures
    ]
    assert legs
    assert [read_leg(str(leg)) for leg in legs] == legs
