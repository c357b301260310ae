"""The whole truth of a game at one decision."""

from msgspec import Struct

from webboard.model import steps
from webboard.model.position import Position


class State(Struct, frozen=True):
    position: Position
    stack: tuple[steps.Step, ...]  # the last is next; empty once the game is over
    aliases: dict[str, int]  # how many each side has been given

    @property
    def decision(self) -> steps.Decision | None:
        top = self.stack[-1] if self.stack else None
        return top if isinstance(top, steps.BaseDecision) else None

    @property
    def decider(self) -> str | None:
        decision = self.decision
        return decision.side if decision else None
