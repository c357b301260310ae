"""Going through a lesson. Its steps are records of its game, so a step only moves the head."""

from collections.abc import Callable

from msgspec.structs import replace

from webboard.games.heading import Heading, Mode, Teaching
from webboard.games.history import History
from webboard.games.lessons.answers import is_the_order
from webboard.games.recording import Done
from webboard.rules import repertoire
from webboard.rules.fire.chances import aim
from webboard.rules.movement.plan import plan
from webboard.rules.orders import Direction, Fire, Move, Order, Task
from webboard.rules.reasons import Refusal
from webboard.view.view import View

Line = Callable[[int], History]  # up to a record


def go_to(step: int, heading: Heading, line: Line, mode: Mode | None = None, **more: object) -> Done:
    teaching = _teaching(heading)
    step = max(0, min(step, len(teaching.steps)))
    teaching = replace(teaching, resumes=teaching.mode) if teaching.on_rails else teaching
    teaching = replace(teaching, **{"mode": mode or teaching.mode, "step": step, "asking": False, "right": None} | more)
    stop = teaching.stops[step]
    return line(stop), replace(heading, head=stop, teaching=teaching, tip=None, held=None, queued=())


def forward(heading: Heading, line: Line) -> Done:
    """One who plays the lesson is first asked the step's question. Going on without an answer shows it."""
    lesson = _teaching(heading)
    if lesson.mode == "play" and lesson.coming and lesson.coming.step.question and not lesson.asking:
        return go_to(lesson.step, heading, line, asking=True)
    return go_to(lesson.step + 1, heading, line)


def back(heading: Heading, line: Line) -> Done:
    lesson = _teaching(heading)
    return go_to(lesson.step - (not lesson.asking), heading, line)


def answered(option: int, heading: Heading, line: Line) -> Done:
    """Right or wrong, a prediction is followed by what happens."""
    lesson = _teaching(heading)
    if not (lesson.asking and lesson.coming and lesson.coming.right is not None):
        raise Refusal("", "refusal.no-question")
    return go_to(lesson.step + 1, heading, line, right=option == lesson.coming.right)


def answered_by(order: Order | Direction, view: View, heading: Heading, line: Line) -> Done:
    """An illegal order is refused with its rule. After one that is only not the answer, the learner tries again."""
    lesson = _teaching(heading)
    if not (lesson.asking and lesson.coming and view.mine and view.side and isinstance(order, Order)):
        raise Refusal("", "refusal.in-lesson")
    match order:
        case Move():
            plan(view.position, order)
        case Fire():
            aim(view.position, view.side, order)
        case Task():
            repertoire.judged(view.position, view.side, view.moment, order)
    if is_the_order(lesson.coming, view, order):
        return go_to(lesson.step + 1, heading, line, right=True)
    return go_to(lesson.step, heading, line, asking=True, right=False)


def _teaching(heading: Heading) -> Teaching:
    if heading.teaching is None:
        raise Refusal("", "refusal.no-lesson")
    return heading.teaching
