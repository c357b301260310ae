"""The DEFENDER's standing order: when a fire window is worth asking about."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from webboard.rules.marks import Mark
from webboard.rules.position import Position
from webboard.view.view import View


class Choice(StrEnum):
    ASK = "ask"  # when I can fire
    ALWAYS = "always"  # to bluff
    LET_PASS = "let-pass"  # this unit
    HOLD = "hold"  # this phase


class Standing(Struct, frozen=True, omit_defaults=True):
    """Letting a unit pass and holding fire lapse by themselves, back to the lasting order."""

    always: bool = False
    for_hidden: bool = True  # whether a shot that only hidden units have is asked about
    passing: tuple[int, str, int] | None = None  # the turn, ATTACKER and trace of the move let pass
    holding: tuple[int, str] | None = None  # the turn and ATTACKER of the phase

    def choice(self, position: Position) -> Choice:
        if self.holding == (position.turn, position.attacker):
            return Choice.HOLD
        if position.move and position.move.units and self.passing == _open_move(position):
            return Choice.LET_PASS
        return Choice.ALWAYS if self.always else Choice.ASK

    def chosen(self, choice: Choice, position: Position) -> "Standing":
        if choice is Choice.HOLD:
            return replace(self, holding=(position.turn, position.attacker), passing=None)
        if choice is Choice.LET_PASS:
            return replace(self, holding=None, passing=_open_move(position))
        return Standing(choice is Choice.ALWAYS, self.for_hidden)

    def asks(self, window: View) -> bool:
        """Whether the DEFENDER decides this window; otherwise it is passed after a beat."""
        choice = self.choice(window.position)
        if choice is not Choice.ASK:
            return choice is Choice.ALWAYS
        firers = (unit for shot in window.shots for unit in window.position.present(shot.units))
        return any(self.for_hidden or not unit.has(Mark.HIDDEN) for unit in firers)


def _open_move(position: Position) -> tuple[int, str, int] | None:
    """A trace's number alone comes round again in later turns."""
    return (position.turn, position.attacker, position.move.trace) if position.move else None
