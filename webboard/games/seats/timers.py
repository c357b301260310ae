"""The passing of time, for the games of one lobby."""

import threading
import time
from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    def cancel(self) -> None: ...


class Timers:
    def now(self) -> float:
        return time.monotonic()

    def sleep_until(self, moment: float) -> None:
        time.sleep(max(0, moment - self.now()))

    def call_at(self, moment: float, act: Callable[[], None]) -> Cancellable:
        timer = threading.Timer(max(0, moment - self.now()), act)
        timer.daemon = True
        timer.start()
        return timer

    def defer(self, moment: float, act: Callable[[], None]) -> None:
        """For what may just as well be done sooner, and is never cancelled."""
        self.call_at(moment, act)
