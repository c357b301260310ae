"""What the browser draws, measured in lightness alone."""

from itertools import combinations
from statistics import mean, median

from playwright.sync_api import expect

from tests.browser.scenes import STILL, game, greys

MARKS = ("broken", "pinned", "cx", "ti", "first-fire", "final-fire", "prep-fire")


def _drawn(player):
    for palette in ("dark", "moon"):
        expect(player.drawn(f"[data-palette={palette}] img").first).to_be_attached()
    player.page.wait_for_function(STILL)
    return player


def _unlike(one, other):
    """The share of pixels that differ plainly."""
    return mean(abs(a - b) > 30 for a, b in zip(one, other, strict=True))


def test_dark_moonlit_and_illuminated_ground_are_three_greys_on_the_page_and_the_projector(seat, url):
    units = "a us 6-6-6 C3", "g de 4-6-7 F5"
    player = seat(art=True).open(game(url, *units, nvr=1, map={"from": "A1", "to": "K7"}, start={"starshells": ["H5"]}))
    page = player.page
    page.click("[data-action=share]")
    expect(page.locator("#share")).to_be_visible()
    for link in (page.url, page.input_value("#link-projector")):
        page.goto("about:blank")
        page.goto(link)
        expect(player.drawn("[data-palette=lit] img").first).to_be_attached()
        dark, moon, lit = map(median, greys(page, map(_drawn(player).where, ("C5", "C4", "F4")), 8))
        assert dark + 20 < moon < lit - 20, link


def test_the_sides_a_question_mark_and_the_markers_differ_without_hue(seat, url):
    marked = [f"m{index} us 6-6-6 {'ACEGIKM'[index]}5 {mark}" for index, mark in enumerate(MARKS)]
    units = "a us 6-6-6 C2", "g de 4-6-7 E2", "h de 4-6-7 I1 concealed"
    player = _drawn(
        seat(art=True, reduced_motion="reduce").open(game(url, *units, *marked, map={"from": "A1", "to": "M6"}))
    )
    pale, dark, unknown = greys(player.page, map(player.where, ("C2", "E2", "I1")), 20)
    assert median(pale) > median(dark) + 40
    assert median(pale) > median(unknown) + 40
    assert _unlike(dark, unknown) > 0.2

    # Zoomed out, a tab has no word and only its glyph is left.
    boxes = [player.drawn(f".tab.{mark} use").bounding_box() for mark in MARKS]
    glyphs = greys(player.page, ((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes), 4)
    alike = [
        (a, b) for (a, one), (b, other) in combinations(zip(MARKS, glyphs, strict=True), 2) if _unlike(one, other) < 0.1
    ]
    assert alike == []
