"""A game's bot: asked in a worker process with its own side's view, and heard through the same door as a person."""

import hmac
from concurrent.futures import Future
from random import Random

import msgspec

from webboard.board.lazy import cached_property
from webboard.bots import BOTS
from webboard.games.audience import log
from webboard.games.history import History
from webboard.games.recording import Done, Recorder
from webboard.games.seeds import Seeds
from webboard.games.thinkers import Thinkers
from webboard.games.worker import ADVISER, Answer
from webboard.rules.notation import read_order
from webboard.rules.orders import Talk
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Setting
from webboard.view.view import View

_Question = tuple[int, Future[Answer]]
_ORDERS_IN_A_ROW = 40  # in one phase, and some more for each unit
_FOR_EACH_UNIT = 6


class Opponent:
    def __init__(self, game: str, thinkers: Thinkers, setting: Setting, seeds: Seeds) -> None:
        self._game, self._thinkers, self._setting, self._seeds = game, thinkers, setting, seeds
        self._asked: _Question | None = None  # at that `seq` of its seat
        self._advised: _Question | None = None

    @property
    def is_thinking(self) -> bool:
        return self._asked is not None and not self._asked[1].done()

    def think(self, bot: str, view: View, seq: int) -> None:
        self._asked = self._ask_once(self._asked, bot, view, seq)

    def advise(self, view: View, seq: int) -> Future[Answer]:
        self._advised = self._ask_once(self._advised, ADVISER, view, seq)
        return self._advised[1]

    def play(self, recorder: Recorder, view: View) -> Done:
        """Its order, or the least that is legal if it has none."""
        assert self._asked and view.side
        answer = self._asked[1].result()
        fault = "it never ends its phase" if _is_going_round(recorder.history, view) else answer.fault
        try:
            if not fault and not isinstance(order := read_order(answer.order, view.position.board), Talk):
                return recorder.play(view.side, order, "bot")
        except Refusal as refusal:
            fault = f"{answer.order} was refused: {refusal.say.key}"
        default = view.plain_orders[-1] if view.plain_orders else BOTS["random"](view, Random(0))
        log.error("The bot of game %s failed, and %s was played for it: %s", self._game, default, fault or answer.order)
        return recorder.play(view.side, default, "bot")

    @cached_property
    def _encoded(self) -> bytes:
        return msgspec.json.encode(self._setting)

    def _ask_once(self, last: _Question | None, bot: str, view: View, seq: int) -> _Question:
        """All games share the workers, so none may heap up questions."""
        if last and last[0] == seq:
            return last
        if last:
            last[1].cancel()
        # Its chance goes by its own `seq`, which no secret moves, and foretells no die.
        seed = hmac.digest(self._seeds.chain[-1].secret, f"bot {view.side} {seq}".encode(), "sha256").hex()
        return seq, self._thinkers.ask(bot, view, self._encoded, seed)


def _is_going_round(history: History, view: View) -> bool:
    """Some orders cost nothing, and can be given for ever."""
    most = _ORDERS_IN_A_ROW + _FOR_EACH_UNIT * len(view.forces)
    latest = history.records[-most:]
    new_phase = any(event.say.key == "event.phase" for record in latest for event in record.events)
    return len(latest) == most and not new_phase and all(record.by == "bot" for record in latest)
