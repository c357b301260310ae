"""The only source of chance in the rules."""

import hmac
from collections import deque
from collections.abc import Iterable
from random import Random

from webboard.rules.rolls import DR


class OutOfDice(Exception):
    """A die was needed, none was queued, and there is no seed."""


class Dice:
    """Queued dice first, then die n is HMAC(seed, n). The count lives outside the state, and never rewinds."""

    def __init__(self, seed: bytes | None = None, count: int = 0, queued: Iterable[int] = ()) -> None:
        self._seed = seed
        self.count = count
        self.queued = deque(queued)
        self.drawn: list[int] = []

    def die(self) -> int:
        if self.queued:
            face = self.queued.popleft()
        elif self._seed is None:
            raise OutOfDice
        else:
            face = int.from_bytes(hmac.digest(self._seed, str(self.count).encode(), "sha256")) % 6 + 1
        self.count += 1
        self.drawn.append(face)
        return face

    def shuffler(self, purpose: str) -> Random:
        """For choices that are no rolls, and must not be foreseen. It uses up no die."""
        return Random(hmac.digest(self._seed or b"", f"shuffle {purpose}".encode(), "sha256"))

    def roll(self) -> DR:
        return DR(self.die(), self.die())
