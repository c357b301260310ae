"""Someone at work in the editor."""

from playwright.sync_api import expect


class Author:
    def __init__(self, seat):
        self.seat, self.page = seat, seat.page

    def settle(self):
        expect(self.page.locator("body")).to_have_attribute("aria-busy", "false")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        self.settle()

    def drag(self, tool, *points):
        if tool:
            self.press(tool)
        first, *rest = (self.seat.where(point) if isinstance(point, str) else point for point in points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()
        self.settle()

    def between(self, one, other):
        return [(a + b) / 2 for a, b in zip(self.seat.where(one), self.seat.where(other), strict=True)]

    def choose(self, control, label):
        control.select_option(label=label)
        self.settle()

    @property
    def draft(self):
        return self.page.evaluate("JSON.parse(sessionStorage.getItem('editor')).now.draft")
