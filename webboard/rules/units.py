"""A unit in play: its counter, its markers, and what it has done in this Player Turn."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from webboard.board.hexes import Hex, Location, turned
from webboard.board.los import End
from webboard.rules.counters import Counter, Kind, MachineGun
from webboard.rules.marks import Mark, NightClass
from webboard.words.say import Say, say

_UNSEEN = frozenset({Mark.CONCEALED, Mark.HIDDEN})
_OUT_OF_ORDER = frozenset({Mark.BROKEN, Mark.STUNNED, Mark.RECALLED})


class Gear(StrEnum):
    STOPPED = "stopped"
    FORWARD = "forward"
    REVERSE = "reverse"


class Bypass(Struct, frozen=True):
    """The hexsides along which a unit has skirted the obstacle in its hex. A vehicle is on just one."""

    sides: tuple[int, ...]
    clockwise: bool

    def corner_after(self, side: int) -> int:
        return side if self.clockwise else turned(side, -1)

    @property
    def corner(self) -> int:
        """The corner that it has reached."""
        return self.corner_after(self.sides[-1])

    def exits(self, hex: Hex) -> tuple[Hex, Hex]:
        """The two other hexes at that corner (A4.31)."""
        return hex.step(self.corner), hex.step(turned(self.corner, 1))

    @property
    def first_corner(self) -> int:
        return turned(self.corner_after(self.sides[0]), -1 if self.clockwise else 1)

    @property
    def heading(self) -> int:
        """The way that it is going, as a facing."""
        return turned(self.sides[-1], 1 if self.clockwise else -2)


class Weapon(Struct, frozen=True, omit_defaults=True):
    gun: MachineGun
    marker: Mark | None = None  # none while it keeps its rate of fire
    used: bool = False
    malfunctioned: bool = False
    arcs: tuple[int, ...] = ()  # the covered arcs that hold all its shots so far (A9.21)


class Progress(Struct, frozen=True, omit_defaults=True):
    """How far a unit has got in this Movement Phase."""

    spent: float = 0
    entered: int = 0  # hexes
    came_from: Hex | None = None
    by_road: bool = False  # it paid the road's rate for this hex
    off_road: bool = False  # it has crossed a hexside at another rate, and lost the road bonus
    double_time: int = 0  # the MF that it gains
    assault: bool = False
    escorts: tuple[str, ...] = ()  # the leaders who have been with it all the way
    winded: bool = False  # it was CX as the phase began
    settled: bool = False  # its Movement DR is made or excused
    hatch_used: bool = False
    was_in_motion: bool = False
    done: bool = False


class Firing(Struct, frozen=True, omit_defaults=True):
    """What a unit has used in this Player Turn, beyond what its markers show."""

    inherent: bool = False
    checks: int = 0  # for a Panzerfaust
    directed: tuple[str, ...] = ()  # by a leader


class Unit(Struct, frozen=True, omit_defaults=True):
    id: str
    side: str
    counter: Counter
    at: Location
    alias: str = ""  # its id in others' eyes, shared by all under one "?"
    marks: frozenset[Mark] = frozenset()
    weapons: tuple[Weapon, ...] = ()
    night_class: NightClass | None = None  # set by the scenario
    facing: int | None = None
    gear: Gear = Gear.STOPPED
    bypass: Bypass | None = None
    progress: Progress = Progress()
    firing: Firing = Firing()

    def has(self, *marks: Mark) -> bool:
        """Any of them."""
        return not self.marks.isdisjoint(marks)

    def marked(self, *marks: Mark) -> "Unit":
        return replace(self, marks=self.marks.union(marks))

    def unmarked(self, *marks: Mark) -> "Unit":
        return replace(self, marks=self.marks.difference(marks))

    def having(self, **progress: object) -> "Unit":
        return replace(self, progress=replace(self.progress, **progress))

    @property
    def hex(self) -> Hex:
        return self.at.hex

    @property
    def ends(self) -> tuple[End, ...]:
        """Where a LOS to it may be drawn: the dot, or in bypass the corners of its way (A4.34, D2.37)."""
        if self.bypass is None:
            return (End(self.hex),)
        if self.is_vehicle:
            ahead = self.bypass.heading == self.facing
            return (End(self.hex, self.bypass.corner if ahead else self.bypass.first_corner),)
        corners = (*map(self.bypass.corner_after, reversed(self.bypass.sides)), self.bypass.first_corner)
        return tuple(End(self.hex, corner) for corner in corners)

    @property
    def is_vehicle(self) -> bool:
        return self.counter.chassis is not None

    @property
    def is_afv(self) -> bool:
        return self.counter.chassis is not None and self.counter.chassis.front is not None

    @property
    def is_leader(self) -> bool:
        return self.counter.kind is Kind.LEADER

    @property
    def is_mmc(self) -> bool:
        return self.counter.kind in (Kind.SQUAD, Kind.HALF_SQUAD)

    @property
    def armed(self) -> bool:
        return self.is_afv or not self.is_vehicle

    @property
    def concealed(self) -> bool:
        """Under a "?", or hidden."""
        return not self.marks.isdisjoint(_UNSEEN)

    @property
    def good_order(self) -> bool:
        return self.marks.isdisjoint(_OUT_OF_ORDER)

    @property
    def buttoned_up(self) -> bool:
        return self.is_afv and Mark.CE not in self.marks

    @property
    def moving_target(self) -> bool:
        """C.8: starting or turning alone does not make one."""
        return bool(self.progress.entered or self.progress.was_in_motion or self.has(Mark.MOTION))

    @property
    def morale(self) -> int:
        printed = self.counter.broken_morale if self.has(Mark.BROKEN) else self.counter.morale
        return printed - self.has(Mark.WOUNDED)

    @property
    def leadership(self) -> int:
        return self.counter.leadership + self.has(Mark.WOUNDED)

    @property
    def can_lead(self) -> bool:
        return self.is_leader and not self.has(Mark.BROKEN, Mark.PINNED)

    @property
    def name(self) -> Say:
        if self.counter.kind is Kind.UNKNOWN:
            return say("unit.unknown")
        return say("unit", side=self.side, type=self.counter.type)


def name_of(units: Sequence[Unit]) -> Say:
    return units[0].name if len(units) == 1 else say("unit.stack", side=units[0].side)


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def inexperienced(unit: Unit, company: Iterable[Unit]) -> bool:
    """A19.3: Conscripts always, Green troops unless a leader is with them."""
    if unit.counter.quality == "green":
        return not any(other.is_leader and not other.has(Mark.BROKEN) for other in company)
    return unit.counter.quality == "conscript"
