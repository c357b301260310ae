"""A game as one role knows it: a position, and whose decision it is."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from webboard.board.hexes import Hex
from webboard.rules import steps
from webboard.rules.events import REFEREE, SPECTATOR
from webboard.rules.fire.chances import chances
from webboard.rules.knowledge import known_to
from webboard.rules.movement.party import may_move
from webboard.rules.movement.plan import check_may_end
from webboard.rules.orders import END, NEXT, Fire, Word
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.state import State
from webboard.rules.units import Unit


class Asked(StrEnum):
    MOVE = "move"
    FIRE = "fire"
    RECONSIDER = "reconsider"
    JITTERER = "choose-jitterer"
    WAY_ROUND = "choose-way-round"
    WAIT = "wait"  # all that others learn of a decision is whose it is
    OVER = "over"


_ASKED = {
    steps.Phase: Asked.MOVE,
    steps.FireWindow: Asked.FIRE,
    steps.Reconsider: Asked.RECONSIDER,
    steps.ChooseJitterer: Asked.JITTERER,
    steps.ChooseWayRound: Asked.WAY_ROUND,
}


class View(Struct, frozen=True, dict=True):
    side: str | None  # whose secrets the position holds
    position: Position
    asked: Asked
    decider: str | None
    hexes: tuple[Hex, ...] = ()  # to choose between
    may_undo: bool = False

    @property
    def mine(self) -> bool:
        return self.asked not in (Asked.WAIT, Asked.OVER)

    @cached_property
    def movable(self) -> list[Unit]:
        position = self.position
        if self.asked is Asked.RECONSIDER:
            return list(position.movers)
        if self.asked is not Asked.MOVE:
            return []
        able = (unit for unit in position.units_of(position.attacker) if may_move(position, unit))
        return [unit for unit in able if self.may_end(staying=(unit.id,))]

    def may_end(self, staying: Sequence[str] = ()) -> bool:
        """Whether the open move may be left as it is. Infantry in bypass has to go on first."""
        try:
            check_may_end(self.position, staying)
        except Refusal:
            return False
        return True

    @property
    def endings(self) -> list[Word]:
        """Which of `end` and `next` would be accepted."""
        move = self.position.move
        if self.asked not in (Asked.MOVE, Asked.RECONSIDER):
            return []
        words = [END] if move and self.position.movers and self.may_end(staying=move.waiting) else []
        return [*words, NEXT] if self.asked is Asked.MOVE and self.may_end() else words

    @cached_property
    def shots(self) -> list[Fire]:
        return chances(self.position) if self.asked is Asked.FIRE else []


def view_of(state: State, role: str) -> View:
    side = None if role in (REFEREE, SPECTATOR) else role
    position = state.position if role == REFEREE else known_to(state.position, side)
    decision = state.decision
    if decision is None:
        return View(side, position, Asked.OVER, None)
    if role not in (state.decider, REFEREE):
        return View(side, position, Asked.WAIT, state.decider)
    hexes = decision.hexes if isinstance(decision, steps.ChooseJitterer | steps.ChooseWayRound) else ()
    return View(side, position, _ASKED[type(decision)], state.decider, hexes)
