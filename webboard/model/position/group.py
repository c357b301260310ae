"""A part of the position, which says what a role knows of it."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Self, TypeVar, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from webboard.model.units import Unit

_T = TypeVar("_T")
_PUBLIC = "public"
Public = Annotated[_T, _PUBLIC]  # a field that every role knows as it is


class Knower(Struct, frozen=True):
    side: str | None  # none for what both sides know
    attacker: str
    unready: str | None  # the other side, while it sets up unseen
    units: Mapping[str, Unit]  # the true ones, as are those below
    fallen: Mapping[str, Unit]

    def name_for(self, id: str) -> str:
        unit = self.units.get(id) or self.fallen[id]
        return unit.id if unit.side == self.side else unit.alias

    def names_for(self, ids: Sequence[str]) -> tuple[str, ...]:
        """Of those that are on the map. All under one "?" have one."""
        return tuple(sorted({self.name_for(id) for id in ids if id in self.units})) if ids else ()


class Group(Struct, frozen=True):
    def known_to(self, knower: Knower) -> Self:
        return self.public_and()

    def public_and(self, **known: object) -> Self:
        """What is known of every field that is not `Public` has to be given, so that none can be forgotten."""
        if known.keys() != _secret_fields(type(self)):
            raise TypeError(f"say what a role knows of {type(self).__name__}'s {sorted(_secret_fields(type(self)))}")
        return replace(self, **known) if known else self


@cache
def _secret_fields(group: type[Group]) -> set[str]:
    hints = get_type_hints(group, include_extras=True)
    return {name for name in group.__struct_fields__ if _PUBLIC not in getattr(hints[name], "__metadata__", ())}
