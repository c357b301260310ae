"""A take-back says what it undoes, keeps the table's talk, and gives nobody a second set-up."""

import json

import pytest

from webboard.games.seats.roles import BOTH
from webboard.games.seats.standing import Post
from webboard.games.store.audit import audit
from webboard.games.store.exports import read_game
from webboard.model.events import SPECTATOR
from webboard.view.view import Asked
from webboard.words.speaker import Speaker

DUEL = ["a us 6-6-6 B1", "g de 4-6-7 C3"]
FAR = ["a us 6-6-6 B1", "g de 4-6-7 J7"]


def play(sitting, *orders):
    for line in orders:
        sitting.play(*line.split(": "))
    return sitting


def proposed(sitting, role):
    return Speaker()(sitting.game.views[role].proposal)


def log(sitting, role):
    speak = Speaker()
    return [f"{speak(event.say)}. {speak(event.detail or event.say)}" for event in sitting.game.logs[role]]


def set_up(sitting, *sides):
    for side in sides:
        sitting.until(side, Asked.SETUP)
        sitting.play(side, "next")
    return sitting


def test_everyone_is_told_the_order_and_the_opponents_orders_and_rolls_that_go_with_it(sit):
    sitting = play(sit(DUEL), "us: move a B2", "de: fire g B2", "us: propose takeback")
    rolls = sum(bool(event.dice) for event in sitting.game.logs[SPECTATOR])
    for role in sitting.tokens:
        for told in (proposed(sitting, role), log(sitting, role)[-1], sitting.shown(role, "panel/prompt")):
            assert "6-6-6 enters B2" in told and "1 order of the Germans (First Fire from C3 at B2" in told
            assert f"{rolls} rolls" in told
    sitting.play("de", "accept")
    assert all(
        "enters B2" in log(sitting, role)[-1] and "First Fire" in log(sitting, role)[-1] for role in sitting.tokens
    )


def test_the_end_of_a_phase_is_named_as_that_with_the_phases_since(sit):
    sitting = play(sit(FAR, phase="advance"), "us: next", "us: propose takeback")
    phases = sum(event.say.key == "event.phase" for event in sitting.game.logs["de"]) - 1
    assert "ending the Advance Phase" in proposed(sitting, "de") and f"{phases} later phases" in proposed(sitting, "de")
    assert "back to the Advance Phase of the Americans in turn 1" in proposed(sitting, "de")
    assert "ending the Advance Phase" in log(play(sitting, "de: accept"), "de")[-1]


def test_a_move_is_named_by_its_step_and_not_by_what_led_up_to_it(sit):
    sitting = play(sit(FAR), "us: move a double-time B2", "us: propose takeback")
    assert "enters B2" in proposed(sitting, "de") and "Nothing else" in proposed(sitting, "de")


def test_the_talk_since_stays_in_the_log_and_a_correction_is_said_to_go(sit):
    talk = ["de: propose nvr 5", "us: decline", "de: propose nvr 4", "us: accept", "de: roll 2 for luck"]
    sitting = play(sit(FAR), "us: move a B2", "us: move a B3")
    before = len(log(sitting, "de"))
    said = log(play(sitting, *talk), "de")[before:]
    assert "1 correction (Set NVR to 4)" in proposed(play(sitting, "us: propose takeback"), "de")
    first = log(play(sitting, "de: accept"), "de")[-1]
    second = log(play(sitting, "us: propose takeback", "de: accept"), "de")[-1]
    assert "Set NVR to 4" in first and "enters B2" in second and "Set NVR" not in second
    kept = [entry for entry in said if entry.startswith(("The Germans", "The Americans"))]
    assert len(kept) == 5 and log(sitting, "de")[1:] == [*kept, first, second]
    sitting.give("de", "resign")
    ((scenario, seeds, metadata), records), _, _ = read_game(sitting.lobby.as_file(sitting.game, "us", True), "game")
    assert audit(scenario, seeds, metadata, records) == (2, 0, [])


def test_a_secret_order_is_named_only_to_its_giver(sit):
    def heard(*orders):
        sitting = sit("first-night")
        sitting.until("de", Asked.SETUP)
        play(sitting, *orders, "de: propose takeback")
        assert orders[-1].removeprefix("de: ") in proposed(sitting, "de")
        play(sitting, "us: accept")
        return json.dumps([sitting.sent["us"], sitting.sent[SPECTATOR]]).replace(sitting.game.id, "GAME")

    unit = next(unit.id for unit in sit("first-night").game.views["de"].forces)
    assert heard("de: suggest") == heard("de: suggest", f"de: lift {unit}")


def test_what_goes_with_it_gives_away_no_secret(sit):
    def heard(unit, correction):
        sitting = play(sit([*FAR, unit]), "us: move a B2", f"de: propose {correction}", "us: accept")
        play(sitting, "us: propose takeback", "de: accept")
        return json.dumps([sitting.sent["us"], sitting.sent[SPECTATOR]]).replace(sitting.game.id, "GAME")

    assert heard("h de 4-6-7 H2 hidden", "move h H3") == heard("zulu de 8-1 F7 hidden", "move zulu G7")


def test_a_set_up_is_not_taken_back_once_the_other_sides_is_on_show(sit):
    sitting = set_up(sit("first-night"), "de", "us")
    assert sitting.refusal("de", "propose takeback") == "set-up-stands"


def test_it_is_taken_back_while_the_other_is_secret_and_the_proposal_says_that_both_go(sit):
    sitting = set_up(sit("first-night"), "de")
    sitting.until("us", Asked.SETUP)
    play(sitting, "de: propose takeback")
    for role in sitting.tokens:
        assert "finishing the set-up" in proposed(sitting, role)
        assert "all that the Americans have set up" in proposed(sitting, role)
    play(sitting, "us: accept")
    assert sitting.asked == "de" and "finishing the set-up" in log(sitting, "us")[-1]


@pytest.mark.parametrize(("role", "bot"), [(BOTH, ""), ("de", "simple")])
def test_one_who_plays_alone_may_set_up_again(sit, role, bot):
    sitting = sit("first-night", role, bot=bot)
    sitting.wait()
    while sitting.game.history.state.position.setting_up:
        sitting.play(role, "next")
    sitting.play(role, "propose takeback")
    assert sitting.game.views[role].asked is Asked.SETUP


def test_take_backs_one_after_another_do_not_reopen_a_set_up_to_one_who_has_seen_the_other(sit):
    sitting = play(set_up(sit("first-night"), "de", "us"), "us: propose takeback", "de: accept")
    assert sitting.game.views["us"].asked is Asked.SETUP
    assert sitting.refusal("de", "propose takeback") == "set-up-stands"


def test_the_later_steps_of_a_move_and_what_it_found_are_said_to_go(sit):
    sitting = sit([*FAR, "d de dummy B4"])
    sitting.switch("de", posts={"d": Post("hold")})
    told = proposed(play(sitting, "us: move a B2 B3 B4", "us: propose takeback"), "de")
    assert "enters B2" in told and "Dummy in B4 is removed" in told and "the last: the 6-6-6 enters B4" in told


def test_a_pass_is_named_by_where_the_mover_was(sit):
    told = proposed(play(sit(DUEL), "us: move a B2 B3", "de: pass", "de: propose takeback"), "us")
    assert "a pass, with the mover in B2" in told and "enters B3" in told
