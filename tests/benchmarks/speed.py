"""How fast a game feels, on a full board with 40 units: python -m tests.benchmarks.speed

It starts its own server on loopback, plays a bounded number of orders, and prints what it measured.
"""

import json
import queue
import random
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager

import msgspec
import requests
import socketio
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.served import serving
from webboard.board.hexes import Hex
from webboard.board.reader import read_board
from webboard.board.terrain import Terrain
from webboard.folders import SCENARIOS
from webboard.rules.orders import Leg

ORDERS = 600
PAGE_LOADS = 5
BOARD = read_board((SCENARIOS / "boards/mill-road.toml").read_text(encoding="utf-8"), "mill-road")


def scenario():
    """Twenty units to a side, near enough to see and shoot at one another."""
    chance = random.Random(1)
    text = 'format = 1\ntitle = "Benchmark"\ndate = "1944-09"\nturns = 20\nnvr = 3\n[map]\nboards = ["mill-road"]\n'
    text += '[start]\njitter = true\nstarshells = ["Q3"]\nburning-wrecks = ["T5"]\n'
    forces = {"us": ("american", "6-6-6", "M4", range(4, 16)), "de": ("german", "4-6-7", "IVH", range(17, 29))}
    for side, (nation, squad, tank, columns) in forces.items():
        text += f'[[side]]\nid = "{side}"\nnation = "{nation}"\n'
        free = sorted(hex for hex in BOARD.hexes if hex.column in columns and Terrain.WATER not in BOARD.terrain(hex))
        for number, hex in enumerate(chance.sample(free, 20)):
            kind, marks = (tank, "ce") if number < 2 else ("8-1" if number < 5 else squad, "concealed")
            text += f'[[unit]]\nid = "{side}{number}"\nside = "{side}"\ntype = "{kind}"\nat = "{hex}"\n'
            text += f'marks = ["{marks}"]\n' if number % 2 == 0 or number < 2 else ""
    return text


@contextmanager
def server():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as url:
        yield url


class Seat:
    def __init__(self, url, token):
        self.url, self.token = url, token
        self.arrivals = queue.SimpleQueue()
        self.screens = queue.SimpleQueue()
        self.sizes = []
        self.client = socketio.Client()
        self.client.on("update", self._on_update)
        self.client.on("screen", self._on_screen)
        self.client.connect(url, auth={"token": token}, transports=["websocket"])
        self.arrivals.get(timeout=10)
        self.whole = self.sizes.pop()

    def _on_update(self, update):
        now = time.perf_counter()
        self.sizes.append(len(json.dumps(update, separators=(",", ":"))))
        self.arrivals.put((update["seq"], now))

    def _on_screen(self, screen):
        if "draft" in screen:
            self.screens.put((screen["draft"], time.perf_counter()))

    def click(self, what, value=""):
        """The new draft, and the ms until its path and costs came. It returns once the hexes in reach have too."""
        self.screens, start = queue.SimpleQueue(), time.perf_counter()
        self.client.call("click", {"what": what, "value": value})
        draft, arrived = self.screens.get(timeout=10)
        return draft, 1000 * (arrived - start)

    def view(self):
        return requests.get(f"{self.url}/api/view", headers=self._bearer, timeout=10).json()

    def preview(self, text):
        return requests.post(f"{self.url}/api/preview", headers=self._bearer, json={"text": text}, timeout=10)

    @property
    def _bearer(self):
        return {"Authorization": f"Bearer {self.token}"}


def timed(times, act, *arguments):
    start = time.perf_counter()
    result = act(*arguments)
    times.append(1000 * (time.perf_counter() - start))
    return result


def some_move(seat, view, chance, times):
    """Lays a path by clicks, as a player does, and then previews it as a program does."""
    for id in chance.sample(view["decision"]["units"], len(view["decision"]["units"])):
        unit = view["units"][id]
        kind = "vehicle" if "facing" in unit else "infantry"
        seat.click("clear")
        seat.click("clear")
        timed(times[f"select {kind}, with its hexes in reach"], seat.click, "counter", id)
        near = [hex for hex in Hex.parse(unit["at"]).within(3) if hex in BOARD]
        for hex in chance.sample(near, 3):
            draft, shown_after = seat.click("hex", str(hex))
            legs = draft.get("path")
            times[f"path preview by click, {kind}" if legs else "a click out of reach, refused"].append(shown_after)
            if legs:
                text = f"move {id} {' '.join(map(str, msgspec.convert(legs, tuple[Leg, ...])))}"
                if timed(times["path preview by /api/preview"], seat.preview, text).ok and not unit["spent"]:
                    return text
    return "next"


def play(url):
    keys = requests.post(f"{url}/api/games", json={"toml": scenario(), "side": "us"}, timeout=10).json()
    other = requests.post(f"{url}/api/join", json={"invite": keys["invite"]}, timeout=10).json()["token"]
    seats, watcher = [Seat(url, keys["token"]), Seat(url, other)], Seat(url, keys["watch"])
    for seat in seats:
        seat.client.call("settings", {"standing": "always"})  # so that every window is an order, and none a beat
    chance, times = random.Random(2), defaultdict(list)
    for number in range(ORDERS):
        views = [seat.view() for seat in seats]
        turn = next((index for index, view in enumerate(views) if view["mine"]), None)
        if turn is None:
            break
        seat, opponent, view = seats[turn], seats[1 - turn], views[turn]
        choices = view["decision"]["orders"]
        text = some_move(seat, view, chance, times) if view["decision"]["kind"] == "move" else choices[0]
        start = time.perf_counter()
        answer = seat.client.call("order", {"id": str(number), "seq": view["seq"], "text": text})
        assert answer["ok"], (text, answer)
        wanted = opponent.view()["seq"]
        while wanted > views[1 - turn]["seq"]:
            seq, arrived = opponent.arrivals.get(timeout=10)
            if seq == wanted:
                times["order to the opponent's client"].append(1000 * (arrived - start))
                break
    everyone = [*seats, watcher]
    for seat in everyone:
        seat.client.disconnect()
    return times, [size for seat in everyone for size in seat.sizes], max(seat.whole for seat in everyone)


_STOPWATCH = """
const frame = () => new Promise(requestAnimationFrame);
async function when(holds) {
  while (!holds()) await frame();
  await frame();
  return performance.now();
}
window.drawn = (async () => {
  const counters = await when(() => document.querySelector(".counter"));
  await when(() => document.querySelector("#world[aria-busy=false]"));
  return [counters, await when(() => true)];
})();
"""


def first_page(browser):
    """The ms until the panel and counters show, and until all terrain in view does: a new server, an empty cache."""
    with server() as url, browser.new_context(viewport={"width": 1600, "height": 1000}) as context:
        token = requests.post(f"{url}/api/games", json={"toml": scenario(), "side": "us"}, timeout=10).json()["token"]
        page = context.new_page()
        page.add_init_script(_STOPWATCH)
        page.wait_for_timeout(1000)  # the browser's own start is not the page's
        page.goto(f"{url}/play#{token}", wait_until="commit")
        return page.evaluate("drawn")


def row(name, values, unit):
    cuts = statistics.quantiles(values, n=20, method="inclusive")
    print(f"{name:<44}{len(values):>6}{cuts[9]:>9.1f}{cuts[18]:>9.1f}{max(values):>9.1f}  {unit}")


def main():
    with server() as url:
        times, sizes, whole = play(url)
    with sync_playwright() as playwright:
        browser = launch(playwright)
        loads = [first_page(browser) for _ in range(PAGE_LOADS)]
    print(f"{'':<44}{'n':>6}{'p50':>9}{'p95':>9}{'max':>9}")
    for name, values in sorted(times.items()):
        row(name, values, "ms")
    row("an update", [size / 1000 for size in sizes], "KB")
    row("first page: panel and counters", [counters for counters, _ in loads], "ms")
    row("first page: all terrain in view", [terrain for _, terrain in loads], "ms")
    print(f"The first, whole update is {whole / 1000:.0f} KB.")


if __name__ == "__main__":
    main()
