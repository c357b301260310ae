"""Wall Advantage. A wall runs between K6 and K7."""

import pytest

from tests.rules.floors import HOUSE, in_phase
from tests.table import play

WALL = {"wall": ["K6-K7"]}
WOODED = WALL | {"woods": ["K7"]}
HOLDS = "wall-advantage"
RALLY, PREP = {"phase": "rally"}, {"phase": "prep-fire"}


def holders(table):
    return [id for id, unit in table["units"].items() if HOLDS in unit["marks"]]


@pytest.mark.parametrize(
    ("enemy", "ground", "holder"),
    [
        pytest.param("4-6-7 K7", WALL, "g", id="there-first"),
        pytest.param("dummy K7", WALL, "a", id="a-dummy-cannot-keep-it"),
        pytest.param("4-6-7 K7", WOODED, "a", id="it-has-other-cover"),
        pytest.param("4-6-7 K7 broken", WALL, "a", id="broken"),
    ],
)
def test_a_unit_with_no_other_cover_has_it_unless_it_comes_too_late(enemy, ground, holder):
    orders = f"{'dice 1 2;' * ('dummy' in enemy)} move a K6"
    assert holders(play(f"a us 6-6-6 K5; g de {enemy}", orders, map=ground)) == [holder]


def test_a_hidden_unit_neither_holds_it_nor_shows_by_it():
    alone, met = (
        play(f"a us 6-6-6 K5; g de 4-6-7 {at} hidden", "dice 1 2; move a K6", map=WALL) for at in ("A9", "K7")
    )
    assert (holders(met), met.log("us")) == ([], alone.log("us"))


@pytest.mark.parametrize(("marks", "drm"), [(("", HOLDS), 2), ((HOLDS, ""), 1)])
def test_it_gives_the_walls_cover_and_denies_it_to_the_other(marks, drm):
    units = f"a us 6-6-6 K6 {marks[0]}; g de 4-6-7 K7 {marks[1]}"
    assert play(units, "dice 6 6; fire a K7", map=WOODED, start=PREP).attacks("drm") == [(drm,)]


def test_it_is_lost_on_moving_off():
    assert holders(play(f"a us 6-6-6 K6 {HOLDS}", "dice 1 2; move a K5", map=WALL)) == []


def test_each_unit_claims_it_for_itself_and_a_broken_one_only_beside_another():
    units = "a us 6-6-6 K7; b us 6-6-6 K7; c us 6-6-6 K7 broken"
    assert holders(play(units, "claim a; claim c", map=WOODED, start=RALLY)) == ["a", "c"]
    assert holders(play(units, "claim a,c; yield a", map=WOODED, start=RALLY)) == []


@pytest.mark.parametrize(
    ("units", "orders", "ground", "cause"),
    [
        ("a us 6-6-6 K5", "claim a", WALL, "B9.32 no-wall"),
        ("a us 6-6-6 K7 broken", "claim a", WALL, "B9.32 no-wall"),
        ("a us 6-6-6 K7", "claim a", WALL | {"trench": ["K7 K8"]}, "B9.32 no-wall"),
        (f"a us 6-6-6 K7; g de 4-6-7 K6 {HOLDS}", "claim a", WOODED, "B9.32 no-wall"),
        (f"a us 6-6-6 K7 pinned {HOLDS}", "yield a", WOODED, "B9.322 marked pinned"),
        ("a us M4 K7", "claim a", WOODED, "B9.32 no-wall"),
        ("a us truck K7", "claim a", WALL, "B9.32 no-wall"),
        (f"a us 6-6-6 K7 {HOLDS}", "yield a", WALL, "B9.323 wall-kept"),
    ],
)
def test_a_claim_or_a_yielding_is_refused(units, orders, ground, cause):
    play(units, orders, map=ground, start=RALLY, refused=cause)


def test_going_into_a_foxhole_hands_it_to_the_enemy():
    forts = [{"side": "us", "type": "foxhole", "at": "K6"}]
    assert holders(play(f"a us 6-6-6 K6 {HOLDS}; g de 4-6-7 K7", "move a in", map=WALL, forts=forts)) == ["g"]


def test_nobody_upstairs_has_wall_advantage():
    in_phase("rally", "a us 6-6-6 K5^1", "claim a", map=HOUSE | {"wall": ["K4-K5"]}, refused="B9.32 no-wall")


def test_it_is_claimed_out_of_turn_only_from_an_enemy_who_has_lost_it():
    play("a us 6-6-6 K7", "claim a", map=WOODED, start=PREP, refused="B9.322 wall-not-now")
    table = play(f"a us 6-6-6 K6 {HOLDS}; g de 4-6-7 K7", "move a K5; claim g", map=WOODED)
    assert holders(table) == ["g"]


def test_a_hidden_unit_in_the_open_may_show_itself_to_keep_it_from_a_mover():
    table = play("a us 6-6-6 K5; g de 4-6-7 K7 hidden", "dice 1 2; move a K6; claim g", map=WALL)
    assert table.marks("g") == {"concealed", HOLDS}


@pytest.mark.parametrize(("enemy", "holder"), [("dummy K6", "a"), ("4-6-7 K6 concealed", "g")])
def test_a_claim_against_a_question_mark_succeeds_if_it_is_a_dummy(enemy, holder):
    assert holders(play(f"a us 6-6-6 K7; g de {enemy} {HOLDS}", "claim a", map=WOODED, start=RALLY)) == [holder]


def test_an_enemy_in_its_own_hex_takes_it_away():
    table = play(f"a us 6-6-6 K5; g de 4-6-7 K6 {HOLDS}", "advance a K6", map=WALL, start={"phase": "advance"})
    assert holders(table) == []


def test_one_who_stands_above_the_wall_denies_it_to_nobody():
    ground = {"wall": ["K6-K7", "K7-K8"], "level-1": ["K7", "K8"]}
    assert holders(play(f"a us 6-6-6 K6; g de 4-6-7 K7 {HOLDS}", "claim a", map=ground, start=RALLY)) == ["a", "g"]


def test_it_may_be_claimed_in_the_set_up_and_nobody_hears():
    areas = [{"id": "home", "hexes": ["K7", "K8"]}]
    table = play("a us 6-6-6 K1; g de 4-6-7 area=home", "place g K7; claim g", map=WOODED, start=False, areas=areas)
    assert (holders(table), table.told("event.wall-claimed")) == (["g"], [])
