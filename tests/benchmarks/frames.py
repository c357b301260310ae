"""The page's longest main-thread task on three boards.

Chromium traces a pan, a zoom and a stray. A task's CPU time is given beside its length, which grows whenever the
machine has other work.
"""

import json
import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.seat import Seat
from tests.served import Served
from tests.table import scenario_text
from webboard.cards.reader import read_scenario
from webboard.model import Scenario

RUNS = 3
BOARDS = ("village", "mill-road", "forest-road")
BEAT = (0.28, 0.38)
PATIENCE = 120_000  # ms
STRAYER, MEANT = "2G2", "2G1"
_LOADED = """() => {
  const count = document.images.length;
  if (count !== window.count || document.getElementById("world").ariaBusy !== "false") window.since = Date.now();
  window.count = count;
  return Date.now() - window.since > 1500;
}"""


class Longest(NamedTuple):
    """In ms."""

    wall: float
    cpu: float


def three_boards() -> Scenario:
    """With 121 counters, a third of them marked, and two starshells. The Germans are too far off to fire."""
    rows = [(column, row) for column in "BCDEFGHIJKLM" for row in range(1, 6)]
    marks = ("", "carries=MMG", "cx")
    units = [f"s us 3-4-6 {STRAYER}"]
    units += [f"a{n} us 6-6-6 1{column}{row + 4} {marks[n % 3]}" for n, (column, row) in enumerate(rows)]
    units += [f"g{n} de 4-6-7 3{column}{row} {'concealed' * (n % 2)}" for n, (column, row) in enumerate(rows)]
    text = scenario_text(*units, map={"boards": BOARDS}, start={"starshells": ["2R5", "1W5"]})
    return read_scenario(text + "\n[script]\ndice = [6, 4, 5, 2]\n", "frames")


def pan(seat: Seat) -> None:
    mouse = seat.page.mouse
    for start, end in (((1000, 850), (200, 200)), ((200, 200), (1000, 850))) * 2:
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=30)
        mouse.up()


def zoom(seat: Seat) -> None:
    """Out to the whole map, far in, and back, with a rest after each so that it is drawn sharp."""
    seat.page.mouse.move(580, 500)
    for pixels, notches in ((100, 4), (-100, 10), (100, 6)):
        for _ in range(notches):
            seat.page.mouse.wheel(0, pixels)
            seat.page.wait_for_timeout(16)
        seat.page.wait_for_timeout(700)


def stray(seat: Seat) -> None:
    """From the key that gives the order to the last chevron."""
    seat.page.keyboard.press("Enter")
    seat.page.wait_for_timeout(3000)  # asking the page meanwhile would give it tasks of our own


def trace(browser: Browser, page: Page, act: Callable[[], None]) -> list[dict[str, Any]]:
    """The events of the page's main thread."""
    browser.start_tracing(page=page, categories=["devtools.timeline", "disabled-by-default-devtools.timeline"])
    act()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    mains = {(one["pid"], one["tid"]) for one in events if one.get("args", {}).get("name") == "CrRendererMain"}
    return [one for one in events if (one["pid"], one["tid"]) in mains]


def _longest(events: list[dict[str, Any]]) -> Longest:
    tasks = [one for one in events if one["name"] == "RunTask"]
    return Longest(*(max(task.get(field, 0) for task in tasks) / 1000 for field in ("dur", "tdur")))


def _run(browser: Browser, served: Served, scenario: Scenario) -> dict[str, Longest]:
    token = served.server.lobby.create(scenario, "both").token
    with browser.new_context(viewport={"width": 1600, "height": 1000}) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        seat = Seat(page).open(f"{served.url}/play#{token}")
        page.keyboard.type(f"g{STRAYER}\n")
        page.wait_for_function(_LOADED, polling=200)
        found = {act.__name__: _longest(trace(browser, page, lambda act=act: act(seat))) for act in (zoom, pan)}
        page.keyboard.type(f"g{STRAYER}\n\ng{MEANT}\n\n")
        expect(seat.drawn("[data-layer=plan] .path")).to_be_attached()
        page.wait_for_function(_LOADED, polling=200)
        found["stray"] = _longest(trace(browser, page, lambda: stray(seat)))
        expect(seat.drawn(".stride.stray").first).to_be_attached()
        return found


def measure(runs: int = RUNS) -> dict[str, Longest]:
    """For "pan", "zoom" and "stray": the longest task of a run, as the median of the runs."""
    expect.set_options(timeout=PATIENCE)
    scenario = three_boards()
    with tempfile.TemporaryDirectory() as folder, Served(Path(folder), BEAT) as served, sync_playwright() as playwright:
        browser = launch(playwright)
        found = [_run(browser, served, scenario) for _ in range(runs)]
    return {
        name: Longest(*map(statistics.median, zip(*(run[name] for run in found), strict=True))) for name in found[0]
    }
