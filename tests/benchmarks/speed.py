"""How fast a game feels: python -m tests.benchmarks.speed [SCENARIO]

It plays the largest shipped scenario, or the one named, on a server in another process, and prints the rows of the
table in docs/architecture.md. The `random` bot gives every order of both sides over a socket, with a watcher.
"""

import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

import requests
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.served import PATIENCE, Client, serving
from webboard.bots import BOTS
from webboard.games.lobby import Lobby
from webboard.games.selfplay import selfplay
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.rules.orders import Enter, Move
from webboard.rules.reader import load_scenario, shipped
from webboard.view.view import view_of

GAMES = 2
PLAY_SECONDS = 28  # a game still going by then is cut short, and the report says so
SELFPLAY_GAMES = 20
SELFPLAY_SECONDS = 4  # after which no more are begun
PAGE_LOADS = 5
PAGE_SECONDS = 12  # likewise
BOT = BOTS["random"]

# What is measured: its name in the table, its unit and its goal.
ROWS = {
    "order": ("An order reaches the opponent's client", "ms", "25 ms at p95"),
    "update": ("An update ({over} of {updates:,} are over 10 KB, and the largest is {largest:.1f} KB)", "KB", "10 KB"),
    "whole": ("An update with everything in it, as the game opens or ends", "KB", ""),
    "api": ("A path preview by `/api/preview`", "ms", "15 ms"),
    "infantry": ("A path preview by click, with its markup: infantry", "ms", "15 ms"),
    "vehicle": ("The same for a vehicle", "ms", "15 ms"),
    "select": ("Selecting a mover, until its hexes in reach have come", "ms", ""),
    "counters": ("First page, empty cache: panel and counters ({loads} loads)", "s", "1 s"),
    "terrain": ("First page: all terrain in view", "s", "1 s"),
}


def largest():
    """By hexes, and then by units."""
    scenarios = {name: load_scenario(name) for name in shipped()}
    return max(scenarios, key=lambda name: (len(scenarios[name].setting.board.hexes), len(scenarios[name].units)))


def ms_since(start, end=None):
    return 1000 * ((end or time.perf_counter()) - start)


def kilobytes(message):
    return len(json.dumps(message, separators=(",", ":"))) / 1000


class TimedClient(Client):
    """Notes when each update and each new draft came."""

    def __init__(self, url, token):
        self.url, self.token = url, token
        self.arrivals, self.drafts = [], []
        super().__init__(url, {"token": token})

    def _on_update(self, update):
        self.arrivals.append(time.perf_counter())
        super()._on_update(update)

    def _on_screen(self, screen):
        if "draft" in screen:
            self.drafts.append((screen["draft"], time.perf_counter()))
        super()._on_screen(screen)

    def click(self, what, value=""):
        """The path now drafted, and the ms until it came. It returns once the hexes in reach have come too."""
        start = time.perf_counter()
        assert self.call("click", {"what": what, "value": value}) == {"ok": True}
        draft, arrived = self.drafts[-1]
        return draft.get("path"), ms_since(start, arrived)

    def catch_up(self):
        """A socket's messages keep their order, so all that was sent before this answer has come."""
        assert self.call("point", [-9, -9]) == {"ok": True}  # off the map, which costs the server nothing


def preview(client, view, move, figures):
    """Lays the move's first and last hex by clicks, as a player does, and then previews it as a program does."""
    client.click("clear")
    start = time.perf_counter()
    path, _ = client.click("counter", ",".join(move.units))
    figures["select"].append(ms_since(start))
    kind = "vehicle" if view.position.named(view.side, move.units)[0].is_vehicle else "infantry"
    hexes = [str(leg.hex) for leg in move.path if isinstance(leg, Enter)]
    for hex in dict.fromkeys(hexes[:1] + hexes[-1:]):
        before, (path, shown_after) = path, client.click("hex", hex)
        if path and path != before:
            figures[kind].append(shown_after)

    bearer, start = {"Authorization": f"Bearer {client.token}"}, time.perf_counter()
    answer = requests.post(f"{client.url}/api/preview", headers=bearer, json={"text": str(move)}, timeout=PATIENCE)
    figures["api"].append(ms_since(start))
    assert answer.ok, (str(move), answer.text)


def play(scenario, seed, seats, watcher, deadline, figures):
    """The orders given, and whether the game ended. The bot reads a copy of the game, kept in step by the same seed."""
    dice, chance, count = Dice(seed), Random(seed), 0
    state = engine.begin(scenario, dice).state
    while (side := state.decider) and time.perf_counter() < deadline:
        giver, opponent, view = seats[side], seats[scenario.setting.enemy_of(side)], view_of(state, side)
        order = BOT(view, chance)
        if isinstance(order, Move):
            preview(giver, view, order, figures)
        heard, start = len(opponent.arrivals), time.perf_counter()
        answer = giver.order(str(order))
        assert answer == {"ok": True}, (str(order), answer)
        opponent.catch_up()
        watcher.catch_up()
        if len(opponent.arrivals) > heard:  # a secret order sends the opponent nothing
            figures["order"].append(ms_since(start, opponent.arrivals[heard]))
        state, count = engine.give(state, side, order, dice).state, count + 1
    return count, state.decider is None


def play_games(scenario, figures):
    sides = [side.id for side in scenario.setting.sides]
    seeds, played = [str(number).encode() for number in range(1, GAMES + 1)], []
    with tempfile.TemporaryDirectory() as folder:
        with closing(Lobby(Path(folder))) as lobby:  # the wire lets nobody choose a seed
            keys = [lobby.create(scenario, sides[0], scripted=False, seed=seed) for seed in seeds]
            tokens = [(one.token, lobby.join(one.invite), one.watch) for one in keys]
        with serving(folder) as url:
            deadline = time.perf_counter() + PLAY_SECONDS
            for seed, three in zip(seeds, tokens, strict=True):
                with ExitStack() as stack:
                    *players, watcher = (stack.enter_context(closing(TimedClient(url, token))) for token in three)
                    for player in players:  # so that every decision is an order, and none a beat
                        assert player.call("settings", {"standing": "always", "auto_pass": False}) == {"ok": True}
                    for player in players:
                        player.catch_up()
                    seats = dict(zip(sides, players, strict=True))
                    played.append(play(scenario, seed, seats, watcher, deadline, figures))
                for update in (update for client in (*players, watcher) for update in client.updates):
                    whole = "map" in update or update.get("over")
                    figures["whole" if whole else "update"].append(kilobytes(update))
                if time.perf_counter() > deadline - PLAY_SECONDS / 2:  # another would not end in time
                    break
    return played


_STOPWATCH = """
const frame = () => new Promise(requestAnimationFrame);
async function when(holds) {
  while (!holds()) await frame();
  await frame();
  return performance.now() / 1000;
}
const drawn = async () => {
  const counters = await when(() => document.querySelector(".counter"));
  await when(() => document.querySelector("#world[aria-busy=false]"));
  return [counters, await when(() => true)];
};
const late = new Promise((_, fail) => setTimeout(fail, 15000, new Error("the page was not drawn")));
window.drawn = Promise.race([drawn(), late]);
"""


def first_page(browser, name, scenario):
    """The seconds until the panel and counters show, and until all terrain in view does.

    The server is new and the cache empty. The side that sets up first has taken the suggested set-up.
    """
    state = engine.begin(scenario, Dice(b"1")).state
    side = state.decider if scenario.setting.whole else state.position.attacker
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder) as url,
        browser.new_context(viewport={"width": 1600, "height": 1000}) as context,
    ):
        page = context.new_page()
        page.add_init_script(_STOPWATCH)
        made = requests.post(f"{url}/api/games", json={"scenario": name, "side": side}, timeout=PATIENCE)
        token = made.json()["token"]
        if scenario.setting.whole:
            with closing(Client(url, {"token": token})) as client:
                client.play("suggest")
        page.goto(f"{url}/play#{token}", wait_until="commit")
        return page.evaluate("window.drawn")


def load_pages(name, scenario, figures):
    with sync_playwright() as playwright:
        browser, deadline = launch(playwright), time.perf_counter() + PAGE_SECONDS
        while len(figures["counters"]) < PAGE_LOADS and time.perf_counter() < deadline:
            counters, terrain = first_page(browser, name, scenario)
            figures["counters"].append(counters)
            figures["terrain"].append(terrain)


def selfplay_rates(scenario):
    """Orders a second in each game, with the bot's thinking and the check of the invariants."""
    rates, deadline = [], time.perf_counter() + SELFPLAY_SECONDS
    while len(rates) < SELFPLAY_GAMES and time.perf_counter() < deadline:
        tally = selfplay(scenario, [BOT, BOT], games=1, seed=len(rates) + 1)
        assert not tally.faults, tally.faults
        rates.append(tally.orders / tally.seconds)
    return rates


def rounded(value):
    return f"{value:.{2 if value < 1 else 1 if value < 20 else 0}f}"


def row(*cells):
    print("|" + "|".join(f" {cell} " if cell else " " for cell in cells) + "|")


def main(name):
    scenario, figures = load_scenario(name), defaultdict(list)
    played = play_games(scenario, figures)
    load_pages(name, scenario, figures)
    rates = selfplay_rates(scenario)

    games = ", ".join(f"{count:,}{'' if ended else ' (cut short)'}" for count, ended in played)
    print(f"`{name}`: {len(scenario.setting.board.hexes)} hexes, {len(scenario.units)} units. Orders by game: {games}.")
    print()
    row("Measure", "Median", "p95", "Goal")
    row(*["---"] * 4)
    sizes = figures["update"]
    facts = {"updates": len(sizes), "over": sum(size > 10 for size in sizes), "largest": max(sizes)}
    facts["loads"] = len(figures["counters"])
    for key, (measure, unit, goal) in ROWS.items():
        if values := figures[key]:
            p95 = statistics.quantiles(values, n=20, method="inclusive")[-1] if values[1:] else values[0]
            median = statistics.median(values)
            row(measure.format(**facts), f"{rounded(median)} {unit}", f"{rounded(p95)} {unit}", goal)
    row(f"Random self-play, orders a second ({len(rates)} games)", f"{statistics.median(rates):,.0f}", "", "1,000")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else largest())
