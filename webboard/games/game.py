"""One live game. Its lock is held over the check, the commit and the push, so every role hears of orders in turn."""

import threading
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from webboard.games import script
from webboard.games.audience import Audience, Listener, log, tell
from webboard.games.beat import PACES, Beat, beats
from webboard.games.chat import Chat
from webboard.games.database import StoreError
from webboard.games.heading import Heading, Pace, Seat
from webboard.games.history import History
from webboard.games.lessons import stepping
from webboard.games.opponent import Opponent
from webboard.games.recording import Done, Recorder
from webboard.games.roles import BOTH, CLASS, WATCHERS, check_instructor, check_seated
from webboard.games.seating import seating
from webboard.games.seeds import Seeds
from webboard.games.standing import Standing
from webboard.games.store import Store, Stored, reading
from webboard.games.thinkers import Thinkers
from webboard.rules.events import SPECTATOR, Event
from webboard.rules.notation import read_line, read_order
from webboard.rules.orders import PASS, UNDO, QueueDice, Talk
from webboard.rules.reasons import Refusal

MOST_QUEUED = 60  # dice
_RETRY_AFTER = 2.0
_STILL_THINKING = 0.02  # seconds until the next look


class Spotlight(NamedTuple):
    """What the instructor has selected, for the class to follow. It is not stored."""

    units: tuple[str, ...] = ()
    strays: bool = False  # their six lines


class Game:
    def __init__(self, id: str, store: Store, stored: Stored, beat: tuple[float, float], thinkers: Thinkers) -> None:
        self.id = id
        self.scenario, seeds, self.heading = stored
        self.seeds = Seeds(id, store, seeds)
        self.lock = threading.RLock()
        self._store = store
        self._beat = Beat(beat, self.lock, self._on_beat)
        self.audience = Audience()
        self.chat = Chat(id, store, self.audience)
        self.opponent = Opponent(id, thinkers, self.scenario.setting, self.seeds)
        self.spotlight = Spotlight()
        self.history = self.line(self.heading.head)
        self.views, self._due = seating(self.scenario, self.history, self.heading, self.is_connected)
        self.logs = _logs(self.history, self.heading)
        with self.lock:
            self._keep_the_beat()

    @property
    def solo(self) -> bool:
        return BOTH in self.heading.seats

    @property
    def against_a_bot(self) -> bool:
        return any(seat.bot for seat in self.heading.seats.values())

    @property
    def awaiting_dice(self) -> set[str]:
        return _awaiting_dice(self.history, self.heading)

    @property
    def recorder(self) -> Recorder:
        tip = self.heading.tip
        ahead = () if tip is None else self._store.line(self.id, tip)[len(self.history.records) :]
        return Recorder(self.scenario, self.seeds.for_die(self.heading.dice_drawn), self.history, self.heading, ahead)

    def line(self, head: int) -> History:
        fetch = partial(self._store.numbered, self.id)
        with reading():
            return History.of(self.scenario.setting, self._store.line(self.id, head), fetch)

    def seq(self, role: str) -> int:
        return self.heading.seats[role].seq

    def standing(self, role: str) -> Standing:
        return self.heading.seats[role].standing

    def hint(self, role: str) -> script.Hint | None:
        example, cue = self.scenario.script, self.history.head.cue
        return script.hint(example, cue, self.views[role]) if example and self.heading.scripted else None

    def missed(self, role: str) -> int:
        """How many entries have been added to its log since the seat was last connected."""
        seen = self.heading.seats[role].seen
        return 0 if seen is None or self.heading.paused else self.history.told_since(seen, self.heading.knower(role))

    def is_connected(self, role: str) -> bool:
        return self.audience.has(role)

    def is_taken(self, role: str) -> bool:
        return self.is_connected(role) or self._store.is_taken(self.id, role)

    def listen(self, listener: Listener) -> None:
        with self.lock:
            if listener not in self.audience.listeners:
                self.audience.listeners += (listener,)
                tell(listener.game_changed)
                self._note_presence(listener)

    def leave(self, listener: Listener) -> None:
        with self.lock:
            if listener in self.audience.listeners:
                self.audience.listeners = tuple(one for one in self.audience.listeners if one is not listener)
                self._note_presence(listener)

    def give(self, role: str, id: str, seq: int, text: str) -> None:
        """Plays and stores one order, or refuses it and changes nothing."""
        with self.lock:
            check_seated(role)
            if self._store.was_accepted(self.id, role, id):
                return
            board = self.scenario.setting.board
            dice = read_line(text, board) if role == BOTH and "\n" not in text else None
            order = dice if isinstance(dice, QueueDice) else read_order(text, board)
            view = self.views[role]
            if seq != self.seq(role):
                raise Refusal("", "refusal.stale")
            if self.heading.lesson:
                check_instructor(role)
                done = stepping.answered_by(order, view, self.heading, self.line)
            elif isinstance(order, QueueDice):
                done = self._with_dice(order.faces)
            elif self.heading.held:
                raise Refusal("", "refusal.dice-first")
            elif order == UNDO:
                done = self.recorder.undo(role, view)
            elif isinstance(order, Talk):
                done = self.recorder.talk(role, view.side or role, order)
            else:
                done = self.recorder.play((view.decider or role) if role == BOTH else role, order, "player")
            self.commit(*done, accepted=(role, id))

    def set_standing(self, role: str, standing: Standing) -> None:
        with self.lock:
            check_seated(role)
            seats = self.heading.seats | {role: replace(self.heading.seats[role], standing=standing)}
            self.commit(self.history, replace(self.heading, seats=seats))
            self.audience.tell_of_the_seats([role])

    def consent(self, role: str, given: bool) -> None:
        """To the whole game being saved as a file."""
        with self.lock:
            check_seated(role)
            seat = replace(self.heading.seats[role], consents=self.seq(SPECTATOR) if given else None)
            self.change(seats=self.heading.seats | {role: seat})

    def set_pace(self, role: str, pace: Pace) -> None:
        with self.lock:
            check_seated(role)
            if not self.against_a_bot:
                raise Refusal("", "refusal.no-bot")
            self.change(pace=pace)

    def free_the_dice(self) -> None:
        """Leaves a worked example's dice for good."""
        with self.lock:
            self.change(scripted=False)

    def reseal(self) -> None:
        """Gives the dice to come a new seed, if the last is no secret any more."""
        with self.lock:
            goes_on = not (self.history.state.position.over or self.heading.replay)
            if goes_on and self.seeds.renew(self.heading.dice_drawn):
                self.audience.tell_of_the_seats(self.heading.seats)

    def point_out(self, spotlight: Spotlight) -> None:
        with self.lock:
            if spotlight != self.spotlight:
                self.spotlight = spotlight
                self.audience.tell_of_the_seats(CLASS)

    def take_the_beat(self) -> None:
        """Gives the order that is due for a seat that is not being asked, or its bot's, if any."""
        with self.lock:
            side = self.history.state.decider
            if side and isinstance(self._due, Talk):
                self.commit(*self.recorder.talk(side, side, self._due))
            elif side and self._due:
                self.commit(*self.recorder.play(side, self._due, "deputy"))
            elif side and self._bot:
                self.commit(*self.opponent.play(self.recorder, self.views[side]))

    def close(self) -> None:
        with self.lock:
            self._beat.stop()
            self.audience.listeners = ()

    def change(self, **settings: object) -> None:
        """Of the heading, for all to see."""
        self.commit(self.history, replace(self.heading, **settings))
        self.audience.tell_of_the_seats(self.heading.seats)

    def commit(self, history: History, heading: Heading, accepted: tuple[str, str] | None = None) -> None:
        """Stores first. A role's `seq` moves only if it has something new to know, so a secret leaves no gap."""
        views, due = seating(self.scenario, history, heading, self.is_connected)
        logs, sender = _logs(history, heading), accepted[0] if accepted else None
        told = {role for role in views if (views[role], logs[role]) != (self.views.get(role), self.logs.get(role))}
        told |= {sender} if sender else set()
        if _the_instructors(heading) != _the_instructors(self.heading):
            told |= {BOTH, *CLASS}
        told |= _awaiting_dice(history, heading) ^ self.awaiting_dice
        if heading.hotseat and told:  # the one screen must learn whose decision it is
            told = set(views)
        seats = {role: self._updated(role, seat, role in told, heading) for role, seat in heading.seats.items()}
        heading = replace(heading, seats=seats)
        record = history.fresh if heading.records > self.heading.records else None
        assert heading.records == self.heading.records + bool(record)
        self._store.commit(self.id, heading, record, accepted)
        if history is not self.history:
            self._beat.stop()
        self.history, self.heading, self.views, self.logs, self._due = history, heading, views, logs, due
        self._keep_the_beat()
        self.audience.tell_of_the_game(told, sender)

    @property
    def _bot(self) -> str:
        """The one that has the decision."""
        seat = self.heading.seats.get(self.history.state.decider or "")
        return seat.bot if seat else ""

    def _with_dice(self, faces: tuple[int, ...]) -> Done:
        heading = replace(self.heading, queued=(*self.heading.queued, *faces), scripted=False)
        if len(heading.queued) > MOST_QUEUED:
            raise Refusal("", "refusal.many-dice", limit=MOST_QUEUED)
        if held := heading.held:
            return self.recorder._replace(heading=heading).again(held.side, held.order, held.by)
        return self.history, heading

    def _updated(self, role: str, seat: Seat, told: bool, heading: Heading) -> Seat:
        watching = role not in WATCHERS and self.is_connected(role)
        # Consent covers only the secrets that the seat had when it was given.
        consents = None if told and heading.head != self.heading.head else seat.consents
        return replace(seat, seq=seat.seq + told, seen=heading.records if watching else seat.seen, consents=consents)

    def _note_presence(self, listener: Listener) -> None:
        """A seat that has come has caught up, and what is done for it may depend on whether it is there."""
        role, seat = listener.role, self.heading.seats[listener.role]
        if role not in WATCHERS and (seat.seen != self.heading.records or seat.standing.away_passes):
            tell(self.commit, self.history, self.heading)
        self.audience.tell_of_the_seats([BOTH] if role in WATCHERS else self.heading.seats, but=listener)

    def _keep_the_beat(self) -> None:
        side = self.history.state.decider
        if side is None or not (self._due or self._bot):
            self._beat.stop()
            return
        view = self.views.get(side) or self.views[BOTH]
        if not self._due:
            self.opponent.think(self._bot, replace(view, log=self.logs[side]), self.seq(side))
        self._beat.keep(beats(view, self._due, self.history.head) * PACES[self.heading.pace])

    def _on_beat(self) -> None:
        if not self._due and self.opponent.is_thinking:
            self._beat.start(_STILL_THINKING)
            return
        try:
            self.take_the_beat()
        except StoreError as error:
            log.error("A standing order of game %s could not be stored: %s", self.id, error)
            self.audience.tell_of_trouble(error)
            self._beat.start(_RETRY_AFTER)
        except Refusal as refusal:
            log.error("A standing order of game %s was refused: %s", self.id, refusal.say.key)
            if refusal.say.key == "limit.records":  # any other might give away a secret
                self.audience.tell_of_trouble(refusal)


def _logs(history: History, heading: Heading) -> dict[str, list[Event]]:
    return {role: history.logs[heading.knower(role)] for role in heading.seats}


def _awaiting_dice(history: History, heading: Heading) -> set[str]:
    """The sides whose order is held for real dice. A pass that rolls is letting the mover go on."""
    held, position = heading.held, history.state.position
    if held is None:
        return set()
    return {held.side, position.attacker} if held.order == str(PASS) and position.movers else {held.side}


def _the_instructors(heading: Heading) -> tuple[object, ...]:
    """What changes the screens of a class, though the position may be the same."""
    return heading.teaching, heading.held, heading.tip, heading.queued
