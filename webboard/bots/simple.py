"""The `simple` bot."""

from random import Random

from webboard.bots import chance as random_player
from webboard.rules.orders import Order, Talk
from webboard.view.view import Asked, View


def choose(view: View, chance: Random) -> Order:
    return Talk("accept") if view.asked is Asked.PROPOSAL else random_player.choose(view, chance)
