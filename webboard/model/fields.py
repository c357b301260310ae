"""The type of the `**fields` that change a struct."""

from typing import Protocol, TypeVar

_Struct_co = TypeVar("_Struct_co", covariant=True)


class FieldOf(Protocol[_Struct_co]):
    """With `.ci/typed_writes.py`, mypy checks each keyword against that struct's field."""
