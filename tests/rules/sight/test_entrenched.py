"""Those who are entrenched behind a wall or hedge neither see nor are seen beyond the next hex (B9.21)."""

import pytest

from tests.table import play

HEDGE = {"hedge": ["K4-K5"]}
SETTING = {"nvr": 4, "start": {"phase": "prep-fire"}}


def foxhole(side: str, hidden: bool = False) -> list[dict]:
    return [{"type": "foxhole", "side": side, "at": "K5", "hidden": hidden}]


@pytest.mark.parametrize(("ours", "theirs"), [("K2", "K5"), ("K5", "K2")])
def test_no_fire_passes_between_a_trench_behind_a_hedge_and_a_far_hex(ours, theirs):
    units, land = f"a us 6-6-6 {ours}; g de 4-6-7 {theirs}", HEDGE | {"trench": ["K5"]}
    play(units, f"fire a {theirs}", map=land, **SETTING, refused="B9.21 unseen")


def test_fire_from_the_next_hex_reaches_them():
    units = "a us 6-6-6 K4; g de 4-6-7 K5 entrenched"
    assert play(units, "dice 6 5; fire a K5", map=HEDGE, forts=foxhole("de"), **SETTING).attacks("drm") == [(3,)]


def test_fire_at_their_hex_falls_only_on_those_outside_the_foxhole():
    units = "a us 6-6-6 K2; g de 4-6-7 K5 entrenched; h de 4-6-7 K5"
    table = play(units, "dice 1 2 6 5; fire a K5", map=HEDGE, forts=foxhole("de"), **SETTING)
    assert ("broken" in table.marks("g"), "broken" in table.marks("h")) == (False, True)


def test_a_shot_at_men_in_a_hidden_foxhole_finds_the_foxhole_and_misses_them():
    units = "a us 6-6-6 K2; g de 4-6-7 K5 entrenched"
    table = play(units, "dice 1 2; fire a K5", map=HEDGE, forts=foxhole("de", hidden=True), **SETTING)
    assert (table.marks("g"), len(table.told("event.fort-found", "us"))) == ({"entrenched"}, 1)


def test_they_cannot_join_a_fire_group_that_shoots_over_the_hedge():
    units = "a us 6-6-6 K5; b us 6-6-6 K5 entrenched; g de 4-6-7 K2"
    play(units, "fire a,b K2", map=HEDGE, forts=foxhole("us"), **SETTING, refused="B9.21 unseen")


@pytest.mark.parametrize(("marks", "kept"), [("", False), ("entrenched", True)])
def test_they_cost_no_mover_beyond_the_hedge_its_concealment(marks, kept):
    units, lit = f"a us 6-6-6 K1 concealed; g de 4-6-7 K5 {marks}", {"starshells": ["K1"]}
    table = play(units, "move a K2", map=HEDGE | {"road": ["K1 K2"]}, forts=foxhole("de"), start=lit)
    assert ("concealed" in table.marks("a")) == kept


def test_a_shell_at_men_in_a_hidden_foxhole_does_not_reach_them():
    units, orders = "t us M4 K2 ce facing=3/4; g de 4-6-7 K5 entrenched", "dice 2 1 1 2; fire t K5 with gun"
    assert play(units, orders, map=HEDGE, forts=foxhole("de", hidden=True), **SETTING).marks("g") == {"entrenched"}
