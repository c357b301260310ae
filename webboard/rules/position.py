"""What lies on the table. Every calculation reads a position: the true one, or the one that a role knows."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from msgspec import Struct

from webboard.board.board import Board
from webboard.board.hexes import Hex, Location
from webboard.rules.orders import Leg
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Setting
from webboard.rules.units import Bypass, Unit
from webboard.words.say import Say, say


class Wreck(Struct, frozen=True, omit_defaults=True):
    hex: Hex
    burning: bool = False
    bypass: Bypass | None = None


class Residual(Struct, frozen=True):
    at: Location
    fp: int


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


class Volley(Struct, frozen=True, omit_defaults=True):
    """A shot already taken at the mover in its present Location."""

    origin: Location
    units: tuple[str, ...]
    panzerfaust: bool = False


class OpenMove(Struct, frozen=True, omit_defaults=True):
    """The one move that may still go on (A4.2)."""

    units: tuple[str, ...]
    trace: int
    waiting: tuple[str, ...] = ()  # split off from the stack, and still free to move
    path: tuple[Leg, ...] = ()  # what is left of its order
    straying: int | None = None  # the direction
    spent_here: float = 0
    volleys: tuple[Volley, ...] = ()
    residual_met: tuple[int, int] | None = None  # the FP and DRM of Residual FP's last attack here
    alarm: Literal["shot", "enemy"] | None = None  # what its last expenditure brought: fire, or a newly seen enemy

    @property
    def stack(self) -> tuple[str, ...]:
        return (*self.units, *self.waiting)


class Position(Struct, frozen=True, dict=True):
    setting: Setting
    attacker: str
    nvr: int
    turn: int = 1
    phase: str = "movement"
    units: dict[str, Unit] = {}
    fallen: dict[str, Unit] = {}
    jitter: bool = False  # an attack has left a gunflash (E1.55)
    starshells: tuple[Hex, ...] = ()
    wrecks: tuple[Wreck, ...] = ()
    lit: frozenset[Hex] = frozenset()
    gunflashes: frozenset[Location] = frozenset()
    residual: tuple[Residual, ...] = ()
    panzerfausts: dict[str, int] = {}  # shots left, by side
    move: OpenMove | None = None
    traces: dict[int, Trace] = {}
    over: bool = False
    winner: str | None = None

    @property
    def board(self) -> Board:
        return self.setting.board

    @property
    def defender(self) -> str:
        return self.setting.enemy_of(self.attacker)

    @property
    def movers(self) -> tuple[Unit, ...]:
        return self.present(self.move.units) if self.move else ()

    @property
    def verdict(self) -> Say | None:
        """Why the winner has won."""
        victory = self.setting.victory
        if victory is None or self.winner is None:
            return None
        hexes = ", ".join(map(str, victory.reach))
        return say("why.reached" if self.winner == victory.side else "why.not-reached", hexes=hexes)

    def present(self, ids: Iterable[str]) -> tuple[Unit, ...]:
        """Those of the units that have not been eliminated."""
        return tuple(self.units[id] for id in ids if id in self.units)

    def units_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side]

    def enemies_of(self, side: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side != side]

    def units_in(self, hex: Hex) -> tuple[Unit, ...]:
        return self._by_hex.get(hex, ())

    def company(self, unit: Unit) -> list[Unit]:
        """The units of its side in its Location, itself included."""
        return [other for other in self.units_in(unit.hex) if other.side == unit.side and other.at == unit.at]

    def wrecks_in(self, hex: Hex) -> list[Wreck]:
        return [wreck for wreck in self.wrecks if wreck.hex == hex]

    def burns(self, hex: Hex) -> bool:
        return hex in self.blazes

    @cached_property
    def blazes(self) -> frozenset[Hex]:
        return frozenset(wreck.hex for wreck in self.wrecks if wreck.burning)

    @cached_property
    def hulks(self) -> frozenset[Hex]:
        """Where a cold wreck stands, or an AFV in plain view that has not moved (D9.3-.4)."""
        standing = (unit for unit in self.units.values() if unit.is_afv and not (unit.concealed or unit.moving_target))
        return frozenset((*(wreck.hex for wreck in self.wrecks if not wreck.burning), *(unit.hex for unit in standing)))

    def residual_in(self, location: Location) -> int:
        return next((residual.fp for residual in self.residual if residual.at == location), 0)

    def named(self, side: str, names: Iterable[str]) -> tuple[Unit, ...]:
        """A side's own units, by ids in any case. An enemy's id is refused like one that nobody has."""
        own = {unit.id.casefold(): unit for unit in self.units_of(side)}
        for name in names:
            if name.casefold() not in own:
                raise Refusal("A4.1", "refusal.no-unit", id=name[:30])
        return tuple(own[key] for key in dict.fromkeys(name.casefold() for name in names))

    def on_map(self, hex: Hex) -> Hex:
        if hex not in self.board:
            raise Refusal("A2.6", "refusal.off-map", hex=hex)
        return hex

    @cached_property
    def _by_hex(self) -> dict[Hex, tuple[Unit, ...]]:
        found: defaultdict[Hex, tuple[Unit, ...]] = defaultdict(tuple)
        for unit in self.units.values():
            found[unit.hex] += (unit,)
        return dict(found)
