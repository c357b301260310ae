"""Stacking Dummies to pass for troops, since the enemy can count what is under a "?" (A12.11)."""

from collections import Counter
from itertools import cycle

from webboard.model import Mark, Position, Unit
from webboard.model.units import by_location
from webboard.rules.setup.placing import is_free_to_place


def next_stack(position: Position, side: str) -> list[Unit]:
    """The Dummies to place next, so that their stacks come to be as high as the real ones in view."""
    own = (unit for unit in position.reserve.values() if unit.side == side)
    waiting = [unit for unit in own if unit.is_dummy and is_free_to_place(unit)]
    stacks = by_location(unit for unit in position.units_of(side) if unit.has(Mark.CONCEALED)).values()
    real = [len(stack) for stack in stacks if not all(unit.is_dummy for unit in stack)]
    placed = [len(stack) for stack in stacks if all(unit.is_dummy for unit in stack)]
    missing = Counter(_copies(real or [1], len(waiting) + sum(placed))) - Counter(placed)
    return [unit for unit in waiting if unit.area == waiting[0].area][: max(missing, default=1)]


def _copies(heights: list[int], dummies: int) -> list[int]:
    """High and low by turns, while the Dummies last."""
    rising = sorted(heights)
    by_turns = cycle(height for pair in zip(reversed(rising), rising, strict=True) for height in pair)
    copies: list[int] = []
    while left := dummies - sum(copies):
        copies.append(min(left, next(by_turns)))
    return copies
