"""Small games to look at, and the lightness of what a browser has drawn."""

import base64

import requests

from tests.table import scenario_text

STILL = "() => !document.getAnimations().length && document.getElementById('world').ariaBusy === 'false'"
# Done in the page, which can read a PNG. CIE L*: 0 is black and 100 white.
_LIGHTNESS = """async ([png, places, radius]) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const linear = (byte) => (byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
  return places.map(([x, y]) => {
    if (x < 0 || y < 0 || x > picture.width || y > picture.height) throw new Error(`${x}, ${y} is out of the window`);
    const { data } = canvas.getImageData(Math.round(x - radius), Math.round(y - radius), 2 * radius, 2 * radius);
    return Array.from({ length: data.length / 4 }, (_, pixel) => {
      const [red, green, blue] = [0, 1, 2].map((channel) => linear(data[4 * pixel + channel]));
      return Math.max(0, 116 * Math.cbrt(0.2126 * red + 0.7152 * green + 0.0722 * blue) - 16);
    });
  });
}"""


def greys(page, places, radius):
    """The lightness of each pixel in a square round each place. `page` is Playwright's, or Firefox's tab."""
    return page.evaluate(_LIGHTNESS, [base64.b64encode(page.screenshot()).decode(), list(places), radius])


def game(url, *units, side="both", dice=(), **setting):
    """The link to a new game, written as for tests.table."""
    toml = scenario_text(*units, **setting) + (f"\n[script]\ndice = {list(dice)}\n" if dice else "")
    made = requests.post(f"{url}/api/games", json={"toml": toml, "side": side}, timeout=30)
    assert made.ok, made.text
    return f"{url}/play#{made.json()['token']}"


def skirmish(url):
    """The squad in C3 is fired on from F3 if it steps to D3. B3 is moonlit, B7 dark and J6 illuminated."""
    return game(
        url,
        "a us 6-6-6 C3",
        "g de 4-6-7 F3",
        "h de 2-4-7 K1",
        nvr=3,
        map={"from": "A1", "to": "M8"},
        start={"starshells": ["K7"]},
        dice=(5, 6),
    )
