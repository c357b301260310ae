"""A table of printed values, in which each that is left out has a default."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from webboard.cards.catalogue import spelling
from webboard.files.document import Table
from webboard.files.faults import advice, quoted

MAX_TYPE = 16  # characters
MAX_OWN = 100  # tables of a kind

Option = TypeVar("Option", bound=str)
Model = TypeVar("Model")


class Sheet:
    """A wrong value is a fault and reads as its default, so that the units of that type are not blamed too."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def number(self, key: str, least: int, most: int, default: int) -> int:
        given = self.table[key].integer(least, most)
        return default if given is None else given

    def flag(self, key: str, default: bool) -> bool:
        given = self.table[key].flag()
        return default if given is None else given

    def choice(self, key: str, options: Iterable[Option], what: str, default: Option) -> Option:
        by_lower = {option.lower(): option for option in options}
        return by_lower.get(self.table[key].choice(by_lower, what) or "", default)

    def like(self, models: Mapping[str, Model], what: str) -> Model | None:
        """`models` go by the names to suggest."""
        text = self.table["like"].text()
        if text is None:
            return None
        for name, model in models.items():
            if spelling(text) in (spelling(name), spelling(name).replace("-", "")):
                return model
        self.table["like"].fault(f"{quoted(text)} is not {what}{advice(text, models)}")
        return None

    def need(self, key: str, example: str) -> None:
        """Unless there is a `like` to give it."""
        if not (self.table["like"] or self.table.misspelt("like")):
            self.table.need(key, example)
