"""A real server on loopback, and clients that speak only the documented wire."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count

import engineio
import requests
import socketio

from webboard.web.server import Server

QUICK = (0.002, 0.004)
PATIENCE = 20  # seconds


class _InOrder(engineio.Client):
    """The stock client gives each message a thread, which hides the order in which they came."""

    def _trigger_event(self, event, *args, **_):
        return super()._trigger_event(event, *args, run_async=False)


class _Socket(socketio.Client):
    def _engineio_client_class(self):
        return partial(_InOrder, handle_sigint=False)


class Client:
    def __init__(self, url, auth, transport="websocket"):
        self.updates, self.parts, self.came_before_connect = [], {}, False
        self._arrived = threading.Condition()
        self._ids = (f"{id(self)}-{number}" for number in count())
        self.socket = _Socket(reconnection=False, handle_sigint=False)
        self.socket.on("update", self._on_update)
        self.socket.on("screen", self._on_screen)
        self.socket.on("disconnect", lambda *_: self._on_screen({"parts": {"gone": True}}))
        self.socket.connect(url, auth=auth, transports=[transport], wait_timeout=PATIENCE)
        self.until(lambda: self.updates)

    @property
    def seq(self):
        return self.updates[-1]["seq"]

    @property
    def mine(self):
        return self.updates[-1]["mine"]

    def until(self, condition):
        with self._arrived:
            assert self._arrived.wait_for(condition, PATIENCE)

    def until_asked(self):
        self.until(lambda: self.mine)

    def call(self, event, data):
        return self.socket.call(event, data, timeout=PATIENCE)

    def order(self, text, **fields):
        return self.call("order", {"id": next(self._ids), "seq": self.seq, "text": text} | fields)

    def play(self, text):
        self.until_asked()
        assert self.order(text) == {"ok": True}

    def close(self):
        self.socket.eio.disconnect(abort=True)

    def _on_update(self, update):
        with self._arrived:
            self.came_before_connect |= not self.socket.namespaces
            self.updates.append(update)
            self._on_screen(update)

    def _on_screen(self, screen):
        with self._arrived:
            self.parts |= screen["parts"]
            self._arrived.notify_all()


class Served:
    def __init__(self, folder, beat=QUICK, **options):
        self.server = Server(folder, port=0, beat=beat, **options)
        self.url = self.server.url
        self._clients = []
        self._thread = threading.Thread(target=self.server.run, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.server.stop()
        self._thread.join()

    def hang_up(self):
        while self._clients:
            with suppress(OSError):
                self._clients.pop().close()

    def call(self, method, path, token=None, **options):
        headers = options.pop("headers", {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        return requests.request(method, self.url + path, headers=headers, timeout=PATIENCE, **options)

    def post(self, path, body, token=None):
        return self.call("POST", path, token, json=body)

    def view(self, token):
        return self.call("GET", "/api/view", token).json()

    def game(self, side="us", **body):
        """The tokens of the maker, the guest and a watcher."""
        made = self.post("/api/games", {"side": side, **body})
        assert made.status_code == 201, made.text
        keys = made.json()
        guest = keys["invite"] and self.post("/api/join", {"invite": keys["invite"]}).json()["token"]
        return keys["token"], guest, keys["watch"]

    def connect(self, token, **options):
        self._clients.append(Client(self.url, {"token": token}, **options))
        return self._clients[-1]


@contextmanager
def serving(folder, port=0):
    """`webboard serve` in a process of its own, which is killed at the end. Gives its address."""
    command = [sys.executable, "-m", "webboard", "serve", "--port", str(port), "--data", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()
