"""Thin socket handlers: each reads its message, and hands it to the game or to the sender's screen."""

import logging
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from flask import request
from flask_socketio import ConnectionRefusedError, SocketIO
from msgspec import Meta, Struct
from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.games.standing import Choice
from webboard.games.store import StoreError
from webboard.rules.events import SPECTATOR
from webboard.rules.reasons import Refusal
from webboard.view.draft import Draft
from webboard.view.report import Json
from webboard.web.api import refused
from webboard.web.screen import Screen
from webboard.web.site import language, site, speaker

log = logging.getLogger(__name__)
_Message = TypeVar("_Message")
_Short = Annotated[str, Meta(max_length=200)]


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
    free_dice: bool = False


class Sockets:
    def __init__(self, server: SocketIO) -> None:
        self._server = server
        self._screens: dict[str, Screen] = {}
        server.on_event("connect", self._connect)
        server.on_event("disconnect", self._disconnect)
        self._listen_once_accepted()
        self._on("order", GivenOrder, _order)
        self._on("settings", Settings, _settings)
        self._on("click", Click, lambda screen, clicked: screen.click(clicked.what, clicked.value))
        self._on("point", Hex, Screen.point)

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
        sid = _sid()
        self._screens[sid] = Screen(
            *seat, hello.lang or language(), lambda event, data: self._server.emit(event, data, to=sid), hello.kept
        )

    def _listen_once_accepted(self) -> None:
        """Sent from the connect handler, the first update would reach a client that may not answer it yet."""
        socketio = self._server.server
        accept = socketio._handle_connect

        def accept_and_listen(eio_sid: str, *packet: object) -> None:
            accept(eio_sid, *packet)
            sid = socketio.manager.sid_from_eio_sid(eio_sid, "/")
            if screen := self._screens.get(sid):
                with screen.game.lock:
                    if sid in self._screens:  # it may have left while the lock was held
                        screen.game.listen(screen)

        socketio._handle_connect = accept_and_listen

    def _disconnect(self, _reason: object = None) -> None:
        if screen := self._screens.pop(_sid(), None):
            screen.game.leave(screen)

    def _on(self, event: str, shape: type[_Message], act: Callable[[Screen, _Message], Json | None]) -> None:
        def handle(data: object = None, *_: Any) -> Json:
            screen = self._screens[_sid()]
            with screen.game.lock:
                try:
                    return {"ok": True} | (act(screen, _read(data, shape)) or {})
                except StoreError as error:
                    log.exception("Game %s could not be stored", screen.game.id)
                    refusal = Refusal("", "refusal.store", cause=error)
                except Refusal as raised:
                    refusal = raised
                screen.refuse(refusal)
                return {"ok": False} | refused(refusal, screen.speak)

        self._server.on_event(event, handle)


def _order(screen: Screen, order: GivenOrder) -> None:
    screen.game.give(screen.role, ascii(order.id), order.seq, order.text)


def _settings(screen: Screen, settings: Settings) -> None:
    game, role = screen.game, screen.role
    if role == SPECTATOR:
        raise Refusal("", "refusal.watching")
    standing = game.standing(role)
    if settings.standing:
        standing = standing.chosen(settings.standing, game.views[role].position)
    if settings.for_hidden is not None:
        standing = replace(standing, for_hidden=settings.for_hidden)
    game.set_standing(role, standing)
    if settings.free_dice:
        game.free_the_dice()


def _read(data: object, shape: type[_Message]) -> _Message:
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal("", "refusal.malformed", cause=error) from None


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]  # Flask-SocketIO adds it
