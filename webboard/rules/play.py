"""The working copy that one order's rules share. It is thrown away if the order is refused."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from webboard.rules.dice import Dice
from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.position import OpenMove, Position, Trace
from webboard.rules.state import State
from webboard.rules.steps import Step
from webboard.rules.units import Unit, name_of
from webboard.words.say import Say, say


class Play:
    def __init__(self, state: State, dice: Dice) -> None:
        self.position: Position = state.position
        self.stack = list(state.stack)
        self.dice = dice
        self.events: list[Event] = []
        self.revealed = False
        self._aliases = state.aliases

    @property
    def state(self) -> State:
        return State(self.position, tuple(self.stack), self._aliases)

    @property
    def move(self) -> OpenMove:
        assert self.position.move is not None
        return self.position.move

    @property
    def trace(self) -> Trace:
        return self.position.traces[self.move.trace]

    def unit(self, id: str) -> Unit:
        return self.position.units[id]

    def then(self, *steps: Step) -> None:
        """Do these next, in this order."""
        self.stack += reversed(steps)

    def change(self, **fields: object) -> None:
        self.position = replace(self.position, **fields)

    def change_move(self, **fields: object) -> None:
        self.change(move=replace(self.move, **fields))

    def change_trace(self, **fields: object) -> None:
        self.change(traces=self.position.traces | {self.move.trace: replace(self.trace, **fields)})

    def put(self, *units: Unit) -> None:
        self.change(units=self.position.units | {unit.id: unit for unit in units})

    def new_alias(self, side: str) -> str:
        self._aliases = self._aliases | {side: self._aliases.get(side, 0) + 1}
        return f"{side}:{self._aliases[side]}"

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def tell_owner(self, unit: Unit, event: Event) -> None:
        """Told to all of a face-up unit, and to its owner alone of a concealed one."""
        self.tell(replace(event, only=unit.side) if unit.concealed else event)

    def tell_of(self, units: Sequence[Unit], event: Callable[[Say], Event], why: Say | None = None) -> None:
        """Tell an event that names these units. Where any is concealed, others get neither their name nor `why`."""
        full = event(name_of(units))
        full = replace(full, detail=why) if why else full
        if not any(unit.concealed for unit in units):
            self.tell(full)
            return
        self.tell(replace(full, only=units[0].side))
        # Others hear of the counters on the board: a hidden unit is none, and a "?" is one.
        face_up = [unit for unit in units if not unit.concealed]
        covered = any(unit.has(Mark.CONCEALED) for unit in units)
        if face_up or covered:
            name = name_of(face_up) if not covered else name_of(units) if face_up else say("unit.unknown")
            self.tell(replace(event(name), unless=units[0].side))

    def report(self, units: Sequence[Unit], key: str, rule: str, why: Say | None = None, **params: object) -> None:
        """The usual event: `key` says what these units, in their hex, have done."""
        self.tell_of(units, lambda unit: Event(say(key, unit=unit, hex=units[0].hex, **params), rule), why)

    def report_roll(
        self, units: Sequence[Unit], key: str, rule: str, dice: Sequence[int], why: Say | None = None, **params: object
    ) -> None:
        self.tell_of(
            units, lambda unit: Event(say(key, unit=unit, hex=units[0].hex, **params), rule, dice=tuple(dice)), why
        )

    def select(self, units: Sequence[Unit], count: int = 1) -> list[Unit]:
        """Random Selection (A.9): the highest dice, with all that tie. No die is rolled where there is no choice."""
        if len(units) <= count:
            return list(units)
        faces = [self.dice.die() for _ in units]
        for unit, face in zip(units, faces, strict=True):
            self.tell_owner(unit, Event(say("event.selection", unit=unit.name), "A.9", dice=(face,)))
        lowest_hit = sorted(faces)[-count]
        return [unit for unit, face in zip(units, faces, strict=True) if face >= lowest_hit]
