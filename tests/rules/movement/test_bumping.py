"""Moving into a concealed enemy (A12.15-.151, E1.13). The first `1 2` is a Movement DR that strays nobody."""

import pytest

from tests.table import play

SQUAD = "a us 6-6-6 K5"
TWO = "g de 4-6-7 K6 concealed; h de 4-6-7 K6 hidden"


def test_at_nvr_0_the_mover_goes_in_and_still_one_enemy_is_shown():
    table = play(f"{SQUAD}; {TWO}", "dice 1 2 5 3; move a K6", nvr=0)
    assert (table.at("a"), table.marks("g"), table.marks("h")) == ("K6", set(), {"concealed"})


def test_ending_its_move_there_shows_them_all():
    table = play(f"{SQUAD}; {TWO}", "dice 1 2 5 3; move a K6; end", nvr=0)
    assert (table.marks("a"), table.marks("h")) == ({"cc"}, set())


def test_so_do_passengers_who_get_off_among_them():
    units = "t us 251 K5 ce facing=3/4; p us 6-6-6 aboard=t; g de 4-6-7 K6 concealed"
    orders = "dice 1 2 1 2; move t start K6 stop unload"
    assert play(units, orders).marks("g") == {"concealed"}
    assert play(units, f"{orders}; next").marks("g") == set()


@pytest.mark.parametrize(
    ("unit", "setting", "tem"),
    [
        pytest.param("entrenched", {"forts": [{"side": "us", "type": "foxhole", "at": "K5"}]}, 2, id="foxhole"),
        pytest.param("", {"map": {"trench": ["K5"]}}, 2, id="trench"),
        pytest.param("", {"map": {"shellholes": ["K5"]}}, 1, id="shellholes"),
    ],
)
def test_one_that_is_thrown_back_has_no_cover_from_a_hole_until_final_fire(unit, setting, tem):
    units = f"{SQUAD} {unit}; g de 2-4-7 K6 hidden; h de 2-4-7 K3; i de 2-4-7 I5"
    orders = f"move a {'out ' * bool(unit)}K6; {'pass; ' * bool(unit)}dice 6 5; fire h K5; next; dice 6 5; fire i K5"
    assert play(units, orders, **setting).attacks("drm") == [(1 - 2,), (1 + tem,)]


@pytest.mark.parametrize(("enemy", "marks"), [("4-6-7 K6 concealed", set()), ("4-6-7 K6 hidden", {"concealed"})])
def test_bypassing_an_enemys_own_hex_costs_the_mover_its_question_mark_if_the_enemy_is_on_watch(enemy, marks):
    table = play(f"{SQUAD} concealed; g de {enemy}", "dice 1 2; move a K6/L5 L6", map={"woods": ["K6"]})
    assert table.marks("a") == marks and table.marks("g")


@pytest.mark.parametrize(
    ("dice", "left"),
    [
        pytest.param("6 5 4", ["d", "e"], id="the-squad-comes-first"),
        pytest.param("4 5 3", ["e"], id="one-dummy-comes-before-it"),
        pytest.param("4 4 6", [], id="a-tie-counts"),
    ],
)
def test_dummies_roll_in_the_random_selection_and_are_lost_until_it_comes_to_a_real_unit(dice, left):
    table = play(f"{SQUAD}; g de 4-6-7 K6 concealed; d de dummy K6; e de dummy K6", f"dice 1 2 {dice}; move a K6")
    assert (table.at("a"), table.marks("g")) == ("K5", set())
    assert [id for id in "de" if table.at(id)] == left


def test_the_mover_is_not_told_whether_those_that_stay_under_the_question_mark_are_dummies():
    def twin(other):
        return play(f"{SQUAD}; g de 4-6-7 K6 concealed; h de {other} K6 concealed", "dice 1 2 5 3; move a K6")

    assert twin("dummy").heard("us") == twin("4-6-7").heard("us")
