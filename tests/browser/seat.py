"""A person at a browser, who only points, clicks and reads."""

import re

from playwright.sync_api import expect

from webboard.board.hexes import Hex

ON_SCREEN = """([x, y]) => {
  const view = new DOMMatrix(getComputedStyle(document.getElementById("world")).transform);
  const { left, top } = document.getElementById("map").getBoundingClientRect();
  return [left + view.e + x * view.a, top + view.f + y * view.d];
}"""


class Seat:
    def __init__(self, page):
        self.page = page
        self.prompt = page.locator(".prompt")
        self.log = page.locator("#log")
        self.hint = page.locator(".hint")

    def start(self, url, scenario, side="both"):
        self.page.goto(url)
        self.page.click(f".card[data-scenario={scenario}] [data-side={side}]")
        return self.seated()

    def open(self, link):
        self.page.goto(link)
        if "/join#" in link:
            self.page.click("#join")
        return self.seated()

    def seated(self):
        expect(self.prompt.locator("h1")).to_be_attached()
        return self

    def links(self):
        """From the dialog, which opens by itself for one who invites."""
        expect(self.page.locator("#share")).to_be_visible()
        found = {name: self.page.input_value(f"#link-{name}") for name in ("invite", "watch", "own")}
        self.page.click("#share form button")
        return found

    def where(self, hex):
        self.page.evaluate(
            "Promise.allSettled(document.getElementById('world').getAnimations().map((a) => a.finished))"
        )
        return self.page.evaluate(ON_SCREEN, Hex.parse(hex).centre)

    def select(self, hex):
        self.page.mouse.click(*self.where(hex))
        expect(self.counter(hex, ".selected")).to_be_attached()

    def lay(self, *hexes):
        for hex in hexes:
            self.page.mouse.click(*self.where(hex))
            expect(self.prompt.locator("h1")).to_contain_text(re.compile(rf" {hex}\?"))

    def point_at(self, hex):
        self.page.mouse.move(*self.where(hex))
        return self.page.locator("#tip")

    def press(self, name):
        self.button(name).click()

    def button(self, name):
        return self.page.locator(".panel").get_by_role("button", name=name, exact=True).first

    def toggle(self, name):
        self.press(name)
        expect(self.button(name)).to_have_attribute("aria-pressed", "true")

    def bypass(self, hex, beside):
        box = self.page.locator(f'.handle[data-value="{hex}/{beside}"]').bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(self.page.locator("section.path")).to_contain_text(hex)

    def counter(self, hex, more=""):
        return self.page.locator(f'.counter[data-hex="{hex}"]{more}')

    def drawn(self, selector):
        return self.page.locator(f"#world {selector}")
