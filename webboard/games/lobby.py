"""Makes games, and finds the game and role that a token opens. There are no accounts."""

import base64
import hashlib
import hmac
import secrets
import threading
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from webboard.bots import BOTS
from webboard.games import exports
from webboard.games.beat import BEAT
from webboard.games.game import Game
from webboard.games.heading import Heading, Mode, Seat
from webboard.games.lessons.lesson import Lesson
from webboard.games.opening import Opening, of_a_lesson, of_a_scenario
from webboard.games.roles import BOTH, HOTSEAT, PROJECTOR, STUDENT, WATCHERS
from webboard.games.standing import Standing
from webboard.games.store import DATABASE, Remark, Store
from webboard.games.thinkers import Thinkers
from webboard.rules.events import SPECTATOR
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Scenario

_A_CLASS = Heading(dict.fromkeys((BOTH, *WATCHERS), Seat()))


class Keys(NamedTuple):
    """What a game's maker is given."""

    token: str
    invite: str | None  # none without a second player, or once it is used
    watch: str
    projector: str | None  # these two are for one who plays both sides
    students: str | None


class Lobby:
    def __init__(self, folder: Path, beat: tuple[float, float] = BEAT, thinkers: Thinkers | None = None) -> None:
        self._store = Store(folder / DATABASE)
        self._beat = beat
        self._thinkers = thinkers or Thinkers()
        self._games: dict[str, Game] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        for game in list(self._games.values()):
            game.close()
        self._thinkers.close()
        self._store.close()

    def create(
        self, scenario: Scenario, side: str, scripted: bool = True, seed: bytes | None = None, bot: str = ""
    ) -> Keys:
        sides = [one.id for one in scenario.setting.sides]
        roles = sides if bot else [*sides, BOTH, HOTSEAT]
        side = next((role for role in roles if role.casefold() == side.strip().casefold()), side)
        if side not in roles:
            raise Refusal("", "refusal.no-side", side=side[:30], sides=", ".join(sides))
        if bot and bot not in BOTS:
            raise Refusal("", "refusal.no-such-bot", name=bot[:30], names=", ".join(BOTS))
        seats = dict(_A_CLASS.seats) if side == BOTH else dict.fromkeys((*sides, SPECTATOR), Seat())
        other = scenario.setting.enemy_of(side) if side in sides else None
        if bot and other:
            seats[other] = Seat(standing=Standing(for_starshells=True), bot=bot)
        heading = Heading(seats, scripted=scripted and not bot and bool(scenario.script), hotseat=side == HOTSEAT)
        return self._dealt(of_a_scenario(scenario, heading, seed), side, None if bot else other)

    def create_lesson(self, lesson: Lesson, mode: Mode, name: str = "") -> Keys:
        return self._dealt(of_a_lesson(lesson, _A_CLASS, mode, name), BOTH, None)

    def open_file(self, data: bytes, name: str) -> Keys:
        """A saved game, as a new one. Raises BadFile."""
        opening, remarks, role = exports.read_game(data, name)
        heading, setting = opening.stored.heading, opening.stored.scenario.setting
        other = setting.enemy_of(role) if role not in (BOTH, STUDENT) and not heading.hotseat else None
        invited = other if other and not heading.seats[other].bot else None
        return self._dealt(opening, HOTSEAT if heading.hotseat else role, invited, remarks)

    def as_file(self, game: Game, role: str, whole: bool) -> bytes:
        with game.lock:
            history, heading = game.history, game.heading
            if whole and not exports.may_have_whole(heading, history.state.position.over, role):
                raise Refusal("", "refusal.no-consent")
            if whole and (data := exports.whole(self._store, game.id, role)):
                return data
        return exports.replay(game.scenario, history, heading.knower(role))

    def prepare(self, what: Lesson | Scenario, mode: Mode, name: str) -> Game:
        """For a class, whose links will come to it."""
        if isinstance(what, Lesson):
            return self._stored(of_a_lesson(what, _A_CLASS, mode, name), {}, {})
        return self._stored(of_a_scenario(what, _A_CLASS), {}, {})

    def join(self, invite: str) -> str | None:
        """The other seat's token, once. The maker never holds it."""
        token = secrets.token_urlsafe(24)
        return token if self._store.claim(_hash(invite), _hash(token)) else None

    def invite(self, game: Game, role: str) -> str:
        """In place of whatever links the role had."""
        invite = secrets.token_urlsafe(24)
        self._store.invite(game.id, role, _hash(invite))
        game.audience.dismiss([role])
        return invite

    def revoke(self, game: Game, role: str) -> None:
        self._store.invite(game.id, role, None)
        game.audience.dismiss([role])

    def move(self, game: Game, roles: Collection[str], to: Game) -> None:
        self._store.move_tokens(game.id, roles, to.id)
        game.audience.dismiss(roles)

    def seat(self, token: str) -> tuple[Game, str] | None:
        return self._opened(self._store.holder(_hash(token)))

    def invitation(self, invite: str) -> tuple[Game, str] | None:
        """What an invite is for, without using it."""
        return self._opened(self._store.invited(_hash(invite)))

    def keys(self, token: str) -> Keys | None:
        """A maker's links again, those that work. None for any other token."""
        keys = _keys(token)
        if self._store.holder(_hash(keys.watch)) is None:
            return None
        if self._store.holder(_hash(keys.projector or "")) is None:
            keys = keys._replace(projector=None, students=None)
        return keys if self._store.invited(_hash(keys.invite or "")) else keys._replace(invite=None)

    def game(self, id: str) -> Game | None:
        """Read from the store when it is first wanted."""
        with self._lock:
            if id not in self._games and (stored := self._store.load(id)):
                self._games[id] = Game(id, self._store, stored, self._beat, self._thinkers)
            return self._games.get(id)

    def _dealt(self, opening: Opening, role: str, invited: str | None, remarks: Sequence[Remark] = ()) -> Keys:
        keys = _keys(secrets.token_urlsafe(24))
        tokens = {keys.token: role, keys.watch: role if opening.stored.heading.replay else SPECTATOR}
        if role == BOTH:
            tokens |= {keys.projector or "": PROJECTOR, keys.students or "": STUDENT}
        self._stored(opening, tokens, {keys.invite or "": invited} if invited else {}, remarks)
        return self.keys(keys.token) or keys

    def _stored(
        self, opening: Opening, tokens: Mapping[str, str], invites: Mapping[str, str], remarks: Sequence[Remark] = ()
    ) -> Game:
        id = secrets.token_hex(10)
        seats, unused = ({_hash(secret): role for secret, role in links.items()} for links in (tokens, invites))
        self._store.create(id, opening.stored, opening.records, seats, unused, remarks)
        game = Game(id, self._store, opening.stored, self._beat, self._thinkers)
        if not game.against_a_bot:
            game.take_the_beat()  # nobody is there yet to watch the first beat
        with self._lock:
            self._games[id] = game
        return game

    def _opened(self, row: tuple[str, ...] | None) -> tuple[Game, str] | None:
        game = self.game(row[0]) if row else None
        return (game, row[1]) if game and row else None


def _keys(token: str) -> Keys:
    """Derived from the maker's token, so that they can be shown again though only hashes are stored."""
    projector = _derived(token, b"projector")
    return Keys(token, _derived(token, b"invite"), _derived(token, b"watch"), projector, students_token(projector))


def students_token(projector: str) -> str:
    """The projector can show it."""
    return _derived(projector, b"students")


def _derived(token: str, purpose: bytes) -> str:
    return base64.urlsafe_b64encode(hmac.digest(_bytes(token), purpose, "sha256")[:24]).decode()


def _hash(token: str) -> str:
    return hashlib.sha256(_bytes(token)).hexdigest()


def _bytes(token: str) -> bytes:
    return token.strip().encode(errors="replace")
