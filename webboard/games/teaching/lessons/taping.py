"""Recording a lesson: each of the instructor's orders opens a step, and what is done for the seats joins it."""

from itertools import pairwise

from msgspec.structs import replace

from webboard.games.metadata import Metadata, Teaching
from webboard.games.store.history import History
from webboard.games.store.store import Entry
from webboard.games.take_back import is_take_back
from webboard.games.teaching.lessons.lesson import Slide, Step
from webboard.model import Setting
from webboard.model.events import REFEREE


def taped(metadata: Metadata, history: History) -> Teaching | None:
    """A new step shows what the class is shown. One that is off the line to the head is cut, and kept for a return."""
    teaching = metadata.recording
    if teaching is None:
        return metadata.teaching
    places = {record.number: index for index, record in enumerate(history.records)}
    stops = [stop for stop in teaching.stops if stop in places]
    steps, slides = list(teaching.steps[: len(stops) - 1]), list(teaching.slides[: len(stops) - 1])
    for last, record in pairwise(history.records[places[stops[-1]] :]):
        lines = _lines(record, history.state.position.setting)
        written = last.by == "lesson" and steps and steps[-1].orders  # more lines would change how it ends
        if not steps or written or record.by in ("player", "lesson") or (lines and record.by == "table"):
            steps.append(Step(lines, knows=metadata.classroom.knows))
            slides.append(Slide(steps[-1]))
            stops.append(record.number)
        else:
            steps[-1] = replace(steps[-1], orders=(*steps[-1].orders, *lines))
            stops[-1] = record.number
    before = zip(teaching.stops[1:], teaching.steps, teaching.slides, strict=True)
    cut = teaching.cut | {
        stop: (step, slide)
        for stop, step, slide in before
        if stop not in places and (_has_a_caption(step) or step.knows != REFEREE)
    }
    for index, stop in enumerate(stops[1:]):
        if stop in cut:
            steps[index], slides[index] = cut.pop(stop)
    return replace(teaching, steps=tuple(steps), slides=tuple(slides), stops=tuple(stops), step=len(steps), cut=cut)


def showing(knows: str, metadata: Metadata, history: History) -> Metadata:
    """The class sees with that knowledge. So does a recording's opening, until the instructor makes his first step."""
    metadata, teaching = replace(metadata, classroom=replace(metadata.classroom, knows=knows)), metadata.recording
    if teaching is None or metadata.tip is not None or any(record.by != "autopass" for record in history.records[1:]):
        return metadata
    teaching = replace(teaching, knows=knows)
    if teaching.step and not _has_a_caption(teaching.steps[0]):  # made of phases that have passed by themselves
        step = replace(teaching.steps[0], knows=knows)
        teaching = with_step(teaching, 1, step, Slide(step))
    return replace(metadata, teaching=teaching)


def with_step(teaching: Teaching, number: int, step: Step, slide: Slide) -> Teaching:
    steps, slides = list(teaching.steps), list(teaching.slides)
    steps[number - 1], slides[number - 1] = step, slide
    return replace(teaching, steps=tuple(steps), slides=tuple(slides))


def _has_a_caption(step: Step) -> bool:
    return bool(step.caption.en or step.caption.es)


def _lines(record: Entry, setting: Setting) -> tuple[str, ...]:
    """Exact lines, which pass nothing."""
    if not record.order or record.side is None or is_take_back(record.events):
        return ()
    dice = [f"dice {' '.join(map(str, record.dice))}"] if record.dice else []
    agreed = record.by == "player" and record.order.startswith("propose")
    return (*dice, f"{record.side}: {record.order}", *[f"{setting.enemy_of(record.side)}: accept"] * agreed)
