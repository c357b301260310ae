"""The short wait before a standing order is carried out, or a bot's. It is also the step's animation."""

import random
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

from webboard.games.heading import Pace
from webboard.games.store import Entry
from webboard.rules.events import SPECTATOR
from webboard.rules.orders import NEXT, Order
from webboard.view.view import Asked, View

BEAT = (0.28, 0.38)  # seconds, in a window
PACES: dict[Pace, float] = {"slow": 2.2, "normal": 1, "fast": 0.3}
_PHASE = 0.45  # beats, for a phase that passes by itself
_UNSEEN = 0.01  # for an order of a secret set-up
_AFTER_AN_ORDER = 1.5  # of a bot's, before its next
_AFTER_A_ROLL = 4  # time to read it


def beats(view: View, due: Order | None, head: Entry) -> float:
    """Before the decider's standing order, or else its bot's. A window lasts alike whichever is to come."""
    if due or view.asked is Asked.FIRE:
        return _PHASE if due == NEXT else 1
    if view.asked is Asked.SETUP:
        return _UNSEEN
    told = [event for event in head.events if event.known_to(SPECTATOR) and event.say.key != "event.phase"]
    return _AFTER_A_ROLL if any(event.dice for event in told) else _AFTER_AN_ORDER if told else _PHASE


class Beat:
    def __init__(
        self, span: tuple[float, float], lock: AbstractContextManager[object], act: Callable[[], None]
    ) -> None:
        self._span, self._lock, self._act = span, lock, act
        self._timer: threading.Timer | None = None
        self._jitter = random.Random()  # a beat's length has nothing to do with the dice

    def keep(self, beats: float) -> None:
        """Starts one, unless one is running."""
        if self._timer is None:
            self.start(self._jitter.uniform(*self._span) * beats)

    def start(self, seconds: float) -> None:
        self._timer = threading.Timer(seconds, self._on_time)
        self._timer.daemon = True
        self._timer.start()

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _on_time(self) -> None:
        with self._lock:
            if self._timer is threading.current_thread():  # it may have been overtaken while it waited for the lock
                self._timer = None
                self._act()
