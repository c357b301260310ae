"""What the other side is told must not depend on what it cannot see."""

import pytest

from tests.table import play

GUARD = "g de 4-6-7 K8 concealed"


def test_an_unseen_hidden_unit_pinned_by_its_own_panzerfaust_check_stays_unheard_of():
    units = "t us M4 K5 ce facing=3/4", "g de 4-6-7 K8 hidden"
    move = "dice 1 2; move t start K6; wait K6; "
    pinned = play(units, move + "dice 6; fire g K6 with panzerfaust", nvr=1)
    assert "pinned" in pinned.marks("g")
    assert pinned.heard("us") == play(units, move, nvr=1).heard("us")


def test_a_pin_on_a_question_mark_is_told_once_however_many_are_under_it():
    hill = {"woods": ["K6"], "level-1": ["K6"]}
    one = play("a us 6-6-6 K5 concealed", "dice 1 2; move a K6", map=hill)
    three = play([f"{id} us 6-6-6 K5 concealed" for id in "abc"], "dice 1 2; move a,b,c K6", map=hill)
    assert all("pinned" in three.marks(id) for id in "abc")
    assert three.heard("de") == one.heard("de")


def test_an_enemy_revealed_by_its_own_fire_frees_a_no_move_unit_that_sees_it():
    units = "a us 6-6-6 K5", "b us 6-6-6 L7 no-move", "g de 4-6-7 K8 concealed"
    table = play(units, "dice 1 2; move a K6; wait K6; dice 5 6; fire g K6; move b L6")
    assert table.at("b") == "L6"


def assert_alike(role, one, other):
    assert one.heard(role) == other.heard(role)
    assert one.report(role) == other.report(role)


@pytest.mark.parametrize("role", ["us", "spectator"])
@pytest.mark.parametrize(
    ("secret", "forts"),
    [
        pytest.param("g de dummy K8", [], id="a Dummy"),
        pytest.param("l de 9-2 K8 concealed", [], id="a leader"),
        pytest.param(f"h de 4-6-7 K4 hidden; {GUARD}", [], id="a hidden neighbour"),
        pytest.param(f"{GUARD} entrenched", [{"side": "de", "type": "foxhole", "at": "K8"}], id="a foxhole"),
    ],
)
def test_a_whole_turn_tells_nothing_of(secret, forts, role):
    orders = "; ".join(["next"] * 6 + ["advance a K6", "next", "dice 1 2", "next"] + ["next"] * 7 + ["dice 1 2; next"])
    plain = play(f"a us 6-6-6 K5; {GUARD}", orders, nvr=1, start={"phase": "rally"})
    assert plain["turn"] == 2
    assert_alike(role, plain, play(f"a us 6-6-6 K5; {secret}", orders, nvr=1, start={"phase": "rally"}, forts=forts))


@pytest.mark.parametrize("role", ["us", "spectator"])
@pytest.mark.parametrize(
    ("units", "height"),
    [
        pytest.param(f"{GUARD} carries=MMG", 1, id="weapons-do-not-count"),
        pytest.param(f"{GUARD}; l de 8-1 K8 concealed; d de dummy K8", 3, id="leaders-and-dummies-do"),
        pytest.param(f"{GUARD}; h de 4-6-7 K8 hidden", 1, id="the-hidden-do-not"),
        pytest.param("t de 251 K8 concealed; p de 4-6-7 aboard=t concealed", 2, id="passengers-do"),
        pytest.param("g de 4-6-7 K8 cloak=A; h de 4-6-7 K8 cloak=A", None, id="a-cloaking-counter-is-flat"),
    ],
)
def test_others_can_count_the_counters_under_a_question_mark(units, height, role):
    (counter,) = (unit for unit in play(units).report(role)["units"].values() if unit["side"] == "de")
    assert (counter["type"], counter.get("height")) == ("?", height)


def test_a_question_mark_in_close_combat_tells_its_strength_and_not_its_weapons():
    orders, start = "dice 1 3 5 6; fight K8", {"phase": "close-combat"}
    one, other = (play(f"a us 6-6-6 K8; {GUARD} {more}", orders, start=start) for more in ("", "carries=LMG"))
    assert_alike("us", one, other)
    assert one.told("event.cc-misses", "us")[0].detail.params["defence"] == 4


def test_the_modifier_of_an_unseen_leader_stays_secret():
    one, other = (
        play(f"a us 6-6-6 K5 broken; l us {type} K5 concealed", "dice 1 3; rally a", start={"phase": "rally"})
        for type in ("8-0", "10-3")
    )
    assert_alike("de", one, other)


def test_the_end_of_the_game_lifts_the_fog():
    units, forts = f"{GUARD}; h de 4-6-7 K4 hidden", [{"side": "de", "type": "wire", "at": "K3"}]
    assert "h" not in play(units, forts=forts).report("us")["units"]
    seen = play(units, "pass; resign", forts=forts).report("us")
    assert (seen["winner"], seen["units"]["h"]["at"], seen["units"]["g"]["type"]) == ("de", "K4", "4-6-7")
    assert seen["fortifications"]["wire1"]["at"] == "K3"
