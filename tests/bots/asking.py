"""Puts a bot in a seat at a small table."""

from random import Random

from webboard.bots import BOTS, advise
from webboard.engine import engine
from webboard.engine.order_registry import read_order
from webboard.rules.kernel.dice import Dice
from webboard.view.view import view_of

FARM = {"side": "us", "control": ["K5"], "need": 1}


def view(table):
    side = table.state.decider
    return view_of(table.state, side, table.log(side))


def give(table, text):
    """Unlike a file of orders, it leaves open any window that follows."""
    table.state = engine.give(table.state, table.state.decider, read_order(text), table.dice).state


def order(table, bot="best"):
    return str(BOTS[bot](view(table), Random(0)))


def reason(table):
    return advise(view(table), Random(0)).reason.key.removeprefix("advice.")


def decisions(scenario, bots, seed=0):
    """A whole game: each view, with the state behind it and the order that the bot in that seat gave."""
    sides = [side.id for side in scenario.setting.sides]
    dice, chance, events = Dice(str(seed).encode()), Random(seed), []
    outcome = engine.begin(scenario, dice)
    while side := outcome.state.decider:
        events += outcome.events
        seen = view_of(outcome.state, side, [event for event in events if event.known_to(side)])
        given = BOTS[bots[sides.index(side)]](seen, chance)
        yield outcome.state, seen, given
        outcome = engine.give(outcome.state, side, given, dice)


def after_set_up(scenario, side, seed=0):
    """The side's position, as `best` is about to end its set-up."""
    for _, seen, given in decisions(scenario, ["best"] * 2, seed):
        if seen.side == side and str(given) == "next":
            return seen.position
    raise AssertionError("it never sets up")
