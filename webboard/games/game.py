"""One live game. Its lock is held over the check, the commit and the push, so every role hears of orders in turn."""

import logging
import random
import threading
from collections.abc import Callable, Sequence
from typing import Protocol

import msgspec
from msgspec.structs import replace

from webboard.games import patches, script
from webboard.games.standing import Standing
from webboard.games.store import Heading, Record, Store, Stored, StoreError
from webboard.rules import engine, steps
from webboard.rules.dice import Dice
from webboard.rules.events import REFEREE, SPECTATOR, Event
from webboard.rules.notation import read_order
from webboard.rules.orders import PASS, UNDO, Order
from webboard.rules.reasons import Refusal
from webboard.rules.state import State
from webboard.view.view import Asked, View, view_of

BOTH = "both"  # the role of someone who plays both sides in one browser
BEAT = (0.28, 0.38)  # seconds before a standing order passes a window
_SNAPSHOT_EVERY = 50
_RETRY_AFTER = 2.0

log = logging.getLogger(__name__)


class Listener(Protocol):
    role: str

    def game_changed(self) -> None:
        """Its role has something new to know."""

    def seat_changed(self) -> None:
        """Someone has come or gone, or a setting has changed."""


class Game:
    def __init__(self, id: str, store: Store, stored: Stored, beat: tuple[float, float]) -> None:
        self.id = id
        self.scenario, self._seed, self.heading = stored
        self.lock = threading.RLock()
        self._store = store
        self._beat = beat
        self._timer: threading.Timer | None = None
        self._jitter = random.Random()  # a beat's length has nothing to do with the dice
        self._listeners: list[Listener] = []
        self._state, self._head, self.logs = self._read(self.heading.head)
        self.views = self._views(self._state, self._head, self.heading)
        self._keep_the_beat()

    @property
    def solo(self) -> bool:
        return BOTH in self.heading.seats

    def seq(self, role: str) -> int:
        return self.heading.seats[role].seq

    def standing(self, role: str) -> Standing:
        return self.heading.seats[role].standing

    def hint(self, role: str) -> script.Hint | None:
        example = self.scenario.script
        return script.hint(example, self._head.cue, self.views[role]) if example and self.heading.scripted else None

    def is_connected(self, role: str) -> bool:
        return any(listener.role == role for listener in self._listeners)

    def is_taken(self, role: str) -> bool:
        return self.is_connected(role) or self._store.is_taken(self.id, role)

    def listen(self, listener: Listener) -> None:
        with self.lock:
            if listener not in self._listeners:
                self._listeners.append(listener)
                self._tell(listener.game_changed)
                self._tell_seats(but=listener)

    def leave(self, listener: Listener) -> None:
        with self.lock:
            if listener in self._listeners:
                self._listeners.remove(listener)
                self._tell_seats()

    def give(self, role: str, id: str, seq: int, text: str) -> None:
        """Plays and stores one order, or refuses it and changes nothing."""
        with self.lock:
            if role == SPECTATOR:
                raise Refusal("", "refusal.watching")
            if self._store.was_accepted(self.id, role, id):
                return
            order = read_order(text)
            if seq != self.seq(role):
                raise Refusal("", "refusal.stale")
            if order == UNDO:
                self._undo(role, id)
            else:
                self._play(self._state.decider or role if role == BOTH else role, order, (role, id))

    def set_standing(self, role: str, standing: Standing) -> None:
        with self.lock:
            seats = self.heading.seats | {role: replace(self.heading.seats[role], standing=standing)}
            self._commit(self._state, self._head, replace(self.heading, seats=seats), self.logs)
            self._tell_seats(only=role)

    def free_the_dice(self) -> None:
        """Leaves a worked example's dice for good."""
        with self.lock:
            self._commit(self._state, self._head, replace(self.heading, scripted=False), self.logs)
            self._tell_seats()

    def pass_unasked_window(self) -> None:
        """Carries out the DEFENDER's standing order, as an ordinary `pass`."""
        with self.lock:
            if self._is_unasked():
                self._play(self._state.position.defender, PASS, None)

    def close(self) -> None:
        with self.lock:
            self._stop_the_beat()
            self._listeners.clear()

    def _play(self, side: str, order: Order, accepted: tuple[str, str] | None) -> None:
        heading, example = self.heading, self.scenario.script
        set_dice = example.dice[heading.dice_drawn :] if example and heading.scripted else ()
        dice = Dice(self._seed, heading.dice_drawn, set_dice)
        state, events, revealed = engine.give(self._state, side, order, dice)
        # Every fire window counts as the opponent's decision, or undo would be free scouting.
        undoable = (
            not (dice.drawn or revealed or isinstance(state.decision, steps.FireWindow)) and state.decider == side
        )
        snapshot = heading.records % _SNAPSHOT_EVERY == 0
        record = Record(
            number=heading.records,
            parent=heading.head,
            patch=msgspec.Raw(patches.patch(None if snapshot else self._state, state)),
            events=_labelled(events, len(set_dice)),
            snapshot=snapshot,
            side=side,
            order=str(order),
            dice=tuple(dice.drawn),
            undoable=undoable,
            cue=script.next_cue(example, self._head.cue, order, state.position),
        )
        heading = replace(heading, head=record.number, records=record.number + 1, dice_drawn=dice.count)
        logs = {role: known + _known(record.events, role) for role, known in self.logs.items()}
        self._commit(state, record, heading, logs, record, accepted)

    def _undo(self, role: str, id: str) -> None:
        if not self.views[role].may_undo or self._head.parent is None:
            raise Refusal("", "refusal.no-undo")
        state, head, logs = self._read(self._head.parent)
        self._commit(state, head, replace(self.heading, head=head.number), logs, accepted=(role, id))

    def _commit(
        self,
        state: State,
        head: Record,
        heading: Heading,
        logs: dict[str, list[Event]],
        record: Record | None = None,
        accepted: tuple[str, str] | None = None,
    ) -> None:
        """Stores first. A role's `seq` moves only if it has something new to know, so a secret leaves no gap."""
        views = self._views(state, head, heading)
        told = {role for role in views if views[role] != self.views[role] or len(logs[role]) != len(self.logs[role])}
        told |= {accepted[0]} if accepted else set()
        seats = {role: replace(seat, seq=seat.seq + (role in told)) for role, seat in heading.seats.items()}
        heading = replace(heading, seats=seats)
        self._store.commit(self.id, heading, record, accepted)
        moved_on = head is not self._head
        self._state, self._head, self.heading, self.logs, self.views = state, head, heading, logs, views
        if moved_on:
            self._stop_the_beat()
        self._keep_the_beat()
        # The sender is told last: it is the others who are waiting.
        for listener in sorted(self._listeners, key=lambda listener: bool(accepted and listener.role == accepted[0])):
            if listener.role in told:
                self._tell(listener.game_changed)

    def _read(self, head: int) -> tuple[State, Record, dict[str, list[Event]]]:
        line = self._store.line(self.id, head)
        since = max(index for index, record in enumerate(line) if record.snapshot)
        state = patches.restore(self.scenario.setting, (bytes(record.patch) for record in line[since:]))
        events = [event for record in line for event in record.events]
        return state, line[-1], {role: _known(events, role) for role in self.heading.seats}

    def _views(self, state: State, head: Record, heading: Heading) -> dict[str, View]:
        views = {}
        for role, seat in heading.seats.items():
            view = view_of(state, (state.decider or state.position.attacker) if role == BOTH else role)
            if view.asked is Asked.FIRE and not seat.standing.asks(view):
                view = view_of(state, state.position.attacker) if role == BOTH else replace(view, asked=Asked.WAIT)
            elif head.undoable and view.side == head.side:
                view = replace(view, may_undo=True)
            views[role] = view
        return views

    def _is_unasked(self) -> bool:
        role = BOTH if self.solo else self._state.position.defender
        return isinstance(self._state.decision, steps.FireWindow) and self.views[role].asked is not Asked.FIRE

    def _keep_the_beat(self, delay: float | None = None) -> None:
        if not self._is_unasked():
            self._stop_the_beat()
        elif self._timer is None:
            self._timer = threading.Timer(delay or self._jitter.uniform(*self._beat), self._on_beat)
            self._timer.daemon = True
            self._timer.start()

    def _on_beat(self) -> None:
        with self.lock:
            if self._timer is not threading.current_thread():
                return  # overtaken while it waited for the lock
            self._timer = None
            try:
                self.pass_unasked_window()
            except StoreError:
                log.exception("A window of game %s could not be passed", self.id)
                self._keep_the_beat(_RETRY_AFTER)

    def _stop_the_beat(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _tell_seats(self, but: Listener | None = None, only: str | None = None) -> None:
        for listener in self._listeners:
            if listener is not but and only in (None, listener.role):
                self._tell(listener.seat_changed)

    def _tell(self, news: Callable[[], None]) -> None:
        """The change is already stored, so one listener's fault must not keep it from the rest."""
        try:
            news()
        except Exception:
            log.exception("A listener to game %s could not be told of a change", self.id)


def _known(events: Sequence[Event], role: str) -> list[Event]:
    return [event for event in events if event.known_to(REFEREE if role == BOTH else role)]


def _labelled(events: tuple[Event, ...], set_dice: int) -> tuple[Event, ...]:
    """Marks the rolls that came from a worked example's dice."""
    return tuple(replace(event, scripted=True) if event.dice and set_dice else event for event in events)
