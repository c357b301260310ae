"""A scenario as read from its file: the setting that everyone knows, and the forces, which may be secret."""

from collections.abc import Hashable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from webboard.board.board import Board
from webboard.board.hexes import Hex
from webboard.board.los import Sightlines
from webboard.rules.counters import Counter, Gun
from webboard.rules.marks import Mark, NightClass
from webboard.rules.phases import Phase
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
    roster: dict[str, Counter] = {}  # all its nation's infantry by type, whatever it fields
    shortage: bool = False  # of ammunition (A19.131)
    recon: bool = False  # E1.23
    rounds: int = 0  # illuminating, of its off-board battery (E1.93)
    edge: str | None = None  # the area by which its recalled vehicles leave


class Area(Struct, frozen=True, omit_defaults=True):
    """Where units set up, enter or exit."""

    hexes: tuple[Hex, ...]
    name: Text = Text()


class Sky(Struct, frozen=True, omit_defaults=True):
    cloud: Literal["none", "scattered", "overcast"] = "none"
    moon: Literal["none", "half", "full"] = "none"


class Victory(Struct, frozen=True, omit_defaults=True):
    """That side wins by meeting any one of the conditions given; otherwise the other does (A26.3)."""

    side: str
    reach: tuple[Hex, ...] = ()  # at once, with a Good Order MMC in one of these
    control: tuple[Hex, ...] = ()  # at the end, with `need` of these; a building's hex stands for all of it
    need: int = 0
    exit: str | None = None  # at once, with `exit_points` off the map by this area
    exit_points: int = 0
    casualty_points: int = 0  # at once, when the enemy has lost this many
    loss_limit: int = 0  # but it loses at once when it has lost this many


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
    areas: dict[str, Area] = {}
    snow: bool = False  # on the ground (E1.15)
    whole: bool = False  # it is played from its set-up, and not from a [start]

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
    """A unit stands `at` a hex, sets up in an `area`, `enters` by that area, or rides `aboard` a vehicle that does."""

    id: str
    side: str
    counter: Counter
    at: Hex | None = None
    carries: tuple[Gun, ...] = ()
    night_class: NightClass | None = None
    marks: tuple[Mark, ...] = ()
    facing: int | None = None  # a corner; every vehicle has one
    area: str = ""
    enters: int = 0  # on this turn
    cloak: str = ""  # a capital letter
    aboard: str = ""
    observer: bool = False  # for its side's battery
    captured: tuple[Gun, ...] = ()  # the enemy's weapons, carried besides its own
    malfunctioned: tuple[str, ...] = ()  # a weapon's type for each that is
    disabled: tuple[str, ...] = ()  # the types of those that a vehicle has lost
    turret: int = 0  # in corners clockwise from its facing
    bypass: Hex | None = None  # the hex beside which a vehicle is in bypass
    reverse: bool = False  # its Motion is backwards


class Fort(Struct, frozen=True, omit_defaults=True):
    """A fortification counter. A hex holds at most one shelter, and wire."""

    id: str
    side: str
    kind: Literal["foxhole", "trench", "pillbox", "wire"]
    hex: Hex | None = None  # none until it is set up
    area: str = ""
    hidden: bool = True  # E1.16
    capacity: int = 1  # in squads
    facing: int | None = None  # a pillbox's corner
    front: int = 0  # a pillbox's TEM from inside its arc
    rear: int = 0

    @property
    def mark(self) -> Mark:
        """That of a unit in it, or on it."""
        return {"pillbox": Mark.PILLBOX, "wire": Mark.WIRE}.get(self.kind, Mark.ENTRENCHED)

    @property
    def name(self) -> Say:
        return say(f"fort.{self.kind}")


class Standing(Struct, frozen=True, omit_defaults=True):
    """How a side stands in a game that is taken up part of the way through."""

    side: str
    exited: int = 0  # VP
    lost: int = 0
    controls: tuple[Hex, ...] = ()  # objectives
    sniper: Hex | None = None
    panzerfausts: int | None = None  # shots left; by default, what its force is allowed
    majority: NightClass | None = None  # by default, that of its force
    engines: tuple[Hex, ...] = ()  # where its vehicles have been heard (E1.91)


class LooseWeapon(Struct, frozen=True, omit_defaults=True):
    """One that nobody holds."""

    gun: Gun
    side: str  # whose it was first
    at: Hex
    malfunctioned: bool = False


class Start(Struct, frozen=True, omit_defaults=True):
    phase: Phase = Phase.MOVEMENT
    jitter: bool = False
    starshells: tuple[Hex, ...] = ()
    gunflashes: tuple[Hex, ...] = ()
    wrecks: tuple[Hex, ...] = ()
    burning_wrecks: tuple[Hex, ...] = ()
    turn: int = 1
    attacker: str | None = None  # by default, the first side
    alarmed: bool | None = None  # the Scenario Attacker has attacked (E1.21); by default, as `jitter`
    lit_before: bool = False  # the first light was in an earlier Player Turn (E1.91)
    rounds: tuple[Hex, ...] = ()  # illuminating
    flashless: tuple[Hex, ...] = ()  # where a fire marker has no gunflash
    standings: tuple[Standing, ...] = ()
    weapons: tuple[LooseWeapon, ...] = ()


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
    nvr: int | None  # None to roll for it, and for the sky (E1.11)
    units: tuple[Placement, ...]
    start: Start = Start()  # of a whole scenario, only its wrecks count
    script: Script | None = None
    sky: Sky = Sky()
    forts: tuple[Fort, ...] = ()
