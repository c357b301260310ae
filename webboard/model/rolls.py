"""A roll of two dice, and all 36 of them for working out odds."""

from functools import cache
from itertools import product
from typing import NamedTuple


class DR(NamedTuple):
    coloured: int
    white: int

    @property
    def original(self) -> int:
        return self.coloured + self.white

    @property
    def doubles(self) -> bool:
        return self.coloured == self.white


EVERY_DR = tuple(DR(*faces) for faces in product(range(1, 7), repeat=2))


@cache
def chance_of_at_most(number: int) -> float:
    return sum(dice.original <= number for dice in EVERY_DR) / len(EVERY_DR)
