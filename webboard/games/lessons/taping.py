"""Recording a lesson: each of the instructor's orders opens a step, and what is done for the seats joins it."""

from itertools import pairwise

from msgspec.structs import replace

from webboard.games.heading import Teaching
from webboard.games.history import History
from webboard.games.lessons.lesson import Slide, Step
from webboard.games.store import Entry
from webboard.rules.scenario import Setting


def taped(teaching: Teaching | None, history: History) -> Teaching | None:
    """Steps that are not on the line to the head any more are cut, and keep their captions for a return to them."""
    if teaching is None or teaching.mode != "record":
        return teaching
    places = {record.number: index for index, record in enumerate(history.records)}
    stops = [stop for stop in teaching.stops if stop in places]
    steps, slides = list(teaching.steps[: len(stops) - 1]), list(teaching.slides[: len(stops) - 1])
    for last, record in pairwise(history.records[places[stops[-1]] :]):
        lines = _lines(record, history.state.position.setting)
        written = last.by == "lesson" and steps and steps[-1].orders  # more lines would change how it ends
        if not steps or written or record.by in ("player", "lesson") or (lines and record.by == "table"):
            steps.append(Step(lines))
            slides.append(Slide(Step(lines)))
            stops.append(record.number)
        else:
            steps[-1] = replace(steps[-1], orders=(*steps[-1].orders, *lines))
            stops[-1] = record.number
    before = zip(teaching.stops[1:], teaching.steps, teaching.slides, strict=True)
    cut = teaching.cut | {
        stop: (step, slide) for stop, step, slide in before if stop not in places and step.caption.en + step.caption.es
    }
    for index, stop in enumerate(stops[1:]):
        if stop in cut:
            steps[index], slides[index] = cut.pop(stop)
    return replace(teaching, steps=tuple(steps), slides=tuple(slides), stops=tuple(stops), step=len(steps), cut=cut)


def _lines(record: Entry, setting: Setting) -> tuple[str, ...]:
    """Exact lines, which pass nothing."""
    taken_back = any(event.say.key == "event.taken-back" for event in record.events)
    if not record.order or record.side is None or taken_back:
        return ()
    dice = [f"dice {' '.join(map(str, record.dice))}"] if record.dice else []
    agreed = record.by == "player" and record.order.startswith("propose")
    return (*dice, f"{record.side}: {record.order}", *[f"{setting.enemy_of(record.side)}: accept"] * agreed)
