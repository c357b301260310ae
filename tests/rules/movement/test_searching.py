"""Searching and its casualties. The dice are the Search dr, and then the Casualty dr."""

import pytest

from tests.table import play

SQUAD = "a us 6-6-6 K5"
AROUND = ("K4", "L4", "L5", "K6", "J5", "J4")


@pytest.mark.parametrize(
    ("searchers", "who", "die", "left_out"),
    [
        pytest.param("a us 3-4-6 K5", "a", 3, 3, id="half-squad"),
        pytest.param(SQUAD, "a", 3, 2, id="squad"),
        pytest.param(SQUAD, "a", 1, 0, id="all-six"),
        pytest.param(f"{SQUAD} cx class=lax", "a", 3, 4, id="tired-and-lax"),
        pytest.param(f"{SQUAD} class=stealthy", "a", 3, 1, id="stealthy"),
        pytest.param(f"{SQUAD}; l us 9-2 K5", "a,l", 5, 1, id="led-by-a-stealthy-leader"),
        pytest.param(f"{SQUAD} cx class=lax; b us 6-6-6 K5 cx class=lax", "a,b", 3, 4, id="each-unit-counts"),
    ],
)
def test_a_search_leaves_out_as_many_hexes_as_its_final_roll(searchers, who, die, left_out):
    hidden = "; ".join(f"g{hex} de 2-4-7 {hex} hidden class=lax" for hex in AROUND)
    table = play(f"{searchers}; {hidden}", f"dice {die} 6; move {who} search")
    found = sorted(mark for hex in AROUND for mark in table.marks(f"g{hex}"))
    assert found == ["concealed"] * (6 - left_out) + ["hidden"] * left_out
    assert (table.spent("a"), table.marks("a") - {"cx"}) == (1, {"ti"})


def test_a_search_goes_to_question_marks_first_and_shows_fortifications():
    forts = [{"side": "de", "type": "foxhole", "at": "J5"}]
    table = play(f"{SQUAD}; g de 4-6-7 J5 concealed; d de dummy L4", "dice 5 6; move a search", forts=forts)
    assert (table.marks("g"), table.at("d"), table["fortifications"]["foxhole1"]["hidden"]) == (set(), None, False)


@pytest.mark.parametrize(
    ("unit", "order", "cause"),
    [
        ("8-1", "search", "A12.152 search"),
        ("6-6-6", "assault search", "A12.152 search"),
        ("6-6-6", "search:K7", "A12.152 not-adjacent"),
        ("6-6-6", "search K6", "A12.152 move-over"),
    ],
)
def test_a_search_is_refused(unit, order, cause):
    play(f"a us {unit} K5", f"move a {order}", refused=cause)


def test_the_searchers_owner_picks_the_hexes():
    units = f"{SQUAD}; g de 2-4-7 J5 concealed; h de 2-4-7 L4 hidden; i de 2-4-7 K6 hidden"
    table = play(units, "dice 5 6; move a search:K6/L4/J5")
    assert [table.marks(id) for id in "ghi"] == [{"concealed"}] * 3
    assert table.told("event.searches")[0].say.params["hexes"] == "K5, K6, L4"


def test_water_is_not_accessible_and_so_cannot_be_left_out_in_place_of_land():
    table = play(SQUAD, "dice 4; move a search", map={"water": ["K4", "L4"]})
    assert table.told("event.searches")[0].say.params["hexes"].count(",") == 1


@pytest.mark.parametrize(
    ("found", "highest"),
    [
        pytest.param("g de 2-4-7 K6 concealed", 1, id="half-squad"),
        pytest.param("g de 4-6-7 K6 hidden", 2, id="squad"),
        pytest.param("g de 4-6-7 K6 concealed; h de 2-4-7 J5 concealed", 3, id="in-two-hexes"),
        pytest.param("g de 4-6-7 K6 concealed class=lax", 1, id="lax"),
        pytest.param("g de 4-6-7 K6 hidden; l de 9-1 K6 hidden", 4, id="with-a-leader-who-is-stealthy-at-night"),
        pytest.param("l de 9-2 K6 concealed", 2, id="a-lone-leader-has-no-modifier"),
        pytest.param("g de 4-6-7 K6", 1, id="in-plain-view"),
    ],
)
def test_a_final_casualty_dr_of_1_reduces_the_searcher(found, highest):
    types = [play(f"{SQUAD}; {found}", f"dice 1 {die}; move a search").type("a") for die in (highest, highest + 1)]
    assert types == ["3-4-6", "6-6-6"]


@pytest.mark.parametrize("found", ["d de dummy K6", "g de 4-6-7 K6 broken", "g de 4-6-7 K7 concealed"])
def test_there_is_no_casualty_dr_without_a_good_order_enemy_in_a_searched_hex(found):
    assert not play(f"{SQUAD}; {found}", "dice 1; move a search").told("event.no-search-casualty")


@pytest.mark.parametrize(("die", "flashes"), [(2, ["J5", "K6"]), (3, [])])
def test_only_a_casualty_leaves_gunflashes_on_the_concealed_and_the_broken(die, flashes):
    units = f"{SQUAD}; g de 4-6-7 K6 hidden; h de 4-6-7 J5 broken; i de 4-6-7 L4"
    table = play(units, f"dice 1 {die}; move a search")
    assert (table["gunflashes"], table.marks("g")) == (flashes, {"concealed"})


def test_random_selection_finds_the_casualty():
    table = play(f"{SQUAD}; b us 6-6-6 K5; g de 4-6-7 K6 concealed", "dice 1 1 2 5; move a,b search")
    assert (table.type("a"), table.type("b")) == ("6-6-6", "3-4-6")


def test_the_casualty_drm_does_not_tell_what_has_come_out_of_hiding():
    one, other = (play(f"{SQUAD}; g de {type} K6 hidden", "dice 1 6; move a search") for type in ("2-4-7", "4-6-7"))
    assert one.heard("us") == other.heard("us")
