"""What is wrong with a file: where, why, and what was probably meant."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

MAX_QUOTED = 40  # characters of a user's value that a message repeats


class Fault(NamedTuple):
    file: str
    cause: str
    place: str = ""  # a key path, such as: unit 3 ("a"), at
    line: int | None = None

    def __str__(self) -> str:
        where = f"{self.file}, line {self.line}" if self.line else self.file
        told = ": ".join(part for part in (where, self.place, self.cause) if part)
        # A file's name may hold anything, and a fault must stay one printable line.
        return "".join(letter if letter.isprintable() else "?" for letter in told)


class BadFile(Exception):
    """A file that cannot be used. Its text lists every fault, one to a line."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def quoted(text: str) -> str:
    return f'"{text}"' if len(text) <= MAX_QUOTED else f'"{text[:MAX_QUOTED]}..."'


def nearest(word: str, options: Iterable[str]) -> str | None:
    by_lower = {option.lower(): option for option in options}
    near = get_close_matches(word[:MAX_QUOTED].lower(), by_lower, n=1, cutoff=0.65)
    return by_lower[near[0]] if near else None


def advice(word: str, options: Iterable[str]) -> str:
    """How to end a message about an unknown word: with the nearest option, or else with all of them."""
    known = list(options)
    if near := nearest(word, known):
        return f'; did you mean "{near}"?'
    return f"; choose from {', '.join(known)}" if known else ""
