"""A view in, an order out. A bot sees no more than a person in its seat."""

from collections.abc import Callable
from random import Random

from webboard.bots import chance
from webboard.rules.orders import Order
from webboard.view.view import View

Bot = Callable[[View, Random], Order]
BOTS: dict[str, Bot] = {"random": chance.choose}
