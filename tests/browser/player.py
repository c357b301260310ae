"""A person who plays a whole game from what the page offers, and so copes with any dice."""

import math
import re

from playwright.sync_api import expect

from webboard.board import Hex

# Socket.IO sends a question as 42<id>[...], and its answer comes as 43<id>[...], after all that it caused.
COUNT_ANSWERS = """
const unanswered = new Set(), heard = new WeakSet(), send = WebSocket.prototype.send;
WebSocket.prototype.send = function (frame) {
  if (!heard.has(this)) this.addEventListener("message", ({ data }) => unanswered.delete(/^43(\\d+)/.exec(data)?.[1]));
  heard.add(this);
  const id = /^42(\\d+)/.exec(frame)?.[1];
  if (id) unanswered.add(id);
  return send.call(this, frame);
};
window.answered = async () => {
  const deadline = Date.now() + 30000;
  while (unanswered.size) {
    if (Date.now() > deadline) throw new Error("the server did not answer a click");
    await new Promise((done) => setTimeout(done, 2));
  }
};
"""

_READ = """async () => {
  await answered();
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector)?.textContent ?? "";
  return {
    waits: Boolean(document.querySelector(".prompt.wait, .clock")),
    kicker: text(".prompt .kicker"),
    title: text(".prompt h1"),
    note: text(".prompt .note"),
    refusal: text(".prompt .refusal"),
    buttons: all(".prompt button").map((button) => button.firstChild.textContent),
    turn: text(".heading > p"),
    ready: all(".counter.ready").map((counter) => counter.dataset.units),
    dots: all(".reach .spots").map((dots) => dots.getAttribute("d")).join(""),
  };
}"""

_PLACE = """(counter) => {
  const { x, y, width, height } = counter.querySelector("use[href^='#blank']").getBoundingClientRect();
  return [counter.dataset.hex, x + width / 2, y + height / 2];
}"""


class Player:
    """Each click waits for its answer, and leaves in `sees` what the page then shows."""

    def __init__(self, seat, board):
        self.seat, self.page = seat, seat.page
        self._hexes = sorted(board.hexes)
        self.sees = {}
        self.page.add_init_script(COUNT_ANSWERS)

    def look(self):
        self.sees = self.page.evaluate(_READ)
        return self.sees

    def offers(self, name):
        return name in self.sees["buttons"]

    def press(self, name):
        self._click(self.seat.prompt.get_by_role("button", name=name, exact=True))

    def click_hex(self, hex):
        self.page.mouse.click(*self.seat.where(str(hex)))
        self.look()

    def pick_up(self, units):
        """Selects a counter on the map, and says where it is."""
        self.page.keyboard.press("Escape")
        self.look()
        hex, x, y = self.page.locator(f'.counter[data-units="{units}"]').evaluate(_PLACE)
        self.page.mouse.click(x, y)
        self.look()
        return Hex.parse(hex)

    def pick_from_the_tray(self):
        """Whether any counter was waiting to enter."""
        waiting = self.page.locator(".tray .piles button.ready")
        if found := waiting.count():
            self._click(waiting.first)
        return bool(found)

    def dotted(self):
        """The hexes that the map marks as open to a click."""
        dots = [(int(x), int(y)) for x, y in re.findall(r"M(-?\d+) (-?\d+)", self.sees["dots"])]
        return [hex for hex in self._hexes if any(math.dist(hex.centre, dot) < 2 for dot in dots)]

    def places(self, counters):
        names = self.seat.drawn(counters).evaluate_all("all => all.map((one) => one.dataset.hex)")
        return set(map(Hex.parse, names))

    def logged(self, words):
        return self.seat.log.locator("li b", has_text=words)

    def show_the_whole_map(self):
        self._click(self.page.locator("[data-zoom=fit]"))
        expect(self.page.locator("#world")).to_have_attribute("aria-busy", "false")

    def _click(self, control):
        control.click()
        assert not self.look()["refusal"]
