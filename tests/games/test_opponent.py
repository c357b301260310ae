"""A bot in a seat, thinking in a real worker process."""

import sys

import pytest

from webboard.games.thinkers import Thinkers
from webboard.rules.reasons import Refusal
from webboard.view.view import Asked

UNITS = ["a us 6-6-6 B1", "g de 4-6-7 J7"]
FAULTS = {
    "raises": "1 / 0",
    "dies": "__import__('os')._exit(1)",
    "overruns": "__import__('time').sleep(60)",
    "cheats": "'move g J6'",
    "resigns": "'resign'",
}


def orders_of(sitting, side):
    return [record.order for record in sitting.game.history.records if record.side == side]


def play_out(sitting, role="us"):
    sitting.wait()
    while not sitting.over:
        sitting.play(role, sitting.game.views[role].plain_orders[-1])


@pytest.mark.parametrize("side", ["us", "de"])
def test_it_plays_from_set_up_to_the_end_and_goes_on_after_a_restart(sit, side, caplog):
    sitting = sit("first-night", side, bot="best")
    sitting.until(side, Asked.MOVE)
    sitting.give(side, "next")
    sitting.restart()
    play_out(sitting, side)
    assert sum(record.by == "bot" for record in sitting.game.history.records) > 20
    assert not caplog.records


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bot_that_fails_is_reported_and_the_game_goes_on(sit, fault, caplog):
    code = f"from webboard.games import worker; worker.BOTS['best'] = lambda *_: {FAULTS[fault]}; worker.main()"
    thinkers = Thinkers([sys.executable, "-c", code], time_to_think=0.3 if fault == "overruns" else 20)
    sitting = sit(UNITS, "de", bot="best", thinkers=thinkers)
    sitting.game.take_the_beat()
    while not orders_of(sitting, "us"):
        sitting.game.take_the_beat()
    assert orders_of(sitting, "us") == ["next"]
    assert "failed, and next was played for it" in caplog.text


def test_twin_games_get_the_same_orders_from_it(sit):
    def orders(hidden_in):
        sitting = sit(["a us 6-6-6 B1", "g de 4-6-7 F4 concealed", f"h de 4-6-7 {hidden_in} hidden"], "de", bot="best")
        sitting.switch("de", for_hidden=False)
        sitting.until("de", Asked.MOVE)
        return orders_of(sitting, "us")

    assert orders("J7") == orders("J1") != []


def test_it_accepts_a_take_back(sit):
    sitting = sit(UNITS, bot="simple")
    sitting.wait()
    sitting.play("us", "move a B2 B3")
    sitting.play("us", "propose takeback")
    assert str(sitting.game.views["us"].position.units["a"].hex) == "B1"


def test_advice_is_laid_out_with_its_reason(sit):
    sitting = sit("first-night", bot="simple")
    sitting.until("us", Asked.MOVE)
    game, screen = sitting.game, sitting.screens["us"][0]
    advice = game.opponent.advise(game.views["us"], game.seq("us")).result()
    screen.advise(game.seq("us"), advice)
    assert str(screen.desk.order) == advice.order
    assert f'data-order="{advice.order}"' in sitting.shown("us", "panel/solo")


def test_only_a_game_with_a_bot_has_a_pace(sit):
    sit(UNITS, bot="simple").game.set_pace("us", "fast")
    with pytest.raises(Refusal, match="no-bot"):
        sit(UNITS).game.set_pace("us", "fast")
