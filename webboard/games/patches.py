"""A state as stored: the fields that an order changed, laid over those before it."""

from collections.abc import Iterable
from typing import Any

import msgspec

from webboard.rules.position import Position
from webboard.rules.scenario import Setting
from webboard.rules.state import State

_FIELDS = tuple(name for name in Position.__struct_fields__ if name != "setting")  # that is stored once
_BY_KEY = ("units", "reserve", "fallen", "forts", "ledgers", "traces")  # patched entry by entry; null removes one


def patch(old: State | None, new: State) -> bytes:
    """With no old state, a snapshot."""
    changed: dict[str, Any] = {}
    for name in _FIELDS:
        now, was = getattr(new.position, name), getattr(old.position, name) if old else None
        if old is None:
            changed[name] = now
        elif name in _BY_KEY and now is not was:
            assert was is not None
            changed[name] = {key: value for key, value in now.items() if was.get(key) != value}
            changed[name] |= dict.fromkeys(was.keys() - now.keys())
        elif now != was:
            changed[name] = now
    return msgspec.json.encode({"position": changed, "stack": new.stack, "aliases": new.aliases})


def restore(setting: Setting, patches: Iterable[bytes]) -> State:
    """From a snapshot and the patches after it. No order is played again."""
    position: dict[str, Any] = {name: {} for name in _BY_KEY}
    state: dict[str, Any] = {}
    for data in patches:
        state = msgspec.json.decode(data)
        for name, value in state["position"].items():
            if name in _BY_KEY:
                value = {key: entry for key, entry in (position[name] | value).items() if entry is not None}
            position[name] = value
    return msgspec.convert(state | {"position": position | {"setting": setting}}, State, str_keys=True)
