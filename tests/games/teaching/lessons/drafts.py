"""Small lessons on the corner of the guide's examples."""

import json

from webboard.games.teaching.lessons.playing import play_lesson
from webboard.games.teaching.lessons.reader import read_lesson

POSITION = """date = "1944-10"
turns = 2
nvr = 1
map.boards = "guide-corner"
side = [{ id = "us", nation = "american" }, { id = "de", nation = "german" }]
unit = [
  { id = "a", side = "us", type = "6-6-6", at = "P1" },
  { id = "b", side = "us", type = "6-6-6", at = "P1" },
  { id = "lost", side = "us", type = "3-4-6", at = "T1" },
  { id = "g", side = "de", type = "4-6-7", at = "Q4", carries = "LMG" },
  { id = "boss", side = "de", type = "8-1", at = "Q4" },
]
start.phase = "movement"
"""


LESSON = "format = 2\n" + POSITION


def step(*orders, **keys):
    """A key with __ in it is a dotted one."""
    lines = (f"{key.replace('__', '.')} = {json.dumps(value)}" for key, value in ({"orders": orders} | keys).items())
    return "\n".join(("[[step]]", *lines, ""))


def played(*steps, position=POSITION, head="format = 2\n"):
    return play_lesson(read_lesson(head + position + "".join(steps), "draft.toml"))[1]
