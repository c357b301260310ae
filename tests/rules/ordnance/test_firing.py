"""Guns and rockets at a "?" in an orchard, which gives no TEM and takes away the night's +1."""

import pytest

from tests.table import play

TANK, SQUAD, DUMMY = "IVH K8 facing=3/4", "4-6-7 K8", "dummy K8"
GUN, BAZOOKA = "M4 K5 ce", "6-6-6 K6 carries=BAZ44"


def fire(target, dice, how="with gun", firer=GUN, **setting):
    setting = {"nvr": 6, "start": {"phase": "prep-fire"}, "map": {"orchard": ["K8"]}, "date": "1944-07"} | setting
    return play(f"t us {firer}; g de {target} concealed; far de 4-6-7 GG10", f"dice {dice}; fire t K8 {how}", **setting)


@pytest.mark.parametrize("how", ["with gun", "with gun ap"])
def test_a_gun_hits_a_tank_on_the_vehicle_target_type(how):
    table = fire(TANK, "5 3 1 2", how)
    assert (table.attacks("to_hit", "drm", "hit"), table.at("g")) == ([(10, 2, True)], None)


def test_a_rocket_is_fired_at_a_question_mark_anywhere():
    assert fire(TANK, "3 2 1 2", "with baz", BAZOOKA).at("g") is None


@pytest.mark.parametrize(("how", "firer"), [("ap", GUN), ("with baz", BAZOOKA)])
def test_a_shot_at_a_vehicle_does_nothing_to_infantry(how, firer):
    table = fire(SQUAD, "3 2", how, firer)
    assert (table.marks("g"), len(table.told("event.no-vehicle", "us"))) == ({"concealed"}, 1)


def test_he_is_fired_on_the_infantry_target_type_and_harms_no_afv():
    table = fire(TANK, "3 2 1 2", "he")
    assert (table.attacks("to_hit")[0], table.marks("g")) == ((8,), {"concealed"})


def test_a_gun_fires_one_kind_of_shell():
    play(f"t us {GUN}; g de {TANK}", "fire t K8 ap he", nvr=6, start={"phase": "prep-fire"}, refused="C3.3 manner")


@pytest.mark.parametrize(("how", "firer"), [("with gun", GUN), ("ap", GUN), ("he", GUN), ("with baz", BAZOOKA)])
def test_a_miss_tells_nothing_of_what_is_there(how, firer):
    heard = [fire(target, "4 6", how, firer).heard("us") for target in (TANK, "StuG K8", SQUAD, DUMMY)]
    assert heard == heard[:1] * 4


def test_its_owner_hears_the_true_number():
    (shot,) = fire("StuG K8", "4 6").told("event.round-fired", "de")
    assert (shot.attack.to_hit, shot.attack.drm) == (10, 3)


def test_a_small_size_is_told_when_it_turns_a_hit_into_a_miss_and_keeps_the_question_mark():
    table = fire("StuG K8", "5 3", "ap")
    (shot,) = table.told("event.round-fired", "us")
    assert (shot.attack.drm, shot.attack.hit, table.marks("g")) == (3, False, {"concealed"})


def test_any_hit_costs_the_question_mark():
    assert fire(TANK, "5 3 6 6").marks("g") == set()


def test_one_that_is_hit_by_its_gunflash_keeps_its_question_mark_and_its_armour_secret():
    tank, assault_gun = (fire(f"{type} K8 facing=1/2 first-fire", "3 2 5 6", nvr=2) for type in ("IVH", "StuG"))
    assert ("concealed" in tank.marks("g"), tank.heard("us")) == (True, assault_gun.heard("us"))


def test_a_known_unit_is_the_target_before_a_question_mark_but_for_ap():
    both = f"{SQUAD}; h de {TANK}"
    assert [fire(both, "5 6", how).attacks("to_hit")[0] for how in ("with gun", "ap")] == [(8,), (10,)]
