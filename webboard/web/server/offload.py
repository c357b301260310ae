"""Under gevent all games share one thread, so long work has to be done off it."""

import sys
from collections.abc import Callable
from typing import ParamSpec, TypeVar

_Given = ParamSpec("_Given")
_Made = TypeVar("_Made")


def is_green() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return bool(monkey and monkey.is_module_patched("threading"))


def offload(work: Callable[_Given, _Made], *args: _Given.args, **kwargs: _Given.kwargs) -> _Made:
    """For work that needs neither the request nor a game."""
    if not is_green():
        return work(*args, **kwargs)
    from gevent import get_hub

    def outcome() -> tuple[_Made] | Exception:  # gevent would print an error as well as pass it on
        try:
            return (work(*args, **kwargs),)
        except Exception as error:
            return error

    done: tuple[_Made] | Exception = get_hub().threadpool.apply(outcome)
    if isinstance(done, Exception):
        raise done
    return done[0]
