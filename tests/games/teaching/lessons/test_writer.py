import pytest
from msgspec.structs import replace

from tests.games.teaching.lessons.drafts import POSITION, step
from webboard.games.teaching.lessons.lesson import Question, Step
from webboard.games.teaching.lessons.reader import load_lesson, read_lesson, shipped_lessons
from webboard.games.teaching.lessons.writer import write_lesson
from webboard.model.scenario import Text


@pytest.mark.parametrize("name", shipped_lessons())
def test_a_shipped_lesson_reads_back_the_same(name):
    lesson = load_lesson(name)
    assert read_lesson(write_lesson(lesson), "copy.toml") == lesson


def test_bare_steps_one_language_and_awkward_words_read_back_the_same():
    awkward = Text(es='Dijo """alto""" \\ {{ya}}\n[[step]] # no')
    asked = Question(awkward, Text(), options=(Text("1"), Text(es="dos")), answer="{nvr}")
    steps = (Step(), Step(("de: pass # quiet",), awkward, knows="de"), Step(question=asked))
    lesson = replace(read_lesson(POSITION + step(), "draft.toml"), steps=steps)
    assert read_lesson(write_lesson(lesson), "copy.toml") == lesson
