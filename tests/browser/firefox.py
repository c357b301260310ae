"""The stock Firefox, driven over WebDriver BiDi.

Playwright needs a Firefox of its own, or BiDi commands that the ESR lacks.
"""

import base64
import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import websocket

PATIENCE = 60  # seconds; only a failing test waits this long
SETTING = "WEBBOARD_FIREFOX"
COMMANDS = (
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
)
MISSING = f"No Firefox was found. Install one, or set {SETTING} to the path of its program."

# The tests talk to loopback only, and the browser should call nobody else.
PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.update.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "intl.accept_languages": "en-GB",
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # whatever is left finds no host; loopback needs no look-up
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}


def find() -> str | None:
    chosen = os.environ.get(SETTING)
    return next(filter(None, map(shutil.which, [chosen] if chosen else COMMANDS)), None)


class Tab:
    """`faults` gathers the errors of its scripts."""

    def __init__(self, socket: websocket.WebSocket, width: int, height: int) -> None:
        self.faults: list[str] = []
        self._socket, self._ids = socket, count(1)
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._id = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._id, viewport={"width": width, "height": height})

    def goto(self, url: str) -> None:
        self._send("browsingContext.navigate", context=self._id, url=url, wait="complete")

    def evaluate(self, function: str, argument: object = None) -> Any:
        script = f"(async () => JSON.stringify((await ({function})({json.dumps(argument)})) ?? null))()"
        answer = self._send("script.evaluate", expression=script, target={"context": self._id}, awaitPromise=True)
        if answer["type"] != "success":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def until(self, function: str, argument: object = None) -> Any:
        return _wait(lambda: self.evaluate(function, argument), f"{argument or function} never came")

    def find(self, selector: str, words: str = "") -> list[float]:
        """The middle of the first such element, once there is one."""
        return list(self.until(_MIDDLE, [selector, words]))

    def click(self, x: float, y: float) -> None:
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        self._act("pointer", move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})

    def type(self, keys: str) -> None:
        self._act("key", *({"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")))

    def screenshot(self) -> bytes:
        return base64.b64decode(self._send("browsingContext.captureScreenshot", context=self._id)["data"])

    def quit(self) -> None:
        self._send("browser.close")

    def _act(self, device: str, *actions: object) -> None:
        self._send(
            "input.performActions", context=self._id, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _send(self, method: str, **params: object) -> Any:
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv())).get("id") != id:
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]


_MIDDLE = """([selector, words]) => {
  const found = [...document.querySelectorAll(selector)].find((one) => one.textContent.includes(words));
  const box = found?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


@contextmanager
def launch(width: int = 1280, height: int = 800) -> Iterator[Tab]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
        Path(profile, "user.js").write_text("".join(lines), encoding="utf-8")
        command = [find() or "firefox", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                address = _wait(lambda: _address(Path(profile)), "Firefox did not start")
                with closing(websocket.create_connection(address, timeout=PATIENCE, suppress_origin=True)) as socket:
                    tab = Tab(socket, width, height)
                    yield tab
                    tab.quit()
                process.wait(PATIENCE)
            finally:
                process.kill()


def _address(profile: Path) -> str | None:
    try:
        server = json.loads((profile / "WebDriverBiDiServer.json").read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return None
    return f"ws://{server['ws_host']}:{server['ws_port']}/session"


def _wait(look: Callable[[], Any], failure: str) -> Any:
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(failure)
        time.sleep(0.05)
    return found
