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
        pytest.param("dummy K7", WALL, "g", id="a-dummy-too"),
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


def test_all_in_a_location_who_can_claim_it_and_give_it_up_together():
    units = "a us 6-6-6 K7; b us 6-6-6 K7; c us 6-6-6 K7 broken"
    assert holders(play(units, "claim a", map=WOODED, start=RALLY)) == ["a", "b"]
    assert holders(play(units, "claim a; next; yield b", map=WOODED, start=RALLY)) == []


@pytest.mark.parametrize(
    ("units", "orders", "ground", "cause"),
    [
        ("a us 6-6-6 K5", "claim a", WALL, "B9.32 no-wall"),
        ("a us 6-6-6 K7 broken", "claim a", WALL, "B9.32 marked broken"),
        ("a us 6-6-6 K7", "claim a", WALL | {"trench": ["K7 K8"]}, "B9.32 no-wall"),
        (f"a us 6-6-6 K7; g de 4-6-7 K6 {HOLDS}", "claim a", WOODED, "B9.32 no-wall"),
        ("a us 6-6-6 K7", "claim a; yield a", WOODED, "B9.322 wall-once"),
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
