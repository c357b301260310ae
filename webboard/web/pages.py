"""The pages and their pictures. A page is a shell: a token travels in the fragment, and so reaches no log."""

import gzip
from typing import NamedTuple

from flask import Blueprint, Response, abort, render_template, request
from markupsafe import Markup

from webboard.render.scene import Box, around, thumbnail
from webboard.render.terrain import PALETTES
from webboard.rules import engine
from webboard.rules.dice import Dice
from webboard.rules.events import SPECTATOR
from webboard.rules.notation import read_order
from webboard.rules.orders import Enter, Move
from webboard.rules.scenario import Scenario
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.view import view_of
from webboard.web.site import site, speaker
from webboard.words.speaker import LANGUAGES

pages = Blueprint("pages", __name__)
_CARD_SHAPE = 1.5
_WIDE_CARD_SHAPE = 2.3
_FIRST_LOOK = "example-c"  # the quickest way to see a unit stray


class Card(NamedTuple):
    name: str
    scenario: Scenario
    thumbnail: Markup


@pages.app_context_processor
def _words() -> dict[str, object]:
    return {"t": speaker(), "languages": LANGUAGES}


@pages.get("/")
def front() -> str:
    cards = [
        Card(name, scenario, Markup(thumbnail(*_framed(scenario), name, f"/thumbnails/{name}")))
        for name, scenario in site().scenarios.items()
    ]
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


@pages.get("/thumbnails/<name>/<palette>.svg")
def thumbnail_ground(name: str, palette: str) -> Response:
    scenario = site().scenarios.get(name)
    if scenario is None or palette not in PALETTES:
        abort(404)
    return _picture(site().art(scenario.setting).thumbnail(_framed(scenario)[1], palette), "max-age=3600")


def _framed(scenario: Scenario) -> tuple[Desk, Box]:
    """The opening as a watcher knows it, and the part of the map where things happen."""
    desk = Desk(view_of(engine.begin(scenario, Dice(b"card")).state, SPECTATOR), Draft())
    units = desk.position.units.values()
    victory = scenario.setting.victory
    hexes = [unit.hex for unit in units] or (list(victory.control) if victory else [])
    if scenario.script:
        orders = [read_order(cue.order) for cue in scenario.script.cues]
        hexes = [unit.hex for unit in units if unit.side == desk.position.attacker]
        hexes += [
            leg.hex for order in orders if isinstance(order, Move) for leg in order.path if isinstance(leg, Enter)
        ]
    return desk, around(
        desk.position,
        hexes,
        margin=7 if scenario.setting.whole else 1.8,
        shape=_CARD_SHAPE if scenario.script else _WIDE_CARD_SHAPE,
    )


def _picture(gzipped: bytes, cache: str) -> Response:
    zipped = request.accept_encodings["gzip"] > 0
    response = Response(gzipped if zipped else gzip.decompress(gzipped), mimetype="image/svg+xml")
    response.headers.update(
        {"Cache-Control": cache, "Vary": "Accept-Encoding"} | ({"Content-Encoding": "gzip"} if zipped else {})
    )
    return response
