"""A seat's standing orders: what it wants to be asked, and what is to be done without asking. They are its secret."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from webboard.board import Hex
from webboard.model import Position, Unit

LONGEST_RANGE = 16


class Choice(StrEnum):
    ASK = "ask"  # when I can fire
    ALWAYS = "always"  # to bluff
    LET_PASS = "let-pass"  # this unit
    HOLD = "hold"  # fire, this phase
    CALL_HOLD = "call-hold"  # play stops in this window, or else the next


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
    stops_for_hidden: bool = False  # play then stops for it, which gives them away
    for_starshells: bool = False  # in every window, and not just the one that opens the phase
    away_passes: bool = False  # a window is passed, not kept waiting, while the seat is not connected
    auto_pass: bool = True  # a phase with nothing to decide
    stop_at_rally: bool = False  # for its chores
    warns: bool = True  # before a phase is ended with units that could still act
    passing: tuple[int, str, int] | None = None  # the turn, ATTACKER and trace of the move let pass
    holding: tuple[int, str] | None = None  # the turn and ATTACKER of the phase
    skipping: tuple[int, str] | None = None  # likewise
    posts: dict[str, Post] = {}  # by unit
    calls_a_hold: bool = False
    passed: bool = False  # this window, whose time is not yet up
    drops_the_clock: bool = False  # for the windows that it lets pass, or holds its fire in

    def choice(self, position: Position) -> Choice:
        if self.calls_a_hold:
            return Choice.CALL_HOLD
        if self.holding == position.player_turn:
            return Choice.HOLD
        if position.move and position.move.units and self.passing == _open_move(position):
            return Choice.LET_PASS
        return Choice.ALWAYS if self.always else Choice.ASK

    def chosen(self, choice: Choice, position: Position, drops_the_clock: bool = False) -> "Standing":
        fresh = replace(self.lapsed(), skipping=self.skipping, drops_the_clock=drops_the_clock)
        if choice is Choice.CALL_HOLD:
            return replace(fresh, calls_a_hold=True)
        if choice is Choice.HOLD:
            return replace(fresh, holding=position.player_turn)
        if choice is Choice.LET_PASS:
            return replace(fresh, passing=_open_move(position))
        return replace(fresh, always=choice is Choice.ALWAYS)

    def after_an_order(self, window_closed: bool) -> "Standing":
        return replace(self, passed=False, calls_a_hold=self.calls_a_hold and not window_closed)

    def lapsed(self) -> "Standing":
        """With only its lasting orders."""
        return replace(self, passing=None, holding=None, skipping=None, calls_a_hold=False, passed=False)

    def post(self, unit: Unit) -> Post:
        return self.posts.get(unit.id, Post())

    def posted(self, units: Iterable[Unit], post: Post) -> "Standing":
        posts = self.posts | {unit.id: post for unit in units}
        return replace(self, posts={id: one for id, one in posts.items() if one.duty != "ask"})


def _open_move(position: Position) -> tuple[int, str, int] | None:
    """A trace's number alone comes round again in later turns."""
    return (*position.player_turn, position.move.trace) if position.move else None
