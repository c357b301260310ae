"""Makes games, and finds the game and role that a token opens. There are no accounts."""

import base64
import hashlib
import hmac
import secrets
import threading
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from webboard.games import patches
from webboard.games.game import BEAT, BOTH, Game
from webboard.games.store import Heading, Record, Seat, Store, Stored
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.rules.events import SPECTATOR
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Scenario

DATABASE = "games.sqlite3"


class Keys(NamedTuple):
    """What a game's maker is given."""

    token: str
    invite: str | None  # none for one who plays both sides, or once it is used
    watch: str


class Lobby:
    def __init__(self, folder: Path, beat: tuple[float, float] = BEAT) -> None:
        self._store = Store(folder / DATABASE)
        self._beat = beat
        self._games: dict[str, Game] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        for game in list(self._games.values()):
            game.close()
        self._store.close()

    def create(self, scenario: Scenario, side: str, scripted: bool = True, seed: bytes | None = None) -> Keys:
        sides = [one.id for one in scenario.setting.sides]
        side = next((role for role in (*sides, BOTH) if role.casefold() == side.strip().casefold()), side)
        if side not in (*sides, BOTH):
            raise Refusal("", "refusal.no-side", side=side[:30], sides=", ".join(sides))
        id, keys = secrets.token_urlsafe(12), _keys(secrets.token_urlsafe(24))
        roles = [BOTH, SPECTATOR] if side == BOTH else [*sides, SPECTATOR]
        heading = Heading(dict.fromkeys(roles, Seat()), scripted=scripted and scenario.script is not None)
        seed = seed or secrets.token_bytes(32)
        dice = Dice(seed)
        state, events, _ = engine.begin(scenario, dice)
        heading = replace(heading, dice_drawn=dice.count)
        opening = Record(
            0, None, msgspec.Raw(patches.patch(None, state)), events, snapshot=True, dice=tuple(dice.drawn)
        )
        tokens = {_hash(keys.token): side, _hash(keys.watch): SPECTATOR}
        invites = {} if side == BOTH else {_hash(keys.invite or ""): scenario.setting.enemy_of(side)}
        stored = Stored(scenario, seed, heading)
        self._store.create(id, stored, opening, tokens, invites)
        game = Game(id, self._store, stored, self._beat)
        game.take_the_beat()  # nobody is there yet to watch the first beat
        with self._lock:
            self._games[id] = game
        return keys if invites else keys._replace(invite=None)

    def join(self, invite: str) -> str | None:
        """The other seat's token, once. The maker never holds it."""
        token = secrets.token_urlsafe(24)
        return token if self._store.claim(_hash(invite), _hash(token)) else None

    def seat(self, token: str) -> tuple[Game, str] | None:
        return self._opened(self._store.holder(_hash(token)))

    def invitation(self, invite: str) -> tuple[Game, str] | None:
        """What an invite is for, without using it."""
        return self._opened(self._store.invited(_hash(invite)))

    def keys(self, token: str) -> Keys | None:
        """A maker's links again. None for any other token."""
        keys = _keys(token)
        if self._store.holder(_hash(keys.watch)) is None:
            return None
        return keys if self._store.invited(_hash(keys.invite or "")) else keys._replace(invite=None)

    def game(self, id: str) -> Game | None:
        """Read from the store when it is first wanted."""
        with self._lock:
            if id not in self._games and (stored := self._store.load(id)):
                self._games[id] = Game(id, self._store, stored, self._beat)
            return self._games.get(id)

    def _opened(self, row: tuple[str, ...] | None) -> tuple[Game, str] | None:
        game = self.game(row[0]) if row else None
        return (game, row[1]) if game and row else None


def _keys(token: str) -> Keys:
    """Derived from the maker's token, so that they can be shown again though only hashes are stored."""
    invite, watch = (
        base64.urlsafe_b64encode(hmac.digest(_bytes(token), purpose, "sha256")[:24]).decode()
        for purpose in (b"invite", b"watch")
    )
    return Keys(token, invite, watch)


def _hash(token: str) -> str:
    return hashlib.sha256(_bytes(token)).hexdigest()


def _bytes(token: str) -> bytes:
    return token.strip().encode(errors="replace")
