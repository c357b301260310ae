"""One live game. Its lock is held over the check, the commit and the push, so every role hears of orders in turn."""

import threading

from msgspec.structs import replace

from webboard.games import recording, script
from webboard.games.audience import Audience, Listener, log, tell
from webboard.games.beat import BEAT, Beat
from webboard.games.chat import Chat, check_seated
from webboard.games.history import BOTH, History
from webboard.games.seating import seating
from webboard.games.standing import Standing
from webboard.games.store import Heading, Seat, Store, Stored, StoreError
from webboard.rules.events import SPECTATOR, Event
from webboard.rules.notation import read_order
from webboard.rules.orders import NEXT, UNDO, Talk
from webboard.rules.reasons import Refusal

__all__ = ["BEAT", "BOTH", "Game"]

_RETRY_AFTER = 2.0


class Game:
    def __init__(self, id: str, store: Store, stored: Stored, beat: tuple[float, float]) -> None:
        self.id = id
        self.scenario, self._seed, self.heading = stored
        self.lock = threading.RLock()
        self._store = store
        self._beat = Beat(beat, self.lock, self._on_beat)
        self._audience = Audience()
        self.chat = Chat(id, store, self._audience)
        self._history = History.of(self.scenario.setting, store.line(id, self.heading.head), self.heading.seats)
        self.views, self._due = seating(self.scenario, self._history, self.heading, self.is_connected)
        with self.lock:
            self._keep_the_beat()

    @property
    def solo(self) -> bool:
        return BOTH in self.heading.seats

    @property
    def logs(self) -> dict[str, list[Event]]:
        return self._history.logs

    def seq(self, role: str) -> int:
        return self.heading.seats[role].seq

    def standing(self, role: str) -> Standing:
        return self.heading.seats[role].standing

    def hint(self, role: str) -> script.Hint | None:
        example, cue = self.scenario.script, self._history.head.cue
        return script.hint(example, cue, self.views[role]) if example and self.heading.scripted else None

    def missed(self, role: str) -> int:
        """How many entries have been added to its log since the seat was last connected."""
        seen = self.heading.seats[role].seen
        return 0 if seen is None else self._history.told_since(seen, role)

    def is_connected(self, role: str) -> bool:
        return self._audience.has(role)

    def is_taken(self, role: str) -> bool:
        return self.is_connected(role) or self._store.is_taken(self.id, role)

    def listen(self, listener: Listener) -> None:
        with self.lock:
            if listener not in self._audience.listeners:
                self._audience.listeners.append(listener)
                tell(listener.game_changed)
                tell(self._note_presence, listener.role)
                self._audience.tell_of_the_seats(but=listener)

    def leave(self, listener: Listener) -> None:
        with self.lock:
            if listener in self._audience.listeners:
                self._audience.listeners.remove(listener)
                tell(self._note_presence, listener.role)
                self._audience.tell_of_the_seats()

    def give(self, role: str, id: str, seq: int, text: str) -> None:
        """Plays and stores one order, or refuses it and changes nothing."""
        with self.lock:
            check_seated(role)
            if self._store.was_accepted(self.id, role, id):
                return
            order, view = read_order(text), self.views[role]
            if seq != self.seq(role):
                raise Refusal("", "refusal.stale")
            if order == UNDO:
                done = self._recorder.undo(role, view)
            elif isinstance(order, Talk):
                done = self._recorder.talk(role, view.side or role, order)
            else:
                done = self._recorder.play((view.decider or role) if role == BOTH else role, order, "player")
            self._commit(*done, accepted=(role, id))

    def set_standing(self, role: str, standing: Standing) -> None:
        with self.lock:
            check_seated(role)
            seats = self.heading.seats | {role: replace(self.heading.seats[role], standing=standing)}
            self._commit(self._history, replace(self.heading, seats=seats))
            self._audience.tell_of_the_seats(only=role)

    def free_the_dice(self) -> None:
        """Leaves a worked example's dice for good."""
        with self.lock:
            self._commit(self._history, replace(self.heading, scripted=False))
            self._audience.tell_of_the_seats()

    def take_the_beat(self) -> None:
        """Gives the order that is due for a seat that is not being asked, if any."""
        with self.lock:
            if self._due and (side := self._history.state.decider):
                self._commit(*self._recorder.play(side, self._due, "deputy"))

    def close(self) -> None:
        with self.lock:
            self._beat.stop()
            self._audience.listeners.clear()

    @property
    def _recorder(self) -> recording.Recorder:
        return recording.Recorder(self.scenario, self._seed, self._history, self.heading)

    def _commit(self, history: History, heading: Heading, accepted: tuple[str, str] | None = None) -> None:
        """Stores first. A role's `seq` moves only if it has something new to know, so a secret leaves no gap."""
        views, due = seating(self.scenario, history, heading, self.is_connected)
        sender = accepted[0] if accepted else None
        told = {role for role in views if (views[role], history.logs[role]) != (self.views[role], self.logs[role])}
        told |= {sender} if sender else set()
        seats = {role: self._updated(role, seat, role in told, heading) for role, seat in heading.seats.items()}
        heading = replace(heading, seats=seats)
        self._store.commit(self.id, heading, history.head if heading.records > self.heading.records else None, accepted)
        if history is not self._history:
            self._beat.stop()
        self._history, self.heading, self.views, self._due = history, heading, views, due
        self._keep_the_beat()
        self._audience.tell_of_the_game(told, sender)

    def _updated(self, role: str, seat: Seat, told: bool, heading: Heading) -> Seat:
        watching = role != SPECTATOR and self.is_connected(role)
        return replace(seat, seq=seat.seq + told, seen=heading.records if watching else seat.seen)

    def _note_presence(self, role: str) -> None:
        """A seat that has come has caught up, and what is done for it may depend on whether it is there."""
        seat = self.heading.seats[role]
        if role != SPECTATOR and (seat.seen != self.heading.records or seat.standing.away_passes):
            self._commit(self._history, self.heading)

    def _keep_the_beat(self) -> None:
        if self._due:
            self._beat.keep(short=self._due == NEXT)
        else:
            self._beat.stop()

    def _on_beat(self) -> None:
        try:
            self.take_the_beat()
        except StoreError:
            log.exception("A standing order of game %s could not be stored", self.id)
            self._beat.start(_RETRY_AFTER)
