"""A random mover learns the same in two games whose DEFENDERs differ in every secret, until one is revealed."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from tests.random_player import choose, crowded
from webboard.rules import catalogue, engine
from webboard.rules.dice import Dice
from webboard.rules.events import SPECTATOR
from webboard.rules.marks import Mark, NightClass
from webboard.rules.notation import read_order
from webboard.view.view import view_of

SEEDS = range(*map(int, os.environ.get("RANDOM_GAMES", "0-12").split("-")))


def with_other_secrets(scenario):
    """No hidden Germans, and under each "?" one more unit, all of another type, class and name."""
    units = []
    for unit in scenario.units:
        if unit.side == "us" or not {Mark.HIDDEN, Mark.CONCEALED} & set(unit.marks):
            units.append(unit)
        elif Mark.CONCEALED in unit.marks:
            other = replace(unit, counter=catalogue.counter("german", "2-3-6"), carries=(), facing=None)
            units += [replace(other, id=unit.id + end, night_class=NightClass.LAX) for end in "xy"]
    return replace(scenario, units=tuple(units))


def learnt(outcome):
    roles = ("us", SPECTATOR)
    return [(view_of(outcome.state, role), [one for one in outcome.events if one.known_to(role)]) for role in roles]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mover_learns_nothing_of_the_defenders_secrets_by_moving_about(seed):
    scenario, rng = crowded(seed), Random(seed)
    twins = [engine.begin(scenario), engine.begin(with_other_secrets(scenario))]
    dice = [Dice(str(seed).encode()) for _ in twins]
    while not any(twin.revealed for twin in twins) and twins[0].state.position.attacker == "us":
        assert learnt(twins[0]) == learnt(twins[1])
        side = twins[0].state.decider
        order = read_order(choose(view_of(twins[0].state, side), rng) if side == "us" else "pass")
        twins = [engine.give(twin.state, side, order, own) for twin, own in zip(twins, dice, strict=True)]
