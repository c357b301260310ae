"""What lies on the table. Every calculation reads a position: the true one, or the one that a role knows."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from webboard.board.board import Board
from webboard.board.hexes import Hex, Location
from webboard.board.lazy import cached_property
from webboard.model import floors
from webboard.model.marks import FORT_MARKS, Mark, NightClass
from webboard.model.orders import Leg
from webboard.model.phases import Phase
from webboard.model.reasons import Refusal
from webboard.model.scenario import Fort, Setting, Sky
from webboard.model.units import Bypass, Unit, Weapon
from webboard.words.say import Say


class Wreck(Struct, frozen=True, omit_defaults=True):
    hex: Hex
    burning: bool = False
    bypass: Bypass | None = None


class Residual(Struct, frozen=True):
    at: Location
    fp: int


class Lane(Struct, frozen=True):
    """A Fire Lane (A9.22)."""

    unit: str
    gun: str  # its type
    origin: Hex
    hexes: tuple[Hex, ...]
    fp: int  # the MG's own


class PhaseShot(Struct, frozen=True):
    """An attack made in this fire phase."""

    origin: Location
    target: Hex
    enters: tuple[int, ...]  # the target's hexsides; none if it is too weak or too far to encircle (A7.7)
    ordnance: bool = False
    floor: int = 0  # the target's

    @property
    def at(self) -> Location:
        return Location(self.target, self.floor)


class Dropped(Struct, frozen=True):
    """A weapon that nobody holds."""

    hex: Hex
    weapon: Weapon
    side: str  # whose it was first
    floor: int = 0

    @property
    def at(self) -> Location:
        return Location(self.hex, self.floor)


class Sniper(Struct, frozen=True, omit_defaults=True):
    san: int
    hex: Hex | None = None  # none until it is set up
    pinned: bool = False
    floor: int = 0  # of his last victim


class Ledger(Struct, frozen=True, omit_defaults=True):
    """What a side keeps on a note, which the other may not read."""

    majority: NightClass = NightClass.NORMAL  # its Majority Squad Type (E1.6)
    panzerfausts: int = 0  # shots left
    rounds: int = 0  # illuminating, left
    may_hide: int = 0  # squads (E1.2)
    may_deploy: int = 0  # squads, in the set-up (A2.9)
    cloaks: dict[str, tuple[str, int]] = {}  # by letter, the area and turn of each Cloaking counter (E1.411)
    starshell_tries: frozenset[Hex] = frozenset()  # in this phase (E1.92)
    battery_fired: bool = False  # in this Player Turn
    mmc_rallied: bool = False  # in this phase (A18.11)
    # The enemy has seen these two for himself.
    unhidden: dict[str, Hex] = {}  # where each came out of hiding: a "?" by its alias, and any other by its id
    found_hidden: float = 0  # the squads that have been revealed among them


class Score(Struct, frozen=True, omit_defaults=True):
    """A side's VP (A26.2)."""

    exited: int = 0
    lost: int = 0


class Assault(Struct, frozen=True):
    """An attack declared in Close Combat. Others know both lists by aliases."""

    side: str
    units: tuple[str, ...]
    targets: tuple[str, ...]


class Combat(Struct, frozen=True, omit_defaults=True):
    """The Close Combat that is being fought."""

    hex: Hex
    ambusher: str | None = None
    assaults: tuple[Assault, ...] = ()  # declared, and not yet resolved
    withdrawals: dict[str, Hex] = {}  # by unit
    slipping: tuple[str, ...] = ()  # those who may leave at once, while their owner is asked (A11.22, A11.41)
    floor: int = 0
    refuges: dict[str, int] = {}  # by unit, the floor of a withdrawal that ends upstairs

    @property
    def at(self) -> Location:
        return Location(self.hex, self.floor)


class Tweak(Struct, frozen=True, omit_defaults=True):
    """What the players have agreed to add to the next attack."""

    fp: int = 0
    drm: int = 0


class Footprint(Struct, frozen=True, omit_defaults=True):
    """Where a mover was after an expenditure, and what it had spent by then."""

    hex: Hex
    spent: float
    bypass: Bypass | None = None
    strayed: bool = False


class Stray(Struct, frozen=True):
    origin: Hex
    direction: int


class Trace(Struct, frozen=True, omit_defaults=True):
    """The way that a unit or stack went."""

    side: str
    footprints: tuple[Footprint, ...]
    stray: Stray | None = None
    intent: tuple[Leg, ...] = ()  # the path that the stray cut off: its owner's secret
    in_mp: bool = False


class ShotAtMover(Struct, frozen=True, omit_defaults=True):
    """A shot already taken at the mover in its present Location."""

    origin: Location
    units: tuple[str, ...]
    ordnance: bool = False


class OpenMove(Struct, frozen=True, omit_defaults=True):
    """The one move that may still go on (A4.2)."""

    units: tuple[str, ...]
    trace: int
    waiting: tuple[str, ...] = ()  # split off from the stack, and still free to move
    path: tuple[Leg, ...] = ()  # what is left of its order
    straying: int | None = None  # the direction
    spent_here: float = 0
    volleys: tuple[ShotAtMover, ...] = ()
    residual_met: tuple[int, int] | None = None  # the FP and DRM of Residual FP's last attack here
    forced: bool = False  # a charge or a recall, which its owner does not steer
    crossing: bool = False  # its last expenditure took it over a hexside
    dismounting: tuple[str, ...] = ()  # the passengers that its last expenditure unloaded
    alarm: Literal["shot", "enemy", "light"] | None = None  # what its last expenditure brought

    @property
    def stack(self) -> tuple[str, ...]:
        return (*self.units, *self.waiting)


class Position(Struct, frozen=True, dict=True):
    setting: Setting
    attacker: str
    nvr: int
    turn: int = 1
    phase: Phase = Phase.MOVEMENT
    setting_up: str | None = None  # the side whose counters nobody else may see yet
    units: dict[str, Unit] = {}  # on the map
    reserve: dict[str, Unit] = {}  # still to set up or enter
    fallen: dict[str, Unit] = {}  # eliminated, or exited
    forts: dict[str, Fort] = {}
    dropped: tuple[Dropped, ...] = ()
    wrecks: tuple[Wreck, ...] = ()
    snipers: dict[str, Sniper] = {}  # by side, as are the next three
    ledgers: dict[str, Ledger] = {}
    scores: dict[str, Score] = {}
    engines: dict[str, frozenset[Hex]] = {}  # where its vehicles have been heard, until the first light (E1.91)
    control: dict[str, str] = {}  # of each objective, by its hex's name; a role has what it believes
    beliefs: dict[str, dict[str, str]] = {}  # the same for each side, and under "" for watchers (A26.15)
    sky: Sky = Sky()
    jitter: bool = False  # an attack has left a gunflash (E1.55)
    alarmed: bool = False  # the Scenario Attacker has attacked (E1.21)
    first_light: tuple[int, str] | None = None  # the turn and ATTACKER of the first starshell or IR
    starshells: tuple[Hex, ...] = ()
    rounds: tuple[Hex, ...] = ()  # illuminating
    lit: frozenset[Hex] = frozenset()
    gunflashes: frozenset[Location] = frozenset()
    residual: tuple[Residual, ...] = ()
    lanes: tuple[Lane, ...] = ()
    grenades: frozenset[Hex] = frozenset()  # their smoke
    salvos: tuple[PhaseShot, ...] = ()
    tweak: Tweak = Tweak()
    move: OpenMove | None = None
    traces: dict[int, Trace] = {}
    combat: Combat | None = None
    fought: frozenset[Hex] = frozenset()  # in this Close Combat Phase
    fought_upstairs: frozenset[Location] = frozenset()
    over: bool = False
    winner: str | None = None
    verdict: Say | None = None  # why

    @property
    def board(self) -> Board:
        return self.setting.board

    @property
    def defender(self) -> str:
        return self.setting.enemy_of(self.attacker)

    @cached_property
    def movers(self) -> tuple[Unit, ...]:
        return self.present(self.move.units) if self.move else ()

    @property
    def player_turn(self) -> tuple[int, str]:
        return self.turn, self.attacker

    def present(self, ids: Iterable[str]) -> tuple[Unit, ...]:
        """Those of the units that have not been eliminated."""
        return tuple([self.units[id] for id in ids if id in self.units])

    def units_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def enemies_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side != side]

    def marked(self, mark: Mark) -> list[Unit]:
        return [unit for unit in self.units.values() if mark in unit.marks]

    def units_in(self, hex: Hex) -> Sequence[Unit]:
        return self._by_hex.get(hex, ())

    def units_at(self, at: Location) -> list[Unit]:
        return [unit for unit in self._by_hex.get(at.hex, ()) if unit.at.floor == at.floor]

    def company(self, unit: Unit) -> list[Unit]:
        """The units of its side in its Location, itself included. A pillbox is a Location of its own (A2.8)."""
        boxed = Mark.PILLBOX in unit.marks
        return [
            other
            for other in self.units.values()
            if other.at == unit.at and other.side == unit.side and (Mark.PILLBOX in other.marks) == boxed
        ]

    def foes_in(self, hex: Hex, side: str) -> list[Unit]:
        return [unit for unit in self.units_in(hex) if unit.side != side]

    def foes_at(self, at: Location, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.at == at and unit.side != side]

    def lurkers_at(self, at: Location, side: str) -> list[Unit]:
        """The concealed enemies that the side would walk into. Those in a pillbox are in a Location of their own."""
        return [foe for foe in self.foes_at(at, side) if foe.concealed and not (foe.aboard or foe.has(Mark.PILLBOX))]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        if vehicle.id in self.reserve:
            return [unit for unit in self.reserve.values() if unit.aboard == vehicle.id]
        return [unit for unit in self.units.values() if unit.aboard == vehicle.id and unit.hex == vehicle.hex]

    def under(self, aliases: Iterable[str]) -> list[Unit]:
        """The units that others know by these names."""
        names = set(aliases)
        return [unit for unit in self.units.values() if unit.alias in names]

    def forts_in(self, hex: Hex) -> Sequence[Fort]:
        return self._forts_by_hex.get(hex, ()) if self.forts else ()

    def marks_shown(self, unit: Unit) -> frozenset[Mark]:
        """Being in or on a fortification shows only once the fortification does (E1.16)."""
        if unit.marks.isdisjoint(FORT_MARKS):
            return unit.marks
        return unit.marks - (FORT_MARKS - {fort.mark for fort in self.forts_in(unit.hex) if not fort.hidden})

    def wrecks_in(self, hex: Hex) -> list[Wreck]:
        return [wreck for wreck in self.wrecks if wreck.hex == hex]

    def burns(self, hex: Hex) -> bool:
        return hex in self.blazes

    @cached_property
    def blazes(self) -> frozenset[Hex]:
        return frozenset(wreck.hex for wreck in self.wrecks if wreck.burning)

    @cached_property
    def smoke(self) -> frozenset[Hex]:
        return self.blazes | self.grenades if self.wrecks else self.grenades

    @cached_property
    def hulks(self) -> frozenset[Hex]:
        """Where a cold wreck stands, or an AFV in plain view that has not moved (D9.3-.4)."""
        vehicles = (unit for unit in self.units.values() if unit.counter.chassis)
        standing = (unit for unit in vehicles if unit.is_afv and not (unit.concealed or unit.moving_target))
        return frozenset((*(wreck.hex for wreck in self.wrecks if not wreck.burning), *(unit.hex for unit in standing)))

    def residual_in(self, location: Location) -> int:
        return next((residual.fp for residual in self.residual if residual.at == location), 0)

    def named(self, side: str, names: Iterable[str]) -> tuple[Unit, ...]:
        """A side's own units, by ids in any case. An enemy's id is refused like one that nobody has."""
        found: dict[str, Unit] = {}
        for name in names:
            unit = self.units.get(name) or self.reserve.get(name)
            if unit is None or unit.side != side:
                own = (one for one in (*self.units.values(), *self.reserve.values()) if one.side == side)
                unit = next((one for one in own if one.id.casefold() == name.casefold()), None)
            if unit is None:
                raise Refusal("A4.1", "refusal.no-unit", id=name[:30])
            found[unit.id] = unit
        return tuple(found.values())

    def on_board(self, side: str, names: Iterable[str]) -> tuple[Unit, ...]:
        units = self.named(side, names)
        for unit in units:
            if unit.id in self.reserve:
                raise Refusal("A2.5", "refusal.off-board", unit=unit.name)
        return units

    def on_map(self, hex: Hex) -> Hex:
        if hex not in self.setting.board.hexes:
            raise Refusal("A2.6", "refusal.off-map", hex=hex)
        return hex

    def existing(self, at: Location) -> Location:
        """On the map, and on a floor that its hex has."""
        self.on_map(at.hex)
        floors.check_exists(self.board, at)
        return at

    @cached_property
    def as_known(self) -> "dict[str | None, Position]":
        """Those worked out so far, by side."""
        return {}

    @cached_property
    def _by_hex(self) -> dict[Hex, list[Unit]]:
        found: dict[Hex, list[Unit]] = {}
        for unit in self.units.values():
            found.setdefault(unit.at.hex, []).append(unit)
        return found

    @cached_property
    def _forts_by_hex(self) -> dict[Hex | None, list[Fort]]:
        found: dict[Hex | None, list[Fort]] = {}
        for fort in self.forts.values():
            found.setdefault(fort.hex, []).append(fort)
        return found
