"""The table and the dice that belong to the moment on show: for the projector, and beside a lesson's caption."""

import re
from collections.abc import Sequence
from itertools import pairwise

from webboard.games.game import Game
from webboard.model import Event, Position
from webboard.model.events import REFEREE, heard_by
from webboard.view.draft_context import DraftContext
from webboard.web.panels.charts import Chart, chart_of, sight_chart
from webboard.web.panels.fragments import fragment
from webboard.web.screens.action import pointed_at
from webboard.words.speaker import Speaker

_ROLLS_SHOWN = 2
_ROLL_NAMED = re.compile(r"\{\s*(?:roll|coloured|white|total)\s+(\d+)\s*\}")


def table_and_dice(game: Game, role: str, position: Position, language: str) -> tuple[Chart | None, Sequence[Event]]:
    lesson, events = game.metadata.lesson, thrown(game, role) or latest(game, role)
    named = lesson.slide.step.chart if lesson and lesson.slide else ""
    spoken_of, with_them = _rolls_spoken_of(game, role, language)
    if spoken_of and named != "costs":
        events = with_them
    if lesson and named == "sight":
        targets = (unit for hex in pointed_at(lesson, position) for unit in position.units.values() if unit.hex == hex)
        return sight_chart(position.night.nvr, next(targets, None)), spoken_of
    chart = chart_of(events, named, game.logs[role])
    rolls = chart.rolls if chart else [event for event in events if event.dice and not named][-_ROLLS_SHOWN:]
    return chart, rolls if all(roll in rolls for roll in spoken_of) else spoken_of


def lesson_chart(game: Game, role: str, context: DraftContext, speak: Speaker) -> str:
    """It makes way for a question and for stray lines. The log has the costs."""
    lesson = game.metadata.lesson
    if not (lesson and lesson.slide) or lesson.asking or lesson.slide.step.strays:
        return ""
    chart, _ = table_and_dice(game, role, context.position, speak.language)
    return fragment("chart", t=speak, chart=chart) if chart and chart.name != "costs" else ""


def thrown(game: Game, role: str) -> list[Event]:
    """What has come of an order that waits for more real dice."""
    metadata = game.metadata
    so_far = metadata.held.so_far if metadata.held else ()
    return heard_by(metadata.knower(role), so_far)


def latest(game: Game, role: str) -> Sequence[Event]:
    """What the role may know of the last order that it heard of, and of all that followed by itself."""
    knower, told = game.metadata.knower(role), list[Event]()
    for record in reversed(game.history.records):
        heard = heard_by(knower, record.events)
        told[:0] = heard
        if heard and record.by != "autopass":
            break
    return told


def _rolls_spoken_of(game: Game, role: str, language: str) -> tuple[list[Event], list[Event]]:
    """Those whose figures are in the caption, and all the events of their step, as far as the role may know."""
    metadata, records = game.metadata, game.history.records
    lesson, knower = metadata.lesson, metadata.knower(role)
    if not (lesson and lesson.step):
        return [], []
    caption = lesson.steps[lesson.step - 1].caption.in_language(language)
    numbers = {int(number) for number in _ROLL_NAMED.findall(caption)}
    for start, end in reversed(list(pairwise(lesson.stops[: lesson.step + 1]))) if numbers else ():
        events = [event for record in records if start < record.number <= end for event in record.events]
        if rolls := [event for event in events if event.dice and event.known_to(REFEREE)]:
            named = [roll for number, roll in enumerate(rolls, 1) if number in numbers and roll.known_to(knower)]
            return named[-_ROLLS_SHOWN:], heard_by(knower, events)
    return [], []
