import pytest

from tests.bots.asking import FARM, after_set_up, order
from tests.table import play, scenario
from webboard.bots import BOTS
from webboard.games.headless.selfplay import selfplay

MILL = {"stone-building": ["K5 K6 K7"], "stairs": ["K5"]}
both = pytest.mark.parametrize("bot", ["simple", "best"])


@both
def test_it_fires_at_an_enemy_upstairs(bot):
    units = "a us 6-6-6 K4; b us 6-6-6 K4; g de 4-6-7 K5^1"
    assert order(play(units, map=MILL, start={"phase": "advancing-fire"}), bot) == "fire a,b K5^1"


@both
def test_it_goes_up_after_an_enemy_who_denies_an_objective(bot):
    setting = {"map": MILL, "victory": FARM}
    assert order(play("a us 6-6-6 K5; g de 2-4-7 K5^2 broken", **setting), bot) == "move a up"
    table = play("a us 6-6-6 K5^1; g de 2-4-7 K5^2 broken", start={"phase": "advance"}, **setting)
    assert order(table, bot) == "advance a K5^2"


@both
def test_it_comes_down_for_an_objective_elsewhere(bot):
    assert order(play("a us 6-6-6 K5^1", map=MILL, victory=FARM | {"control": ["P5"]}), bot) == "move a down"


@pytest.mark.parametrize(
    ("walls", "floor"),
    [([], False), (["K3-K4 J3-J4 L3-L4 J7-J8 K8-K9 L7-L8 I5-J5 I6-J5 M5-L5 M6-L5 I5-J4 M5-L4 I6-J6 M6-L6"], True)],
)
def test_a_machine_gun_is_posted_upstairs_only_for_a_better_view(walls, floor):
    game = scenario(
        "g de 4-6-7 area=home carries=MMG",
        nvr=4,
        map={"stone-building": ["K5 K6"], "wall": walls},
        areas=[{"id": "home", "hexes": ["K5"]}],
        victory=FARM,
        start=False,
    )
    assert bool(after_set_up(game, "de").units["g"].at.floor) is floor


@pytest.mark.parametrize("bots", ["random,random", "simple,random", "random,best", "best,simple"])
def test_games_in_a_tall_building_run_to_their_end(bots):
    units = ["a us 6-6-6 K5 carries=BAZ44", "b us 6-6-6 K4 cloaked", "l us 8-1 K5", "g de 4-6-7 K6^1 carries=LMG"]
    units += ["h de 4-6-7 K5^2 hidden", "m de 8-0 K7^1 concealed", "n de 2-4-7 K7"]
    game = scenario(*units, map=MILL, victory=FARM, turns=3, us={"san": 4}, de={"san": 4})
    tally = selfplay(game, [BOTS[name] for name in bots.split(",")], games=2, seed=0, thorough=True)
    assert tally.faults == []
