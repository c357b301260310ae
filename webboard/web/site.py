"""What the routes and socket handlers of one running app share."""

import threading
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from flask import current_app, request

from webboard.games.lessons.lesson import Lesson
from webboard.games.lessons.reader import load_lesson, shipped_lessons
from webboard.games.lobby import Lobby
from webboard.render.terrain import TerrainArt
from webboard.rules.reader import load_scenario, shipped
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Scenario, Setting
from webboard.web.address import Address
from webboard.words.speaker import LANGUAGES, Speaker

_MAPS_KEPT = 16
_Shipped = TypeVar("_Shipped", Scenario, Lesson)


@dataclass
class Site:
    lobby: Lobby
    address: Address
    _art: dict[tuple[str, int], TerrainArt] = field(default_factory=dict)  # the least recently used first
    _art_lock: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        return {name: load_scenario(name) for name in shipped()}

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        return {name: load_lesson(name) for name in shipped_lessons()}

    def scenario(self, name: str) -> Scenario:
        return _named(self.scenarios, name)

    def lesson(self, name: str) -> Lesson:
        return _named(self.lessons, name)

    def art(self, setting: Setting) -> TerrainArt:
        """A map is drawn once, however many games are played on it."""
        key = setting.board.digest, setting.month
        with self._art_lock:
            self._art[key] = self._art.pop(key) if key in self._art else TerrainArt(setting.board, setting.month)
            if len(self._art) > _MAPS_KEPT:
                del self._art[next(iter(self._art))]
            return self._art[key]


def _named(shelf: dict[str, _Shipped], name: str) -> _Shipped:
    if found := shelf.get(name.strip().lower()):
        return found
    raise Refusal("", "refusal.no-scenario", name=name.strip().lower()[:40], names=", ".join(shelf))


def site() -> Site:
    found: Site = current_app.extensions["webboard"]
    return found


def language() -> str:
    """The viewer's own choice, or else the browser's."""
    chosen = request.args.get("lang") or request.cookies.get("lang")
    return chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES) or LANGUAGES[0]


def speaker(side: str | None = None) -> Speaker:
    return Speaker(language(), side)
