"""The prompt of a correction or a take-back that waits for its answer."""

from webboard.view.desk import Desk
from webboard.web.prompts.parts import Prompt


def to_answer(desk: Desk) -> Prompt | None:
    return None
