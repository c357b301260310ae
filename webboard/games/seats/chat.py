"""What the players say and point at. It is no part of the game: it moves no `seq`, and closes no undo."""

import unicodedata

from webboard.board import Hex
from webboard.games.seats.audience import Audience, tell
from webboard.games.seats.roles import check_seated
from webboard.games.store.store import Remark, Store
from webboard.model import Refusal

LONGEST_REMARK = 500  # characters
_REMARKS_SHOWN = 200


class Chat:
    def __init__(self, game: str, store: Store, audience: Audience) -> None:
        self._game, self._store, self._audience = game, store, audience

    def so_far(self) -> list[Remark]:
        return self._store.remarks(self._game, _REMARKS_SHOWN)

    def say(self, role: str, text: str) -> None:
        check_seated(role)
        text = "".join(" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in text).strip()
        if not 0 < len(text) <= LONGEST_REMARK:
            raise Refusal("", "refusal.chat-length", limit=LONGEST_REMARK)
        remark = self._store.add_remark(self._game, role, text)
        for listener in self._audience.listeners:
            tell(listener.heard, remark)

    def ping(self, role: str, hex: Hex) -> None:
        check_seated(role)
        for listener in self._audience.listeners:
            tell(listener.pinged, role, hex)
