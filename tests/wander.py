"""Games played by the random bot through a Sitting."""

from random import Random

from webboard.bots import BOTS


def wander(sitting, orders, seed=0):
    """At most that many, with whatever passes by itself."""
    chance = Random(seed)
    for _ in range(orders):
        sitting.wait()
        if sitting.over:
            return
        sitting.give(sitting.asked, BOTS["random"](sitting.game.views[sitting.asked], chance))
