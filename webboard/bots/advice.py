"""An order, and why."""

from typing import NamedTuple

from webboard.model.orders import Order
from webboard.words.say import Say


class Advice(NamedTuple):
    order: Order
    reason: Say
