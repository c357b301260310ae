"""A game's bot: asked in a worker process with its own side's view, and heard through the same door as a person."""

import hmac
from concurrent.futures import Future
from functools import cached_property
from random import Random

import msgspec

from webboard.bots import BOTS
from webboard.games.audience import log
from webboard.games.recording import Done, Recorder
from webboard.games.thinkers import Thinkers
from webboard.games.worker import ADVISER, Answer
from webboard.rules.notation import read_order
from webboard.rules.orders import Talk
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Setting
from webboard.view.view import View


class Opponent:
    def __init__(self, game: str, thinkers: Thinkers, setting: Setting, seed: bytes) -> None:
        self._game, self._thinkers, self._setting, self._seed = game, thinkers, setting, seed
        self._asked: tuple[int, Future[Answer]] | None = None  # at that `seq` of its seat

    @property
    def is_thinking(self) -> bool:
        return self._asked is not None and not self._asked[1].done()

    def think(self, bot: str, view: View, seq: int) -> None:
        if self._asked is None or self._asked[0] != seq:
            self._asked = seq, self._ask(bot, view, seq)

    def advise(self, view: View, seq: int) -> Future[Answer]:
        return self._ask(ADVISER, view, seq)

    def play(self, recorder: Recorder, view: View) -> Done:
        """Its order, or the least that is legal if it has none."""
        assert self._asked and view.side
        answer = self._asked[1].result()
        fault = answer.fault
        try:
            if not fault and not isinstance(order := read_order(answer.order), Talk):
                return recorder.play(view.side, order, "bot")
        except Refusal as refusal:
            fault = f"{answer.order} was refused: {refusal.say.key}"
        default = view.plain_orders[-1] if view.plain_orders else BOTS["random"](view, Random(0))
        log.error("The bot of game %s failed, and %s was played for it: %s", self._game, default, fault or answer.order)
        return recorder.play(view.side, default, "bot")

    @cached_property
    def _encoded(self) -> bytes:
        return msgspec.json.encode(self._setting)

    def _ask(self, bot: str, view: View, seq: int) -> Future[Answer]:
        """Its chance goes by its own `seq`, which no secret moves, and foretells no die."""
        seed = hmac.digest(self._seed, f"bot {view.side} {seq}".encode(), "sha256").hex()
        return self._thinkers.ask(bot, view, self._encoded, seed)
