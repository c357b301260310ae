"""Cloaking counters. `dice 1 2` is a Movement DR that strays nobody."""

import pytest

from tests.table import play

SQUAD = "a us 6-6-6 K1 cloak=A"
PAIR = f"{SQUAD}; b us 6-6-6 K1 cloak=A"
TWO_COUNTERS = f"{SQUAD}; b us 6-6-6 K1 cloak=B"
ROAD = {"road": ["K1 K2 K3 K4 K5 K6 K7 K8 K9 K10"]}
WOODS = {"woods": ["K2", "K3", "K4"]}


def down(hexes, start=1):
    return " ".join(f"K{row}" for row in range(start + 1, start + 1 + hexes))


def counters_seen(table):
    return sorted((unit["at"], *unit["marks"]) for unit in table.report("de")["units"].values() if unit["side"] == "us")


def test_it_enters_three_woods_hexes_where_a_squad_enters_one():
    cloaked = play(SQUAD, "dice 1 2; move a K2 K3 K4", map=WOODS)
    plain = play("a us 6-6-6 K1", "dice 1 2; move a K2; move a K3", map=WOODS, refused="A4.11 no-mf")
    assert [(table.at("a"), table.spent("a")) for table in (cloaked, plain)] == [("K4", 6), ("K2", 3)]


@pytest.mark.parametrize(
    ("units", "who"),
    [
        (SQUAD, "a"),
        (f"{SQUAD}; l us 8-1 K1 cloak=A", "a,l"),
        (f"{SQUAD} carries=HMG", "a"),
        ("a us dummy K1 cloak=A", "a"),
    ],
)
def test_it_has_six_mf_whatever_it_holds(units, who):
    assert play(units, f"dice 1 2; move {who} {down(6)}").spent("a") == 6
    play(units, f"move {who} {down(7)}", refused="E1.42 no-mf")


@pytest.mark.parametrize("nvr", [0, 2])
def test_only_the_road_bonus_adds_to_them(nvr):
    assert play(SQUAD, f"move a {down(7)}", map=ROAD, nvr=nvr).spent("a") == 7
    play(SQUAD, f"move a {down(8)}", map=ROAD, nvr=nvr, refused="E1.42 no-mf")
    play(SQUAD, "move a double-time K2", nvr=nvr, refused="E1.42 double-time-cloaked")


@pytest.mark.parametrize(("lit_from", "at", "spent"), [(6, "K6", 5), (3, "K5", 4)])
def test_revealed_on_the_way_it_has_what_is_left_of_its_own_mf(lit_from, at, spent):
    """After 5 MF nothing is left, and after 2 MF two."""
    orders = f"dice 1 2; move a {down(6)}"
    table = play(f"{SQUAD}; g de 4-6-7 U5 concealed", orders, start={"starshells": [f"K{lit_from + 3}"]})
    assert (table.at("a"), table.spent("a"), table.marks("a")) == (at, spent, set())


@pytest.mark.parametrize(("who", "cause"), [("a", "E1.422 cloak-divided"), ("a,b,c", "E1.422 cloak-mixed")])
def test_its_contents_move_together_and_with_no_others(who, cause):
    play(f"{PAIR}; c us 6-6-6 K1", f"move {who} K2", refused=cause)


def test_one_of_them_pinned_unseen_stops_the_whole_counter():
    """Half of 4 FP at a gunflash gives a PTC on 7 - 1, which the first squad fails and the second passes."""
    orders = "dice 1 2; move a,b K2 K3; dice 3 4 5 6 1 2; fire g K2"
    table = play(f"{PAIR}; g de 4-6-7 K7", orders, start={"gunflashes": ["K2"]})
    assert [(table.at(id), table.marks(id)) for id in "ab"] == [("K2", {"cloaked", "pinned"}), ("K2", {"cloaked"})]


def test_any_attack_reveals_all_its_contents_even_unseen():
    table = play(f"{PAIR}; g de 4-6-7 K5 first-fire", "dice 5 6; fire a K5", start={"phase": "prep-fire"})
    assert (table.marks("a"), table.marks("b")) == ({"prep-fire"}, set())


def test_a_bump_reveals_all_its_contents():
    table = play(f"{PAIR}; g de 4-6-7 K2 concealed", "dice 1 2; move a,b K2")
    assert [(table.at(id), table.marks(id)) for id in "ab"] == [("K1", set())] * 2


def test_a_unit_peels_off_under_an_ordinary_question_mark_and_pays_for_the_night():
    table = play(PAIR, "uncloak b; dice 1 2; move b K2", map=WOODS)
    assert (table.spent("b"), counters_seen(table)) == (3, [("K1", "cloaked"), ("K2", "concealed")])


def test_cloaking_is_never_regained():
    play(PAIR, "uncloak b; cloak b A", refused="E1.41 no-cloak")


def test_peeling_may_not_leave_more_than_the_rest_carry_free():
    play(f"{SQUAD} carries=MMG,MMG; l us 8-1 K1 cloak=A", "uncloak l", refused="E1.42 cloak-overloaded")


def test_one_squad_does_not_carry_for_another():
    raid = {"areas": [{"id": "north", "edge": "north"}], "us": {"role": "attacker"}, "de": {"role": "defender"}}
    table = play("a us 6-6-6 enters=north carries=MMG,HMG; b us 6-6-6 enters=north", start=False, **raid)
    assert (table.marks("a"), table.marks("b")) == ({"concealed"}, {"cloaked"})


def test_counters_merge_and_never_divide():
    table = play(TWO_COUNTERS, "cloak b A; move b K2", refused="E1.422 cloak-divided")
    assert counters_seen(table) == [("K1", "cloaked")]


def test_counters_that_came_by_different_ways_merge_once_they_have_moved():
    orders = "dice 1 2 1 2; move a K2 K3; move b K3; next; next; cloak b A"
    assert counters_seen(play(f"{SQUAD}; b us 6-6-6 K4 cloak=B", orders)) == [("K3", "cloaked")]


@pytest.mark.parametrize(
    ("units", "orders", "cause"),
    [
        (f"{SQUAD}; b us 6-6-6 K2 cloak=B", "cloak b A", "E1.422 cloak-apart"),
        (f"{SQUAD}; b us 6-6-6 K2 cloak=B", "dice 1 2; move b K1; cloak b A", "E1.422 cloak-apart"),
        (f"{PAIR}; c us 6-6-6 K1 cloak=B", "cloak b B", "E1.422 cloak-divided"),
        (f"{PAIR}; c us 6-6-6 K1 cloak=B; d us 3-4-6 K1 cloak=B", "cloak c,d A", "E1.41 cloak-full"),
    ],
)
def test_a_merger_is_refused(units, orders, cause):
    play(units, orders, refused=cause)


@pytest.mark.parametrize("order", ["cloak d A", "cloak a B"])
def test_a_dummy_merges_like_a_real_counter_and_is_gone(order):
    bluff, real = (play(f"{SQUAD}; d us {type} K1 cloak=B", order) for type in ("dummy", "6-6-6"))
    assert (bluff.at("d"), bluff.log("de"), bluff.report("de")) == (None, real.log("de"), real.report("de"))


def test_only_a_dummy_is_discarded():
    assert counters_seen(play(f"{SQUAD}; d us dummy K1 cloak=B", "discard d")) == [("K1", "cloaked")]
    play(SQUAD, "discard a", refused="E1.41 not-dummy")


def test_overstacking_in_sight_is_judged_on_real_contents():
    full = f"{PAIR}; c us 6-6-6 K1 cloak=A; g de 4-6-7 K3"
    assert play(f"{full}; d us dummy L1 cloak=B", "move d K1").marks("a") == {"cloaked"}
    assert play(f"{full}; d us 3-4-6 L1 cloak=B", "move d K1").marks("a") == set()


def test_only_a_cloaked_unit_is_peeled_off():
    play("a us 6-6-6 K1", "uncloak a", refused="E1.422 not-cloaked")
