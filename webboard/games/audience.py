"""Those who are connected to a game."""

import logging
from collections.abc import Callable, Container
from typing import Protocol

from webboard.board.hexes import Hex
from webboard.games.roles import STUDENT
from webboard.games.store import Remark

log = logging.getLogger(__name__)


class Listener(Protocol):
    role: str

    def game_changed(self) -> None:
        """Its role has something new to know."""

    def seat_changed(self) -> None:
        """Someone has come or gone, or a setting has changed."""

    def heard(self, remark: Remark) -> None:
        """A player has said something."""

    def pinged(self, role: str, hex: Hex) -> None:
        """A player has pointed at a hex."""

    def dismissed(self) -> None:
        """Its link leads to another game now, or to none."""


class Audience:
    def __init__(self) -> None:
        self.listeners: list[Listener] = []

    def has(self, role: str) -> bool:
        return self.count(role) > 0

    def count(self, role: str) -> int:
        return sum(listener.role == role for listener in self.listeners)

    def tell_of_the_game(self, roles: Container[str], sender: str | None) -> None:
        """The sender is told after those who are waiting for it, and students last, since they are many."""
        for listener in sorted(self.listeners, key=lambda one: (one.role == STUDENT, one.role == sender)):
            if listener.role in roles:
                tell(listener.game_changed)

    def tell_of_the_seats(self, roles: Container[str], but: Listener | None = None) -> None:
        for listener in self.listeners:
            if listener is not but and listener.role in roles:
                tell(listener.seat_changed)

    def dismiss(self, roles: Container[str]) -> None:
        leaving = [listener for listener in self.listeners if listener.role in roles]
        self.listeners = [listener for listener in self.listeners if listener not in leaving]
        for listener in leaving:
            tell(listener.dismissed)


def tell(news: Callable[..., None], *what: object) -> None:
    """The change is already stored, so one listener's fault must not keep it from the rest."""
    try:
        news(*what)
    except Exception:
        log.exception("A listener could not be told of a change")
