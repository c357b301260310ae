"""The short wait before a standing order is carried out. It is also the step's animation."""

import random
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager

BEAT = (0.28, 0.38)  # seconds, in a window
_PHASE_SHARE = 0.45  # of that, for a phase that passes by itself


class Beat:
    def __init__(
        self, span: tuple[float, float], lock: AbstractContextManager[object], act: Callable[[], None]
    ) -> None:
        self._span, self._lock, self._act = span, lock, act
        self._timer: threading.Timer | None = None
        self._jitter = random.Random()  # a beat's length has nothing to do with the dice

    def keep(self, short: bool) -> None:
        """Starts one, unless one is running."""
        if self._timer is None:
            self.start(self._jitter.uniform(*self._span) * (_PHASE_SHARE if short else 1))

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
