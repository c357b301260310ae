"""Interruptions as data: what the game has still to do, kept as a stack inside the state.

Tags and fields are stored with games. A new field needs a default, and any other change a migration.
"""

from typing import Literal

from msgspec import Struct

from webboard.board.hexes import Hex
from webboard.rules.rolls import DR


class _Step(Struct, frozen=True, omit_defaults=True):
    pass


# Decisions: the game waits while one of these is on top.


class Phase(_Step, frozen=True, tag="phase"):
    """The ATTACKER moves a unit, or ends the phase."""


class FireWindow(_Step, frozen=True, tag="fire-window"):
    """The DEFENDER fires or passes. It opens whether or not anyone can shoot."""

    opening: bool = False  # as the phase starts, with no mover yet


class Reconsider(_Step, frozen=True, tag="reconsider"):
    """An alarmed mover goes on, changes its path or stops."""


class ChooseJitterer(_Step, frozen=True, tag="choose-jitterer"):
    hexes: tuple[Hex, ...]
    dice: DR


class ChooseWayRound(_Step, frozen=True, tag="choose-way-round"):
    """A straying vehicle could bypass an obstacle beside either of these hexes."""

    hexes: tuple[Hex, ...]


Decision = Phase | FireWindow | Reconsider | ChooseJitterer | ChooseWayRound


# The rest run by themselves.


class GoOn(_Step, frozen=True, tag="go-on"):
    """The mover takes the next leg of its path."""


class MovementDR(_Step, frozen=True, tag="movement-dr"):
    pass


class JitterFire(_Step, frozen=True, tag="jitter-fire"):
    dice: DR


class StrayOn(_Step, frozen=True, tag="stray-on"):
    pass


class ResidualAttack(_Step, frozen=True, tag="residual-attack"):
    pass


class AfterWindow(_Step, frozen=True, tag="after-window"):
    """Settles an expenditure once the DEFENDER has had its say."""

    ends_move: bool = False
    exhausted: tuple[str, ...] = ()  # by a Minimum Move


class Effect(_Step, frozen=True, tag="effect"):
    """A cell of the IFT falls on these units."""

    units: tuple[str, ...]
    result: str


class Check(_Step, frozen=True, tag="check"):
    unit: str
    kind: Literal["MC", "PTC", "LLMC", "LLTC", "FPF"]
    drm: int = 0
    helpers: tuple[str, ...] = ()  # the units among which a leader may help
    dice: DR | None = None  # FPF uses its attack's


class Leader(Struct, frozen=True):
    """A leader as he was before an attack."""

    id: str
    morale: int
    leadership: int
    broken: bool


class LeaderLoss(_Step, frozen=True, tag="leader-loss"):
    leaders: tuple[Leader, ...]
    units: tuple[str, ...]


class CheckVictory(_Step, frozen=True, tag="check-victory"):
    pass


Step = (
    Decision
    | GoOn
    | MovementDR
    | JitterFire
    | StrayOn
    | ResidualAttack
    | AfterWindow
    | Effect
    | Check
    | LeaderLoss
    | CheckVictory
)
