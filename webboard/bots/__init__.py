"""A view in, an order out. A bot sees no more than a person in its seat."""

from collections.abc import Callable
from random import Random

from webboard.bots import best, chance, simple
from webboard.bots.best import advise
from webboard.model.orders import Order
from webboard.view.view import View

__all__ = ["BOTS", "Bot", "advise"]

Bot = Callable[[View, Random], Order]
BOTS: dict[str, Bot] = {"random": chance.choose, "simple": simple.choose, "best": best.choose}
