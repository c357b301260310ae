"""Thin socket handlers: each reads its message, and hands it to the game or to the sender's screen."""

import logging
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO
from msgspec import Meta, Struct
from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.files import BadFile
from webboard.games.heading import Pace
from webboard.games.roles import BOTH, HOTSEAT, PROJECTOR, check_seated
from webboard.games.standing import LONGEST_RANGE, Choice, Post
from webboard.games.store import StoreError
from webboard.rules.notation import read_hex
from webboard.rules.phases import Phase
from webboard.rules.reasons import Refusal
from webboard.view.draft import Draft
from webboard.view.report import Json
from webboard.web import console
from webboard.web.api import refused
from webboard.web.hotseat import HotSeat
from webboard.web.projector import Projector
from webboard.web.screen import Screen
from webboard.web.site import language, site, speaker

log = logging.getLogger(__name__)
_Message = TypeVar("_Message")
_Short = Annotated[str, Meta(max_length=200)]
_SWITCHES = ("for_hidden", "for_starshells", "away_passes", "auto_pass", "stop_at_rally", "warns")


class Hello(Struct):
    token: _Short
    lang: str | None = None
    kept: tuple[int, Draft] | None = None


class GivenOrder(Struct):
    id: Annotated[str, Meta(min_length=1, max_length=200)] | int
    seq: int
    text: str


class Click(Struct):
    what: _Short
    value: Annotated[str, Meta(max_length=2000)] = ""


class Settings(Struct, forbid_unknown_fields=True):
    standing: Choice | None = None
    for_hidden: bool | None = None
    for_starshells: bool | None = None
    away_passes: bool | None = None
    auto_pass: bool | None = None
    stop_at_rally: bool | None = None
    warns: bool | None = None
    skip: bool | None = None  # the rest of the seat's own Player Turn
    free_dice: bool = False
    pace: Pace | None = None
    consents: bool | None = None


class Posting(Struct, forbid_unknown_fields=True):
    """Orders for these units. What is left out stays as the first of them has it."""

    units: Annotated[list[_Short], Meta(min_length=1, max_length=200)]
    duty: Literal["ask", "hold", "fire"] | None = None
    range: Annotated[int, Meta(ge=0, le=LONGEST_RANGE)] | None = None
    hexes: Annotated[list[_Short], Meta(max_length=2000)] | None = None
    toggle: _Short | None = None  # one hex to mark or unmark


class Said(Struct):
    text: str


class Ping(Struct):
    hex: _Short


class Sockets:
    def __init__(self, server: SocketIO) -> None:
        self._server = server
        self._screens: dict[str, Screen] = {}
        self._still_seated: dict[str, Callable[[], bool]] = {}  # of those that have yet to listen
        server.on_event("connect", self._connect)
        server.on_event("disconnect", self._disconnect)
        self._listen_once_accepted()
        self._on("order", GivenOrder, _order)
        self._on("settings", Settings, _settings)
        self._on("post", Posting, _post)
        self._on("chat", Said, lambda screen, said: screen.game.chat.say(screen.role, said.text))
        self._on("ping", Ping, _ping)
        self._on("click", Click, lambda screen, clicked: screen.click(clicked.what, clicked.value))
        self._on("point", Hex, Screen.point)
        self._on("replay", console.Replay, lambda screen, asked: screen.replay(asked.at, asked.knower, asked.live))
        self._on("console", console.Command, console.command)
        self._on("advise", dict, console.advise)
        self._on("export", console.Export, console.export)

    def _connect(self, auth: object = None) -> None:
        try:
            hello = msgspec.convert(auth, Hello)
            seat = site().lobby.seat(hello.token)
        except (msgspec.ValidationError, UnicodeError):
            seat = None
        except StoreError as error:
            raise ConnectionRefusedError(speaker()("refusal.store", cause=error)) from error
        if seat is None:
            raise ConnectionRefusedError(speaker()("refusal.token"))
        sid, (game, role), spoken = _sid(), seat, hello.lang or language()

        lobby = site().lobby
        self._still_seated[sid] = lambda: lobby.seat(hello.token) == seat

        def emit(event: str, data: Json) -> None:
            self._server.emit(event, data, to=sid)

        if role == PROJECTOR:
            self._screens[sid] = Projector(game, emit)
        elif role == HOTSEAT:
            self._screens[sid] = HotSeat(game, spoken, emit)
        else:
            self._screens[sid] = Screen(game, role, spoken, emit, hello.kept)

    def _listen_once_accepted(self) -> None:
        """Sent from the connect handler, the first update would reach a client that may not answer it yet."""
        socketio = self._server.server
        accept = socketio._handle_connect

        def accept_and_listen(eio_sid: str, *packet: object) -> None:
            accept(eio_sid, *packet)
            sid = socketio.manager.sid_from_eio_sid(eio_sid, "/")
            still_seated, screen = self._still_seated.pop(sid, None), self._screens.get(sid)
            if still_seated and screen:
                with screen.game.lock:  # meanwhile its link may have been moved or revoked, or it may have left
                    if not still_seated():
                        screen.dismissed()
                    elif sid in self._screens:
                        screen.game.listen(screen)

        socketio._handle_connect = accept_and_listen

    def _disconnect(self, _reason: object = None) -> None:
        self._still_seated.pop(_sid(), None)
        if screen := self._screens.pop(_sid(), None):
            screen.game.leave(screen)

    def _on(self, event: str, shape: type[_Message], act: Callable[[Screen, _Message], Json | None]) -> None:
        def handle(data: object = None, *_: Any) -> Json:
            screen = self._screens[_sid()]
            with screen.game.lock:
                if screen.gone:
                    return {"ok": False} | refused(Refusal("", "refusal.token"), speaker())
                try:
                    return {"ok": True} | (act(screen, _read(data, shape)) or {})
                except StoreError as error:
                    log.exception("Game %s could not be stored", screen.game.id)
                    refusal = Refusal("", "refusal.store", cause=error)
                except BadFile as error:
                    refusal = Refusal("", "text", text=error)
                except Refusal as raised:
                    refusal = raised
                screen.refuse(refusal)
                return {"ok": False} | refused(refusal, screen.speak)

        self._server.on_event(event, handle)


def _order(screen: Screen, order: GivenOrder) -> None:
    screen.game.give(screen.role, ascii(order.id), order.seq, order.text)


def _settings(screen: Screen, settings: Settings) -> None:
    game, role, position = screen.game, screen.role, screen.desk.position
    switched = {name: value for name in _SWITCHES if (value := getattr(settings, name)) is not None}
    standing = replace(game.standing(role), **switched)
    if settings.standing:
        standing = standing.chosen(settings.standing, position)
    if settings.skip and (role not in (BOTH, position.attacker) or position.phase is Phase.SETUP):
        raise Refusal("", "refusal.not-your-turn")
    if settings.skip is not None:
        standing = replace(standing, skipping=position.player_turn if settings.skip else None)
    game.set_standing(role, standing)
    if settings.consents is not None:
        game.consent(role, settings.consents)
    if settings.pace:
        game.set_pace(role, settings.pace)
    if settings.free_dice:
        game.free_the_dice()


def _post(screen: Screen, posting: Posting) -> None:
    check_seated(screen.role)
    position, standing = screen.desk.position, screen.game.standing(screen.role)
    units = position.named(screen.desk.view.side or "", posting.units)
    old = standing.post(units[0])
    hexes = (
        set(old.hexes)
        if posting.hexes is None
        else {position.on_map(read_hex(one, position.board)) for one in posting.hexes}
    )
    if posting.toggle:
        hexes ^= {position.on_map(read_hex(posting.toggle, position.board))}
    post = Post(posting.duty or old.duty, old.range if posting.range is None else posting.range, tuple(sorted(hexes)))
    screen.game.set_standing(screen.role, standing.posted(units, post))


def _ping(screen: Screen, ping: Ping) -> None:
    position = screen.desk.position
    screen.game.chat.ping(screen.role, position.on_map(read_hex(ping.hex, position.board)))


def _read(data: object, shape: type[_Message]) -> _Message:
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("", "refusal.malformed", cause=error) from None


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]  # Flask-SocketIO adds it
