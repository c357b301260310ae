"""What the firer hears of a shot does not depend on what it cannot see."""

import pytest

from tests.table import Table, scenario

FLASH = {"phase": "prep-fire", "gunflashes": ["K9"]}


def heard(units, orders, role="us", **setting):
    table = Table(scenario(*units.split("; "), **setting), seed=1)
    table.play(orders.replace("; ", "\n"))
    assert table.report()["refused"] is None
    return [(event.say, event.rule, event.detail, event.dice, event.attack) for event in table.log(role)]


@pytest.mark.parametrize("role", ["us", "spectator"])
@pytest.mark.parametrize(
    "secret",
    ["g de IVH K9 concealed", "g de IVH K9 concealed ce", "g de dummy K9 concealed", "g de truck K9 concealed"],
)
def test_a_shot_does_not_tell_what_is_under_a_question_mark(secret, role):
    orders = "dice 4 6; fire a K9"
    twins = [heard(f"a us 6-6-6 K5; {one}", orders, role, start=FLASH) for one in (secret, "g de 4-6-7 K9 concealed")]
    assert twins[0] == twins[1]


@pytest.mark.parametrize("others", ["", "; h de 4-6-7 K9", "; h de 4-6-7 K9 concealed"])
@pytest.mark.parametrize(
    ("firer", "order"), [("6-6-6", "dice 4 6; fire a K9"), ("M4", "dice 1 3 5 6; fire a K9 with gun")]
)
def test_a_shot_does_not_tell_of_a_hidden_unit_or_its_foxhole(firer, order, others):
    def twin(hex):
        units = f"a us {firer} K5{' ce' * (firer == 'M4')}; g de 4-6-7 {hex} hidden entrenched{others}"
        return heard(units, order, start=FLASH, forts=[{"side": "de", "type": "foxhole", "at": hex}])

    assert twin("K9") == twin("Q9")


def test_a_hidden_units_owner_hears_the_true_attack():
    forts = [{"side": "de", "type": "foxhole", "at": "K9"}]
    log = heard("a us 6-6-6 K5; g de 4-6-7 K9 hidden entrenched", "dice 4 6; fire a K9", "de", start=FLASH, forts=forts)
    assert [attack.drm for *_, attack in log if attack] == [3]


@pytest.mark.parametrize(
    ("phase", "order"), [("rally", "dice 1 2; deploy a"), ("prep-fire", "dice 1 2; entrench a")], ids=["deploy", "dig"]
)
def test_the_modifier_of_a_leader_who_helps_from_under_a_question_mark_is_his_sides_alone(phase, order):
    def twin(type, role):
        return heard(f"a us 6-6-6 K5; l us {type} K5 concealed", order, role, start={"phase": phase})

    assert twin("10-3", "de") == twin("8-1", "de")
    assert twin("10-3", "us") != twin("8-1", "us")
