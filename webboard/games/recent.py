"""A cache of what was wanted lately."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Thing = TypeVar("Thing")


class Recent(Generic[Thing]):
    """Safe to share between threads. It makes one thing at a time."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._kept: dict[Hashable, Thing] = {}  # the least recently used first
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], Thing]) -> Thing:
        with self._lock:
            self._kept[key] = self._kept.pop(key) if key in self._kept else make()
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
            return self._kept[key]

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._kept.pop(key, None)
