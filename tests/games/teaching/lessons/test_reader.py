import contextlib
import random
import re

import pytest
from click.testing import CliRunner

from tests.games.teaching.lessons.drafts import LESSON, step
from webboard import folders
from webboard.cards.reader import read_scenario
from webboard.cli import main
from webboard.files import BadFile, decode
from webboard.games.teaching.lessons.reader import MAX_STEPS, read_lesson

COURSE = sorted((folders.SCENARIOS / "lessons").glob("*.toml"))
ASK = {"question__prompt": "Well?"}


def faults(text):
    with pytest.raises(BadFile) as refused:
        read_lesson(text, "draft.toml")
    return refused.value.faults


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (step("move a P2 P3 P4"), r"orders: .*\(A4\.11\)"),
        (step("mvoe a Q2"), "Did you mean .move"),
        (step("move z Q2"), "no unit"),
        (step("move lost T2"), "dice ran out"),
        (step("dice 1 2 3", "move lost T2"), 'dice "3" are left over'),
        (step("move a Q2", "wait Q3"), "wait Q3"),
        (step("ru: pass"), "not a side"),
        (step(captoin="Hello"), 'did you mean "caption"'),
        (step(caption__fr="Salut"), "unknown key"),
        (step(caption__en="{a.spnet}"), 'did you mean "spent"'),
        (step(caption__es="{bos.hex}"), 'did you mean "boss"'),
        (step(caption="{a.__class__}"), "no such figure"),
        (step(caption="{cost}"), "write it as {cost HEX}"),
        (step(caption="{cost Q2}"), "no move into Q2"),
        (step(caption="{fp}"), "no attack"),
        (step(caption="{lit Z99}"), "Z99"),
        (step(caption="{a.is pined}"), 'did you mean "pinned"'),
        (step(caption="{may move z Q2}"), "no unit"),
        (step(caption="open {"), "no partner"),
        (step(caption="".join(f"{{nvr{' ' * n}}}" for n in range(25)) + "x" * 1000), "limit"),
        (step(knows="usa"), 'did you mean "us"'),
        (step(eyes="nobody"), "eyes: there is no unit"),
        (step(hexes="A1"), "off the map"),
        (step(chart="jiter"), 'did you mean "jitter"'),
        (step(question__why="Because."), "prompt: this key is missing"),
        (step(**ASK, question__options=[1, 2]), "answer: this key is missing"),
        (step(**ASK, question__options=[2, 3], question__answer="{nvr}"), '"1", which is none of the options'),
        (step(**ASK, question__options=[1, 1], question__answer="{nvr}"), "more than one"),
        (step(**ASK), "this step has none"),
        (step("move a Q2", **ASK), "waits for de, not us"),
    ],
)
def test_a_broken_lesson_is_refused_with_the_line_the_step_and_the_cause(broken, cause):
    before = LESSON + step()
    (fault,) = faults(before + broken)
    assert re.match(rf"draft\.toml, line \d+: step 2, .*{cause}", str(fault))
    assert fault.line > before.count("\n")


def test_an_order_that_needs_the_steps_earlier_orders_cannot_be_asked_for():
    (fault,) = faults(LESSON + step("pass") + step("move a Q2", "move a Q3", **ASK))
    assert "could not give" in fault.cause


def test_all_faults_are_listed_at_once():
    unread = LESSON.replace("nvr = 1", "nvr = 11") + step("mvoe") + step(chart="x")
    unplayed = LESSON + step(caption="{x}") + step("dice 1") + step("move z Q2")
    assert [fault.place for fault in faults(unread)] == ["nvr", "step 1, orders", "step 2, chart"]
    assert [fault.place for fault in faults(unplayed)] == ["step 1, caption, en", "step 2, orders", "step 3, orders"]


@pytest.mark.parametrize(("count", "cause"), [(0, "at least one"), (MAX_STEPS + 1, "the limit is 200")])
def test_a_lesson_has_neither_no_steps_nor_too_many(count, cause):
    assert cause in faults(LESSON + step() * count)[0].cause


def test_a_lesson_is_not_taken_for_a_scenario():
    with pytest.raises(BadFile, match="this is a lesson"):
        read_scenario(LESSON + step(), "draft.toml")


def test_a_file_as_people_save_it_reads_like_a_clean_one():
    clean = LESSON + step("dice 1 2", "move lost T2", caption__es="Sí", hexes=["T1", "T2"], chart="to-hit")
    typed = LESSON + '[[Step]]\nOrders = """\n dice 1 2\n\n move  lost T2\n"""\ncaption.ES = " Sí "\n'
    typed += 'hexes = "t1, t2"\nchart = "To_Hit"\neyes = ""\n'
    saved = decode(typed.replace("\n", "\r\n").encode("utf-16"), "draft.toml")
    assert read_lesson(saved, "draft.toml") == read_lesson(clean, "draft.toml")


def test_the_check_command_plays_a_lesson(tmp_path):
    path = tmp_path / "draft.toml"
    path.write_text(LESSON + step("move lost T2"), encoding="utf-8")
    result = CliRunner().invoke(main, ["check", str(COURSE[0]), str(path)])
    assert result.exit_code == 2
    assert f"{COURSE[0]}: ok" in result.output
    assert "step 1, orders" in result.output


def damaged(text, chance):
    lines = text.split("\n")
    first = lines.index("[[step]]")
    for _ in range(chance.randint(1, 3)):
        at, other = (chance.randrange(first if chance.random() < 0.9 else 0, len(lines)) for _ in "ab")
        words = re.split(r"([\w-]+)", lines[at])
        words[chance.randrange(len(words))] = chance.choice(re.findall(r"[\w-]+|[{}.:]", text))
        value = chance.choice(["1", "1.5", "nan", "inf", "[]", "{}", '""', "[[1]]", "true", "1944-10-01", "[{}, {}]"])
        retyped = f"{lines[at].partition('=')[0]}= {value}"
        lines[at] = chance.choice(["", lines[other], "".join(words), "".join(words), retyped])
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(8))
def test_a_damaged_lesson_is_read_or_refused_but_never_crashes(seed):
    chance = random.Random(seed)
    for path in COURSE:
        with contextlib.suppress(BadFile):
            read_lesson(damaged(path.read_text(encoding="utf-8"), chance), path.name)
