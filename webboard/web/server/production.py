"""gevent's server, for public hosts."""

import signal
import socket
from typing import Any

from flask import Flask
from gevent import get_hub, spawn
from gevent.pywsgi import WSGIHandler, WSGIServer


class _Handler(WSGIHandler):
    def handle(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a push waits up to 40 ms
        super().handle()

    def run_application(self) -> None:
        super().run_application()
        if self.environ and self.environ.get("HTTP_UPGRADE"):  # what is left on the connection is not HTTP
            self.close_connection = True

    def log_error(self, msg: str, *args: object) -> None:
        """Nothing of a request: a link that was mangled on its way may have its token in the path."""


class ProductionServer(WSGIServer):
    def __init__(self, app: Flask, listener: Any) -> None:
        super().__init__(listener, app, log=None, handler_class=_Handler)
        # Engine.IO would swallow a KeyboardInterrupt that came while it handled a message.
        loop = get_hub().loop
        signal.signal(signal.SIGINT, lambda *_: loop.run_callback_threadsafe(spawn, self.stop))
