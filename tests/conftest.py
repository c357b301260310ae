import pytest

from tests.sitting import Sitting, scenario
from webboard.cards.reader import load_scenario

ROAD = 'road = ["B1 B2 B3 B4 B5 B6"]'


@pytest.fixture
def sit(tmp_path):
    """Seats players at a scenario, a shipped one by its name, or some units beside a road."""
    sittings = []

    def sit(what, side="us", bot="", bot_pool=None, **details):
        if isinstance(what, str | list):
            what = load_scenario(what) if isinstance(what, str) else scenario(what, **{"map": ROAD} | details)
        sittings.append(Sitting(tmp_path / str(len(sittings)), what, side, bot=bot, bot_pool=bot_pool))
        return sittings[-1]

    yield sit
    for sitting in sittings:
        sitting.lobby.close()
