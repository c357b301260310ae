"""An order that is being put together lasts until it is given, or can no longer be."""

import pytest

from tests.sitting import Sitting, scenario
from webboard.web.screens.screen import Screen

UNITS = ["a us 6-6-6 C3", "b us 6-6-6 C3", "c us 6-6-6 A6", "g de 4-6-7 E3", "h de 4-6-7 J7"]
DRAFTS = {
    "a path": ("movement", [("counter", "c"), ("hex", "B6"), ("double-time", "c")]),
    "a fire group": ("prep-fire", [("counter", "a,b"), ("unit", "b")]),
    "a selection": ("movement", [("counter", "a,b"), ("unit", "b")]),
}
TALK = {
    "dice": [("de", "roll 2")],
    "a declined proposal": [("de", "propose move h J6"), ("us", "decline")],
    "a retracted proposal": [("de", "propose move h J6"), ("de", "decline")],
    "an accepted proposal": [("de", "propose move h J6"), ("us", "accept")],
}


@pytest.fixture
def drafting(tmp_path, request):
    phase, clicks = DRAFTS[getattr(request, "param", "a path")]
    with Sitting(tmp_path, scenario(UNITS, nvr=3, phase=phase)) as sitting:
        (screen,) = sitting.screens["us"]
        for click in clicks:
            screen.click(*click)
        assert screen.context.draft.units in (("a",), ("c",))
        yield sitting, screen, screen.context.draft


def come_back(sitting, kept):
    screen = Screen(sitting.game, "us", "en", lambda *_: None, kept)
    sitting.game.listen(screen)
    return screen


@pytest.mark.parametrize("talk", TALK)
@pytest.mark.parametrize("drafting", DRAFTS, indirect=True)
def test_a_draft_outlasts_talk_across_the_table(drafting, talk):
    sitting, screen, draft = drafting
    for role, order in TALK[talk]:
        sitting.give(role, order)
    assert screen.context.draft == draft


@pytest.mark.parametrize("drafting", DRAFTS, indirect=True)
def test_a_draft_outlasts_a_look_at_the_replay(drafting):
    _, screen, draft = drafting
    screen.replay(0, None, live=False)
    screen.click("counter", "g")
    screen.replay(None, None, live=True)
    assert screen.context.draft == draft


@pytest.mark.parametrize("correction", ["remove c", "move c A2", "mark c pinned"])
def test_a_path_goes_with_a_correction_that_spoils_it(drafting, correction):
    sitting, screen, _ = drafting
    sitting.give("us", f"propose {correction}")
    sitting.give("de", "accept")
    assert (screen.context.draft.path, screen.context.refusal) == ((), None)


def test_a_path_that_is_given_is_gone(drafting):
    sitting, screen, draft = drafting
    kept = sitting.game.seq("us"), draft
    sitting.play("us", screen.context.order)
    assert screen.context.draft.path == come_back(sitting, kept).context.draft.path == ()


def test_a_page_that_comes_back_to_dice_and_a_proposal_has_its_path_afterwards(drafting):
    sitting, _, draft = drafting
    kept = sitting.game.seq("us"), draft
    sitting.give("de", "roll 2")
    assert come_back(sitting, kept).context.draft == draft
    sitting.give("de", "propose move h J6")
    screen = come_back(sitting, kept)
    assert sitting.updates("us")[-1]["draft"]["path"]
    sitting.give("us", "decline")
    assert screen.context.draft == draft
