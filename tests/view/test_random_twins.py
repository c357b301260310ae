"""Generated twins: a side learns the same in two games whose other side differs in every secret, until a rule tells."""

import itertools
import os
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import asdict, replace

from tests import armies, table
from tests.crowded import crowded
from tests.twins import TELLING, accepted, alike, covers, differences, idle, reshuffled
from webboard.bots import BOTS
from webboard.cards.reader import load_scenario
from webboard.engine import engine
from webboard.model.events import SPECTATOR
from webboard.model.marks import Mark, NightClass
from webboard.model.orders import NEXT, Task
from webboard.rules.kernel.dice import Dice
from webboard.view.view import Asked, view_of

SEEDS = range(*map(int, os.environ.get("RANDOM_GAMES", "0-4").split("-")))
WHOLE = {name: load_scenario(name) for name in ("first-night", "village-by-night", "sawmill-bridge")}
WHOLE["joined"] = load_scenario(str(Path(__file__).parents[1] / "cards/joined/scenario.toml"))


def with_other_secrets(scenario):
    """No hidden Germans, and under each "?" one more unit, all of another type, class and name."""
    units = []
    for unit in scenario.units:
        if unit.side == "us" or not {Mark.HIDDEN, Mark.CONCEALED} & set(unit.marks):
            units.append(unit)
        elif Mark.CONCEALED in unit.marks and unit.counter.chassis:
            units.append(unit)  # a concealed vehicle shows that it is one, by how fire falls on it
        elif Mark.CONCEALED in unit.marks:
            other = replace(unit, counter=armies.counter("german", "2-3-6"), carries=())
            units += [replace(other, id=unit.id + end, night_class=NightClass.LAX) for end in "xy"]
    return replace(scenario, units=tuple(units))


def learnt(outcome, role):
    """All else that a role is sent is worked out from its view and its events."""
    heard = [replace(event, only=None, unless=None) for event in outcome.events if event.known_to(role)]
    view = view_of(outcome.state, role)
    return {"heard": heard, **asdict(view), **asdict(view.position), "position": None}


def play_alike(twins, onlooker, seed):
    """Gives the number of orders for which they looked the same."""
    chance, count = Random(seed), 0
    while twins[0].state.decider:
        side = twins[0].state.decider
        views = [view_of(twin.state, side) for twin in twins]
        orders = [BOTS["random"](views[0], chance)] * 2 if side == onlooker else alike(views, chance)
        # A secret roll uses up dice, so each order has its own.
        plays = [(twin.state, side, order) for twin, order in zip(twins, orders, strict=True)]
        if side != onlooker and not all(accepted(engine.give, *play, Dice(b"trial")) for play in plays):
            plays = [(twin.state, side, order) for twin, order in zip(twins, idle(views), strict=True)]
        twins = [engine.give(*play, Dice(f"{seed} {count}".encode())) for play in plays]
        for role in (onlooker, SPECTATOR):
            one, other = (learnt(twin, role) for twin in twins)
            if one != other:
                told = [event.say.key for twin in twins for event in twin.events]
                excused = any(twin.revealed for twin in twins) or any(
                    key in str(twin.events) for twin in twins for key in TELLING
                )
                assert excused or ambush_differs(twins), (str(plays[0][2]), told, differences(one, other))
                return count
        count += 1
    return count


def ambush_differs(twins):
    """The class of what is under a "?" counts in its Ambush dr, and all hear who has won that (A11.17-.18)."""
    ambushes = [[event.say for event in twin.events if event.say.key == "event.ambush"] for twin in twins]
    return ambushes[0] != ambushes[1] and all("event.ambush-dr" in str(twin.events) for twin in twins)


def set_up(scenario, secretive, seed):
    """Both twins, with each side set up by the suggestion, and the secrets of one changed in the second."""
    twins, chance = [engine.begin(scenario, Dice(b"sky"))] * 2, Random(seed)
    while twins[0].state.position.phase == "setup":
        side = twins[0].state.decider
        dice = Dice(str(seed).encode())
        if Task("suggest") in view_of(twins[0].state, side).plain_orders:
            twins = [engine.give(twin.state, side, Task("suggest"), dice) for twin in twins]
        first = view_of(twins[0].state, side)
        if side == secretive and first.asked is Asked.SETUP:
            changed = twins[1]
            for order in reshuffled(first, chance):
                if accepted(engine.give, changed.state, side, order, dice):
                    changed = engine.give(changed.state, side, order, dice)
            if covers(view_of(changed.state, side)) != covers(first):
                return set_up(scenario, secretive, seed + 1000)
            assert changed.state != twins[0].state or not first.position.ledgers[side].cloaks
            twins[1] = changed
        twins = [engine.give(twin.state, side, NEXT, Dice(b"recon")) for twin in twins]
    return twins


@pytest.mark.parametrize("seed", SEEDS)
def test_a_side_learns_nothing_of_secrets_in_a_crowded_fight(seed):
    scenario = crowded(seed, turns=2)
    twins = [engine.begin(scenario), engine.begin(with_other_secrets(scenario))]
    assert learnt(twins[0], "us") == learnt(twins[1], "us")
    play_alike(twins, "us", seed)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("onlooker", ["us", "de"])
@pytest.mark.parametrize("name", WHOLE)
def test_a_side_learns_nothing_of_the_other_sides_set_up_or_cloaking(name, onlooker, seed):
    scenario = WHOLE[name]
    twins = set_up(scenario, scenario.setting.enemy_of(onlooker), seed)
    assert learnt(twins[0], onlooker) == learnt(twins[1], onlooker)
    assert play_alike(twins, onlooker, seed) > 2


@pytest.mark.parametrize("seed", SEEDS)
def test_a_side_learns_nothing_of_what_is_hidden_upstairs(seed):
    units = ["a us 6-6-6 K5", "b us 6-6-6 K4 cloaked", "c us 3-4-6 K7^1", "g de 4-6-7 K6^1 concealed"]
    units += ["h de 4-6-7 K5^2 hidden", "i de 2-4-7 K6 hidden", "j de 4-6-7 K7^2 concealed"]
    tall = table.scenario(*units, map={"stone-building": ["K5 K6 K7"], "stairs": ["K5"]}, turns=2)
    twins = [engine.begin(tall), engine.begin(with_other_secrets(tall))]
    assert learnt(twins[0], "us") == learnt(twins[1], "us")
    play_alike(twins, "us", seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_unit_that_stays_hidden_changes_nothing_for_the_enemy(seed):
    """Here a revealed counter is no excuse: a hidden unit has to be found, be fired at or free a strayer."""
    whole = crowded(seed, turns=2)
    shown = tuple(unit for unit in whole.units if unit.side == "us" or Mark.HIDDEN not in unit.marks)
    hidden = {unit.id for unit in whole.units if unit not in shown}
    twins, chance = [engine.begin(replace(whole, units=shown)), engine.begin(whole)], Random(seed)
    for count in itertools.count():
        if not (side := twins[0].state.decider):
            return  # the end lifts the fog
        assert learnt(twins[0], "us") == learnt(twins[1], "us"), differences(*(learnt(twin, "us") for twin in twins))
        order = BOTS["random"](view_of(twins[0].state, side), chance)
        if side == "de" and not accepted(engine.give, twins[1].state, side, order, Dice(b"trial")):
            return  # its hidden friends are in the way
        dice = [Dice(f"{seed} {count}".encode()) for _ in twins]
        twins = [engine.give(twin.state, side, order, own) for twin, own in zip(twins, dice, strict=True)]
        found = not hidden <= {unit.id for unit in twins[1].state.position.marked(Mark.HIDDEN)}
        freed = any(event.say.key == "event.freed" for event in twins[1].events)  # E1.532
        if found or freed or dice[0].count != dice[1].count:
            return
