"""The records from a game's opening to its head, with the state and the logs that they add up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webboard.games import patches
from webboard.games.store import Record
from webboard.rules.events import REFEREE, Event
from webboard.rules.scenario import Setting
from webboard.rules.state import State

BOTH = "both"  # the role of someone who plays both sides in one browser


class History(NamedTuple):
    records: tuple[Record, ...]
    state: State
    logs: dict[str, list[Event]]  # by role

    @classmethod
    def of(cls, setting: Setting, records: Sequence[Record], roles: Iterable[str]) -> "History":
        since = max(index for index, record in enumerate(records) if record.snapshot)
        state = patches.restore(setting, (bytes(record.patch) for record in records[since:]))
        return cls(tuple(records), state, {role: _known(records, role, state) for role in roles})

    @property
    def head(self) -> Record:
        return self.records[-1]

    def then(self, record: Record, state: State) -> "History":
        records = (*self.records, record)
        if state.position.over:
            return History(records, state, {role: _known(records, role, state) for role in self.logs})
        return History(records, state, {role: log + _known([record], role, state) for role, log in self.logs.items()})

    def last_order(self, role: str) -> int | None:
        """Where it stands among the records. What was done for the seat, or only said at the table, is no order."""
        given = (index for index, one in enumerate(self.records) if one.by == "player" and role in (one.side, BOTH))
        return max(given, default=None)

    def up_to(self, index: int) -> "History":
        return History.of(self.state.position.setting, self.records[:index], self.logs)

    def told_since(self, number: int, role: str) -> int:
        """How many entries of the role's log are of that record or a later one."""
        return len(_known([record for record in self.records if record.number >= number], role, self.state))


def _known(records: Iterable[Record], role: str, state: State) -> list[Event]:
    """The end of the game lifts the fog from the log too."""
    hearer = REFEREE if role == BOTH or state.position.over else role
    return [event for record in records for event in record.events if event.known_to(hearer)]
