"""A seat's standing orders: what it wants to be asked, and what is to be done without asking. They are its secret."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.rules.position import Position
from webboard.rules.units import Unit

LONGEST_RANGE = 16


class Choice(StrEnum):
    ASK = "ask"  # when I can fire
    ALWAYS = "always"  # to bluff
    LET_PASS = "let-pass"  # this unit
    HOLD = "hold"  # this phase


class Post(Struct, frozen=True, omit_defaults=True):
    """One unit's order for the enemy's Movement Phases."""

    duty: Literal["ask", "hold", "fire"] = "ask"
    range: Annotated[int, Meta(ge=0, le=LONGEST_RANGE)] = 0  # it fires at the first mover within this
    hexes: tuple[Hex, ...] = ()  # or in one of these

    def covers(self, unit: Unit, hex: Hex) -> bool:
        return self.duty == "fire" and (hex in self.hexes or unit.hex.range_to(hex) <= self.range)


class Standing(Struct, frozen=True, omit_defaults=True):
    """Letting a unit pass, holding fire and skipping a turn lapse by themselves."""

    always: bool = False
    for_hidden: bool = True  # whether what only hidden units could do is asked about
    for_starshells: bool = False  # in every window, and not just the one that opens the phase
    away_passes: bool = False  # a window is passed, not kept waiting, while the seat is not connected
    auto_pass: bool = True  # a phase with nothing to decide
    stop_at_rally: bool = False  # for its chores
    warns: bool = True  # before a phase is ended with units that could still act
    passing: tuple[int, str, int] | None = None  # the turn, ATTACKER and trace of the move let pass
    holding: tuple[int, str] | None = None  # the turn and ATTACKER of the phase
    skipping: tuple[int, str] | None = None  # likewise
    posts: dict[str, Post] = {}  # by unit

    def choice(self, position: Position) -> Choice:
        if self.holding == position.player_turn:
            return Choice.HOLD
        if position.move and position.move.units and self.passing == _open_move(position):
            return Choice.LET_PASS
        return Choice.ALWAYS if self.always else Choice.ASK

    def chosen(self, choice: Choice, position: Position) -> "Standing":
        if choice is Choice.HOLD:
            return replace(self, holding=position.player_turn, passing=None)
        if choice is Choice.LET_PASS:
            return replace(self, holding=None, passing=_open_move(position))
        return replace(self, always=choice is Choice.ALWAYS, holding=None, passing=None)

    def lapsed(self) -> "Standing":
        """With only its lasting orders."""
        return replace(self, passing=None, holding=None, skipping=None)

    def post(self, unit: Unit) -> Post:
        return self.posts.get(unit.id, Post())

    def posted(self, units: Iterable[Unit], post: Post) -> "Standing":
        posts = self.posts | {unit.id: post for unit in units}
        return replace(self, posts={id: one for id, one in posts.items() if one.duty != "ask"})


def _open_move(position: Position) -> tuple[int, str, int] | None:
    """A trace's number alone comes round again in later turns."""
    return (*position.player_turn, position.move.trace) if position.move else None
