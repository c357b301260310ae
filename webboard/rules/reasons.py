"""Every number carries its reasons, and every refusal its rule."""

from collections.abc import Iterable
from typing import NamedTuple

from webboard.words.say import Say, say


class Reason(NamedTuple):
    value: float
    say: Say
    rule: str
    factor: bool = False  # multiplies what stands before it


Reasons = tuple[Reason, ...]


def plus(value: float, key: str, rule: str, **params: object) -> Reason:
    return Reason(value, say(key, **params), rule)


def times(value: float, key: str, rule: str, **params: object) -> Reason:
    return Reason(value, say(key, **params), rule, factor=True)


def total(reasons: Iterable[Reason]) -> float:
    result = 0.0
    for reason in reasons:
        result = result * reason.value if reason.factor else result + reason.value
    return result


def modifier(reasons: Iterable[Reason]) -> int:
    """The total of a DRM, which is always whole."""
    return int(total(reasons))


class Refusal(Exception):
    """An order that breaks a rule."""

    def __init__(self, rule: str, key: str, **params: object) -> None:
        super().__init__(rule, key)
        self.rule = rule
        self._key, self._params = key, params

    @property
    def say(self) -> Say:
        # Built late: a search for hexes in reach is refused far more often than it is read.
        return say(self._key, **self._params)


class Unreadable(Refusal):
    """Text that is no order at all."""

    def __init__(self, key: str, **params: object) -> None:
        super().__init__("", key, **params)
