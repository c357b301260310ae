"""B13.421. `1 2` is a Movement DR that strays nobody, or a Bog DR that passes."""

import pytest

from tests.table import play
from webboard.rules.kernel import known_to

WOODS = {"woods": ["K6"]}
TANKS = "t us M4 K5 facing=3/4; u us M4 K4 facing=3/4"
THROUGH = "dice 1 2 1 2; move t start K6 K7 stop"


def bog_drs(table):
    return len(table.told("event.bog-dr"))


def trails(table, side=None):
    position = known_to(table.state.position, side) if side else table.state.position
    return [" ".join(map(str, (one.ends[0], one.hex, one.ends[1]))) for one in position.ground.trail_breaks]


def test_a_tank_follows_another_through_woods_at_half_its_mp_with_no_bog_dr():
    table = play(TANKS, f"{THROUGH}; dice 1 2; move u start K5 K6 stop", map=WOODS)
    assert (trails(table), bog_drs(table), table.spent("u")) == (["K5 K6 K7"], 1, 11.5)


def test_a_tank_that_has_not_come_out_has_made_none():
    assert trails(play(TANKS, "dice 1 2 1 2; move t start K6 stop", map=WOODS)) == []


def test_one_that_turns_off_it_checks_for_bog_and_makes_another():
    table = play(TANKS, f"{THROUGH}; dice 1 2 5 5; move u start K5 K6 L6", map=WOODS)
    assert (table.at("u"), bog_drs(table), trails(table)) == ("L6", 2, ["K5 K6 K7", "K5 K6 L6"])


def test_one_that_bogs_on_it_blocks_it():
    table = play(TANKS, f"{THROUGH}; dice 1 2 5 6; move u start K5 K6 L6", map=WOODS)
    assert (table.at("u"), "bogged" in table.marks("u"), trails(table)) == ("K6", True, [])


def test_a_turn_on_it_needs_no_bog_dr():
    assert bog_drs(play(TANKS, f"{THROUGH}; dice 1 2; move u start K5 K6 turn:4/5", map=WOODS)) == 1


def test_a_halftrack_cannot_use_it():
    units = "t us M4 K5 facing=3/4; h us 251 K5 facing=3/4"
    assert bog_drs(play(units, f"{THROUGH}; dice 1 2 1 2; move h start K6 stop", map=WOODS)) == 2


@pytest.mark.parametrize(("mark", "seen"), [("", ["K5 K6 K7"]), ("concealed", [])])
def test_the_enemy_knows_of_it_unless_it_was_made_under_a_question_mark(mark, seen):
    table = play(f"t us M4 K5 facing=3/4 {mark}", THROUGH, map=WOODS)
    assert (trails(table, "us"), trails(table, "de")) == (["K5 K6 K7"], seen)


def test_a_tank_that_came_through_the_trees_is_not_on_their_road():
    orders = "dice 1 2 1 2; move t start K6 turn:4/5"
    assert bog_drs(play(TANKS, orders, map=WOODS | {"road": ["J5 K6 L6"]})) == 2


@pytest.mark.parametrize(
    ("start", "step", "spent", "drm"), [("K5", "K6", 2.5, -1), ("K5", "K6:slow", 3, 0), ("J5", "K6", 3, 0)]
)
def test_infantry_follow_one_for_less_and_are_easier_to_hit(start, step, spent, drm):
    """The night adds 1 MF."""
    units = f"t us M4 K5 facing=3/4; a us 6-6-6 {start}; g de 2-4-7 L5"
    table = play(units, f"dice 1 2; move t start K6 K7 stop; move a {step}; dice 5 6; fire g K6", map=WOODS)
    assert (table.spent("a"), table.attacks("drm")) == (spent, [(drm,)])
