"""A websocket as Engine.IO wants one, always on simple-websocket.

Engine.IO's own would check a message's size only once all of it is in memory, and under gevent it turns to
gevent-websocket wherever that is installed.
"""

from collections.abc import Callable
from typing import Any

import simple_websocket

from webboard.web.server.limits import LONGEST_READ

_EXTENSIONS = "HTTP_SEC_WEBSOCKET_EXTENSIONS"
# A server may add these to a browser's offer (RFC 7692). Without them, each connection keeps 300 KB for zlib.
_FORGETFUL = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"


class WebSocket:
    def __init__(self, handler: Callable[["WebSocket"], object], _engine: object) -> None:
        self._handler = handler

    def __call__(self, environ: dict[str, Any], _start_response: object) -> object:
        """As a WSGI application, which returns when the connection ends. Engine.IO has checked its origin."""
        if environ.get(_EXTENSIONS, "").startswith("permessage-deflate"):
            environ[_EXTENSIONS] = _FORGETFUL
        self._connection = simple_websocket.Server(environ, max_message_size=LONGEST_READ)
        response = self._handler(self)
        if self._connection.mode == "werkzeug":
            raise ConnectionError  # or it would write an HTTP response after the last frame
        return response

    def send(self, message: str | bytes) -> None:
        try:
            self._connection.send(message)
        except simple_websocket.ConnectionClosed as closed:
            raise OSError from closed

    def wait(self) -> str | bytes | None:
        """The next message, or None when there will be no more."""
        try:
            message: str | bytes | None = self._connection.receive()
        except simple_websocket.ConnectionClosed:
            return None
        return message

    def close(self) -> None:
        if self._connection.connected:
            self._connection.close()
