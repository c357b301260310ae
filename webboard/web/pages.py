"""The pages and their pictures. A page is a shell: a token travels in the fragment, and so reaches no log."""

import gzip
from typing import NamedTuple

from flask import Blueprint, Response, abort, render_template, request
from markupsafe import Markup

from webboard.render.scene import Box, around, cast
from webboard.rules import engine
from webboard.rules.events import SPECTATOR
from webboard.rules.position import Position
from webboard.rules.scenario import Scenario
from webboard.view.view import view_of
from webboard.web.site import site, speaker
from webboard.words.say import say
from webboard.words.speaker import LANGUAGES

pages = Blueprint("pages", __name__)
_CARD_SHAPE = 1.9
_FIRST_LOOK = "example-c"  # the quickest way to see a unit stray


class Card(NamedTuple):
    name: str
    scenario: Scenario
    cast: Markup


@pages.app_context_processor
def _words() -> dict[str, object]:
    return {"t": speaker(), "say": say, "languages": LANGUAGES}


@pages.get("/")
def front() -> str:
    cards = [Card(name, scenario, Markup(cast(*_framed(scenario)))) for name, scenario in site().scenarios.items()]
    return render_template("front.html", cards=cards, first_look=_FIRST_LOOK)


@pages.get("/play")
def play() -> str:
    return render_template("play.html")


@pages.get("/join")
def join() -> str:
    return render_template("join.html")


@pages.get("/terrain/<game>/<palette>/<int(signed=True):column>/<int(signed=True):row>.svg")
def block(game: str, palette: str, column: int, row: int) -> Response:
    found = site().lobby.game(game) or abort(404)
    try:
        return _picture(site().art(found.scenario.setting).block(column, row, palette), "max-age=86400")
    except KeyError:
        abort(404)


@pages.get("/thumbnails/<name>.svg")
def thumbnail(name: str) -> Response:
    scenario = site().scenarios.get(name) or abort(404)
    return _picture(site().art(scenario.setting).thumbnail(_framed(scenario)[1]), "max-age=3600")


def _framed(scenario: Scenario) -> tuple[Position, Box]:
    """The opening position as a watcher knows it, and the part of the map where it starts."""
    position = view_of(engine.begin(scenario).state, SPECTATOR).position
    first = position.units_of(position.attacker)
    near = [unit.hex for unit in position.units.values() if any(unit.hex.range_to(one.hex) < 7 for one in first)]
    hexes = near if scenario.script else [unit.hex for unit in position.units.values()]
    return position, around(position, hexes, margin=1.3, shape=_CARD_SHAPE)


def _picture(gzipped: bytes, cache: str) -> Response:
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(gzipped if zipped else gzip.decompress(gzipped), mimetype="image/svg+xml")
    response.headers.update(
        {"Cache-Control": cache, "Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if zipped else {})
    )
    return response
