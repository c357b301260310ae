"""A file of orders, which speaks for both sides."""

import pytest

from tests.table import Table, play, scenario
from webboard.files import BadFile

UNITS = "a us 6-6-6 K5; g de 4-6-7 K8"


def run(text, seed=None):
    table = Table(scenario(*UNITS.split(";")), seed)
    table.play(text)
    return table


def test_dice_and_questions_pass_no_window():
    orders = "dice 1 2; move a K6 J6; look g K6; los K5 K7; terrain K4; dice 5 6; fire g K6"
    table = play(UNITS, orders, map={"woods": ["K4"]})
    assert (table["answers"], len(table["attacks"]), table.at("a")) == (["seen", "clear", "woods"], 1, "J6")


def test_a_mover_that_was_shot_at_goes_on_to_the_next_window():
    table = play(UNITS, "dice 1 2 5 6 5 6; move a K6 K7; fire g K6; pass; fire g K7")
    assert table.attacks("fp") == [(4,), (4,)]


def test_a_mover_that_was_shot_at_may_halt():
    assert play(UNITS, "dice 1 2 5 6; move a K6 K7; fire g K6; halt; move a J6").spent("a") == 2


def test_a_refusal_counts_every_line_and_keeps_the_windows_passed():
    table = run("# go\n\ndice 1 2\nmove a K6 J6\nmove a A1\nmove a J5\n")
    assert (table["refused"]["line"], table.cause, table.at("a")) == (5, "A4.2 not-adjacent", "J6")


def test_a_refusal_is_its_givers_alone():
    table = run("look g K7\nmove a A1")
    assert (table.report("de")["refused"], table.report("us")["answers"]) == (None, [])
    assert (table.report("us")["refused"]["rule"], table.cause) == ("A4.2", "A4.2 not-adjacent")


@pytest.mark.parametrize(
    ("orders", "cause"),
    [
        ("move g K7", "A8.1 in-window"),
        ("fire g K5", "A8.1 no-mover"),
        ("dice 1 2; move a K6; wait K7", "A8.1 never-came"),
        ("move a K11", "A2.6 off-map"),
    ],
)
def test_out_of_turn_or_place(orders, cause):
    assert play(UNITS, orders, refused=cause)["attacks"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [("move a K6", "ran out"), ("dice 1 2\nmvoe a K6", "move"), ("move z K6", "no unit"), ("undo", "live game")],
)
def test_a_file_that_cannot_be_played_out(text, cause):
    with pytest.raises(BadFile, match=cause):
        run(text)


def test_the_defenders_order_ends_the_attackers_part_of_the_phase():
    units = "a us 8-1 K5 broken; g de 8-1 K8 broken"
    table = play(units, "dice 1 2; rally g; rally a", start={"phase": "rally"}, refused="A10.6 not-yours")
    assert (table.marks("a"), table.marks("g"), table["phase"]) == ({"broken"}, set(), "rally")


def test_next_ends_both_parts_and_rallies_nobody():
    table = play("a us 8-1 K5 broken; g de 8-1 K8 broken", "next", start={"phase": "rally"})
    assert (table["phase"], table.marks("a"), table.marks("g")) == ("prep-fire", {"broken"}, {"broken"})


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("starshell g 1", "E1.92 not-yours"),
        ("rally a", "A10.6 not-now"),
        ("rout a K4", "A10.5 not-now"),
        ("advance a K4", "A4.7 not-now"),
    ],
)
def test_an_order_out_of_its_phase_is_refused_by_its_own_rule(order, cause):
    assert play(UNITS, order, start={"phase": "prep-fire", "jitter": True}, refused=cause)["phase"] == "prep-fire"


def test_a_seed_gives_the_same_game_again():
    assert run("move a K6\nfire g K6", seed=7).events == run("move a K6\nfire g K6", seed=7).events


def test_next_skips_no_phase_when_a_declaration_was_all_that_was_left():
    units = "a us 6-6-6 K5; b us 6-6-6 K5; g de 4-6-7 K6; h de 4-6-7 K6"
    table = play(units, "advance a,b K6; next; pass; dice 6 5 1 2; attack a g; next", start={"phase": "advance"})
    assert (table["phase"], table["attacker"]) == ("rally", "de")


@pytest.mark.parametrize(("then", "refused"), [("next", None), ("next; next", "A3 game-over")])
def test_next_may_be_what_wins_the_game(then, refused):
    table = play(UNITS, f"dice 1 2; move a K6; {then}", victory={"side": "us", "reach": ["K6"]}, refused=refused)
    assert table["winner"] == "us"
