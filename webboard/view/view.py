"""A game as one role knows it: a position, and whose decision it is."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from webboard.board.hexes import Hex
from webboard.rules import steps
from webboard.rules.events import REFEREE, SPECTATOR
from webboard.rules.fire.chances import chances
from webboard.rules.knowledge import known_to
from webboard.rules.movement.party import may_move
from webboard.rules.orders import Fire
from webboard.rules.position import Position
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
        return [unit for unit in position.units_of(position.attacker) if may_move(position, unit)]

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
