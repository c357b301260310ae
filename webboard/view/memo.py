"""What one screen has lately worked out. An order changes little, so most of it can stand."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar, TypeVarTuple

from msgspec.structs import replace

from webboard.model import Position
from webboard.model.position.night import Night

_Given = TypeVarTuple("_Given")
_Key = TypeVar("_Key", bound=Hashable)
_Made = TypeVar("_Made")
_Call = tuple[object, Any]  # what was given, and what was made
_NO_CALLS = (None, None), (None, None)


class Memo:
    """It is for pure functions, and nobody may change what they were given or have made.

    It compares and does not hash: states share their unchanged parts, so most comparisons end at once.
    """

    def __init__(self) -> None:
        self._calls: dict[Hashable, tuple[_Call, _Call]] = {}
        self._batches: dict[Hashable, dict[Any, _Call]] = {}

    def __call__(self, make: Callable[[*_Given], _Made], *given: *_Given) -> _Made:
        return self.under(make, make, *given)

    def sharing(self, make: Callable[["Memo", *_Given], _Made], *given: *_Given) -> _Made:
        """For a function that uses this memo for its own parts."""
        return self.under(make, lambda *values: make(self, *values), *given)

    def under(self, name: Hashable, make: Callable[[*_Given], _Made], *given: *_Given) -> _Made:
        """For a function that one screen puts to several uses."""
        last, before = self._calls.get(name, _NO_CALLS)
        made: _Made
        if last[0] == given:
            made = last[1]
        elif before[0] == given:  # a screen goes to and fro, between deciding and waiting
            made, before = before[1], last
        else:
            made, before = make(*given), last
        self._calls[name] = (given, made), before
        return made

    def each(self, make: Callable[[*_Given], _Made], batch: Mapping[_Key, tuple[*_Given]]) -> dict[_Key, _Made]:
        """One call for each key. Those that are not in this batch are forgotten."""
        last, found = self._batches.get(make, {}), {}
        kept: dict[_Key, _Call] = {}
        for key, given in batch.items():
            call = last.get(key)
            found[key] = made = call[1] if call and call[0] == given else make(*given)
            kept[key] = given, made
        self._batches[make] = kept
        return found


def only(position: Position, *fields: str) -> Position:
    """Its NVR and those fields, such as "units" or "night.lit", so that what is made of them outlasts other changes."""
    kept: dict[str, Any] = {"night": Night(position.night.nvr, position.night.darker_indoors)}
    for field in fields:
        name, _, within = field.partition(".")
        value = getattr(position, name)
        kept[name] = replace(kept.get(name) or type(value)(), **{within: getattr(value, within)}) if within else value
    return Position(position.setting, position.attacker, **kept)
