"""What every rule works with: the working copy, the dice, and what a role knows."""

from webboard.rules.kernel.hooks import Hooks
from webboard.rules.kernel.knowledge import known_to
from webboard.rules.kernel.order_rule import BoundOrder, OrderRule, Units
from webboard.rules.kernel.play import Play

# What nearly every user of the package needs.
__all__ = ["BoundOrder", "Hooks", "OrderRule", "Play", "Units", "known_to"]
