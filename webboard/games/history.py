"""The records from a game's opening to its head, with the state and the logs that they add up to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from webboard.games import patches
from webboard.games.roles import BOTH
from webboard.games.store import Record
from webboard.rules.events import REFEREE, SPECTATOR, Event
from webboard.rules.scenario import Setting
from webboard.rules.state import State

SNAPSHOT_EVERY = 50  # records; those between hold only a patch


class History(NamedTuple):
    records: tuple[Record, ...]
    state: State
    logs: dict[str, list[Event]]  # of each side, a spectator and the referee

    @classmethod
    def of(cls, setting: Setting, records: Sequence[Record]) -> "History":
        since = max(index for index, record in enumerate(records) if record.snapshot)
        state = patches.restore(setting, (bytes(record.patch) for record in records[since:]))
        return cls(tuple(records), state, {knower: _known(records, knower, state) for knower in knowers(setting)})

    @property
    def head(self) -> Record:
        return self.records[-1]

    def then(self, record: Record, state: State) -> "History":
        records = (*self.records, record)
        if state.position.over:
            return History(records, state, {knower: _known(records, knower, state) for knower in self.logs})
        return History(records, state, {one: log + _known([record], one, state) for one, log in self.logs.items()})

    def last_order(self, role: str) -> int | None:
        """Where it stands among the records. What was done for the seat, or only said at the table, is no order."""
        given = (index for index, one in enumerate(self.records) if one.by == "player" and role in (one.side, BOTH))
        return max(given, default=None)

    def up_to(self, index: int) -> "History":
        return History.of(self.state.position.setting, self.records[:index])

    def told_since(self, number: int, knower: str) -> int:
        """How many entries of that log are of that record or a later one."""
        return len(_known([record for record in self.records if record.number >= number], knower, self.state))

    def moments(self, knower: str) -> list[int]:
        """The opening, and each record that added to that log. A secret act is none, and so leaves no gap."""
        told = (any(event.known_to(knower) for event in record.events) for record in self.records)
        return [index for index, news in enumerate(told) if news or not index]


def knowers(setting: Setting) -> tuple[str, ...]:
    return (*(side.id for side in setting.sides), SPECTATOR, REFEREE)


def _known(records: Iterable[Record], knower: str, state: State) -> list[Event]:
    """The end of the game lifts the fog from the log too."""
    hearer = REFEREE if state.position.over else knower
    return [event for record in records for event in record.events if event.known_to(hearer)]
