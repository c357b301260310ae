"""Chat and pings."""

import pytest

from tests.refusals import refuses
from webboard.board import Hex
from webboard.model.events import SPECTATOR

UNITS = ["a us 6-6-6 B1", "g de 4-6-7 J7"]


def test_chat_and_pings_reach_everyone_and_change_nothing(sit):
    sitting = sit(UNITS)
    sitting.play("us", "move a B2")
    sitting.play("us", "end")
    before = sitting.game.metadata
    sitting.game.chat.say("de", "<b>Boo</b>\0")
    sitting.game.chat.ping("us", Hex.parse("C3"))
    for role in sitting.tokens:
        (_, remark), (_, ping) = sitting.sent[role][-2:]
        assert (remark["role"], remark["text"], ping["hex"]) == ("de", "<b>Boo</b>", "C3")
    assert sitting.game.metadata == before
    sitting.play("us", "undo")
    sitting.restart()
    assert [remark["text"] for remark in sitting.updates(SPECTATOR)[0]["chat"]["remarks"]] == ["<b>Boo</b>"]


@pytest.mark.parametrize(
    ("role", "text", "cause"),
    [("us", " ", "chat-length"), ("us", "x" * 501, "chat-length"), (SPECTATOR, "He is in the barn", "watching")],
)
def test_chat_that_is_empty_too_long_or_a_watchers_is_refused(sit, role, text, cause):
    sitting = sit(UNITS)
    with refuses(cause):
        sitting.game.chat.say(role, text)
    assert sitting.game.chat.so_far() == []
