"""Serves the app on threads, which works without a terminal and on Windows."""

import gc
import logging
import socket
import sys
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from werkzeug.serving import WSGIRequestHandler, make_server

from webboard.games.beat import BEAT
from webboard.games.lobby import Lobby
from webboard.web.address import Address
from webboard.web.app import create_app

USUAL_PORT = 8642
_PORTS_TRIED = 10
_DEFAULT_PORTS = {"http": 80, "https": 443}


class CannotServe(Exception):
    pass


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True  # with it on, a push waits up to 40 ms

    def connection_dropped(self, error: BaseException, environ: object = None) -> None:
        # After a websocket, what is left on the connection is not HTTP.
        self.close_connection = True


class Server:
    def __init__(
        self,
        folder: Path,
        host: str = "127.0.0.1",
        port: int | None = None,
        public_url: str | None = None,
        beat: tuple[float, float] = BEAT,
    ) -> None:
        address = Address(host, _origin(public_url) if public_url else None)
        with _listen(host, port) as listener:
            self.lobby = Lobby(folder, beat)
            port = listener.getsockname()[1]
            app = create_app(self.lobby, address, folder)
            self._http = make_server(host, port, app, threaded=True, request_handler=_Handler, fd=listener.fileno())
        self.url = f"http://{address.browsable}:{port}"

    def run(self, open_browser: bool = False) -> None:
        """Until `stop`, or Ctrl-C."""
        logging.getLogger("werkzeug").setLevel(logging.WARNING)  # no line for each request
        if open_browser:
            Thread(target=webbrowser.open, args=(self.url,), daemon=True).start()
        try:
            self._http.serve_forever()
        finally:
            self.lobby.close()

    def stop(self) -> None:
        self._http.shutdown()


def tune_interpreter() -> None:
    """For a process that does nothing but serve."""
    sys.setswitchinterval(0.0005)  # a push is written by another thread, which would wait 5 ms for its turn
    gc.freeze()  # a full collection of all that is imported stalls every game
    gc.set_threshold(20_000)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()  # its links are IPv4 addresses
    if port is None:
        for usual in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED):
            with suppress(OSError, UnicodeError):
                return socket.create_server((host, usual), family=family, dualstack_ipv6=both)
        port = USUAL_PORT
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError, TypeError) as error:
        raise CannotServe(f"Cannot listen on {host}, port {port}: {error}. Try another --port or --host.") from error


def _origin(url: str) -> str:
    """As a browser writes it in its Origin header."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.path in ("", "/"):
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    raise CannotServe(f"--public-url {url}: write an address with no path, such as https://asl.example.org")
