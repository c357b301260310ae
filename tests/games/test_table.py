"""Proposals in a stored game, and what a player who returns is shown."""

import json

from webboard.board import Hex
from webboard.games.seats.roles import BOTH
from webboard.model.events import SPECTATOR
from webboard.view.view import Asked

UNITS = ["a us 6-6-6 B1", "g de 4-6-7 J7"]


def place(sitting, role="us", unit="a"):
    return str(sitting.game.views[role].position.units[unit].hex)


def keys(sitting, role):
    return [event.say.key for event in sitting.game.logs[role]]


def test_a_take_back_goes_to_before_the_proposers_last_order_and_every_log_says_so(sit):
    sitting = sit(UNITS)
    for role, order in (("us", "move a B2"), ("us", "move a B3 B4"), ("us", "roll"), ("us", "propose takeback")):
        sitting.play(role, order)
    sitting.play("de", "accept")
    for _ in range(2):
        assert (sitting.asked, place(sitting)) == ("us", "B2")
        assert {keys(sitting, role)[-1] for role in sitting.tokens} == {"event.taken-back"}
        assert "take back" in sitting.updates("de")[-1]["log"]["entries"][-1]
        assert "this did not happen" in sitting.updates("de")[-1]["log"]["entries"][-1]
        assert sitting.updates("de")[-1]["log"]["whole"]
        sitting.restart()
    assert sitting.refusal("de", "undo") == sitting.refusal("us", "undo") == "no-undo"


def test_a_take_back_skips_the_phases_that_passed_by_themselves_and_never_rewinds_the_dice(sit):
    sitting = sit(UNITS, phase="advance")
    sitting.play("us", "next")
    drawn = sitting.game.metadata.dice_drawn
    sitting.play("us", "propose takeback")
    sitting.play("de", "accept")
    assert (sitting.game.views["us"].asked, sitting.game.metadata.dice_drawn) == (Asked.ADVANCE, drawn)
    assert drawn


def test_a_take_back_needs_an_order_and_the_opponents_word(sit):
    sitting = sit(UNITS)
    assert sitting.refusal("us", "propose takeback") == "no-takeback"
    sitting.play("us", "move a B2")
    sitting.play("us", "propose takeback")
    assert sitting.refusal("us", "accept") == "no-proposal"
    sitting.play("de", "decline")
    assert (sitting.asked, place(sitting)) == ("us", "B2")


def test_one_who_plays_both_sides_needs_no_answer(sit):
    sitting = sit(UNITS, BOTH)
    sitting.play(BOTH, "propose move a F4")
    assert place(sitting, BOTH) == "F4"
    sitting.play(BOTH, "propose takeback")
    assert place(sitting, BOTH) == "B1"


def test_a_proposal_stops_the_beat_until_it_is_answered(sit):
    sitting = sit(UNITS)
    sitting.give("us", "move a B2 B3")
    sitting.give("de", "propose nvr 4")
    sitting.game.give_due_order()
    assert (sitting.asked, place(sitting)) == ("us", "B2")
    sitting.play("us", "accept")
    assert (sitting.game.views["us"].position.night.nvr, place(sitting)) == (4, "B3")


def test_twins_send_the_same_bytes_for_a_correction_to_a_hidden_unit(sit):
    def heard(unit, proposal):
        sitting = sit([*UNITS, unit])
        sitting.play("de", f"propose {proposal}")
        sitting.restart()
        sitting.play("us", "accept")
        return json.dumps([sitting.sent["us"], sitting.sent[SPECTATOR]]).replace(sitting.game.id, "GAME")

    assert heard("h de 4-6-7 H2 hidden", "move h H3") == heard("zulu de 8-1 F7 hidden", "move zulu G7")


def test_a_player_who_returns_is_shown_once_what_happened_meanwhile(sit):
    sitting = sit(UNITS)
    sitting.play("us", "move a B2")
    sitting.leave("de")
    sitting.play("us", "move a B3 B4")
    sitting.restart()
    assert [sitting.updates(role)[0]["log"].get("missed") for role in ("us", "de", SPECTATOR)] == [None, 2, None]
    sitting.restart()
    assert "missed" not in sitting.updates("de")[0]["log"]


def test_a_whole_log_leaves_out_the_phases_in_which_nothing_happened(sit):
    sitting = sit(UNITS)
    sitting.play("us", "move a B2")
    sitting.until("us", Asked.ADVANCE)
    sitting.restart()
    entries = sitting.updates("us")[0]["log"]["entries"]
    assert ['class="phase"' in entry for entry in entries] == [True, False, True]


def test_the_end_of_the_game_gives_every_role_the_referees_log(sit):
    sitting = sit([*UNITS, "h de 4-6-7 H2 hidden"])
    for role, order in (("de", "propose move h H3"), ("us", "accept"), ("us", "resign")):
        sitting.play(role, order)
    assert sitting.game.logs["us"] == sitting.game.logs["de"] == sitting.game.logs[SPECTATOR]
    assert "in H2 to H3" in "".join(sitting.updates("us")[-1]["log"]["entries"])


def test_the_camera_follows_the_enemys_fire(sit):
    sitting = sit(["a us 6-6-6 B1", "g de 4-6-7 B3", "h de 4-6-7 J7"], phase="prep-fire")
    sitting.give("us", "fire a B3")
    assert sitting.updates("de")[-1]["action"] == [[round(value) for value in Hex.parse("B3").centre]]
