"""The `best` bot."""

from random import Random

from webboard.bots import simple
from webboard.bots.advice import Advice
from webboard.rules.orders import Order
from webboard.view.view import View
from webboard.words.say import say


def choose(view: View, chance: Random) -> Order:
    return advise(view, chance).order


def advise(view: View, chance: Random) -> Advice:
    return Advice(simple.choose(view, chance), say("advice.any"))
