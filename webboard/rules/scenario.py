"""A scenario as read from its file: the setting that everyone knows, and the forces, which may be secret."""

from collections.abc import Hashable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from webboard.board.board import Board
from webboard.board.hexes import Hex
from webboard.board.los import Sightlines
from webboard.rules.counters import Counter, MachineGun
from webboard.rules.marks import Mark, NightClass
from webboard.words.say import Say, say

Nation = Literal["american", "german", "russian"]


class Text(Struct, frozen=True, omit_defaults=True):
    """An author's own words, in English and perhaps in Spanish."""

    en: str = ""
    es: str = ""

    def in_language(self, language: str) -> str:
        return (self.es or self.en) if language == "es" else (self.en or self.es)


class Side(Struct, frozen=True, omit_defaults=True):
    id: str
    nation: Nation
    elr: int | None = None
    san: int | None = None
    role: Literal["attacker", "defender"] | None = None


class Victory(Struct, frozen=True):
    """That side wins by getting a Good Order squad or half-squad into one of the hexes; otherwise the other does."""

    side: str
    reach: tuple[Hex, ...]


class Setting(Struct, frozen=True, dict=True, omit_defaults=True):
    """What is printed for all to read, and never changes in a game."""

    title: Text
    year: int
    month: int
    turns: int
    board: Board
    sides: tuple[Side, Side]
    briefing: Text = Text()
    victory: Victory | None = None

    @cached_property
    def sightlines(self) -> Sightlines:
        return Sightlines(self.board, self.month)

    @cached_property
    def fields_of_view(self) -> dict[Hashable, frozenset[Hex]]:
        """Those worked out so far, each by all that it depends on."""
        return {}

    def side(self, id: str) -> Side:
        return self.sides[self.sides[0].id != id]

    def nation(self, side: str) -> Say:
        return say(f"nation.{self.side(side).nation}")

    def enemy_of(self, id: str) -> str:
        return self.sides[self.sides[0].id == id].id


class Placement(Struct, frozen=True, omit_defaults=True):
    id: str
    side: str
    counter: Counter
    at: Hex
    carries: tuple[MachineGun, ...] = ()
    night_class: NightClass | None = None
    marks: tuple[Mark, ...] = ()
    facing: int | None = None  # a corner; every vehicle has one


class Start(Struct, frozen=True, omit_defaults=True):
    jitter: bool = False
    starshells: tuple[Hex, ...] = ()
    gunflashes: tuple[Hex, ...] = ()
    wrecks: tuple[Hex, ...] = ()
    burning_wrecks: tuple[Hex, ...] = ()


class Cue(Struct, frozen=True):
    """One order of a worked example, and the words that ask for it."""

    order: str
    prompt: Text


class Script(Struct, frozen=True, omit_defaults=True):
    """A worked example: its dice in the order drawn, its orders, and what it shows."""

    dice: tuple[int, ...]
    cues: tuple[Cue, ...]
    moral: Text = Text()


class Scenario(Struct, frozen=True, omit_defaults=True):
    setting: Setting
    nvr: int
    units: tuple[Placement, ...]
    start: Start = Start()
    script: Script | None = None
