"""The first scenario from set-up to victory, in two browsers."""

import contextlib
import re

from playwright.sync_api import TimeoutError as Gone
from playwright.sync_api import expect

GOING_ON = re.compile(r"^(Finish set-up|Scout no more|Fire|Go on|Pass|Take the shot|Keep your|End the phase|Choose)")
MOST_LOOKS = 600


def go_on(player):
    """Takes the first way on that is offered. A phase that passes by itself may take the button away first."""
    button = player.prompt.get_by_role("button", name=GOING_ON).first
    if button.count():
        with contextlib.suppress(Gone):
            button.click(timeout=1500)
    player.page.wait_for_timeout(100)


def play_until(done, *players):
    for _ in range(MOST_LOOKS):
        for player in players:
            if done():
                return
            go_on(player)
    raise AssertionError([player.prompt.inner_text() for player in players])


def test_americans_who_enter_and_never_close_in_lose_the_first_night(seat, url):
    us = seat().start(url, "first-night", "us")
    de = seat().open(us.links()["invite"])
    de.press("Suggest a set-up")
    expect(de.button("Suggest another")).to_be_visible()

    ends = [player.page.locator(".reckoning") for player in (us, de)]
    play_until(lambda: all(end.count() for end in ends), us, de)

    for player in (us, de):
        expect(player.prompt).to_contain_text("Germans")
        expect(player.drawn('.counter[data-hex^="A"]').first).to_be_attached()
        expect(player.drawn('.counter[aria-label^="?"]')).to_have_count(0)
