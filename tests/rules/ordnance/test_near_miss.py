"""A tank and two other vehicles in woods. The shot at the tank needs 8: 10, with +1 for the woods and for being BU."""

import pytest

from tests.table import play


def fire(dice):
    units = "t us M4 K5; g de IVH K8; k de truck K8; h de 251 K8"
    orders = f"dice {dice}; fire t K8 with gun at de:2"
    return play(units, orders, nvr=6, start={"phase": "prep-fire"}, map={"woods": ["K8"]})


@pytest.mark.parametrize(("dice", "lost"), [("5 4 2 3 3 1 2", "k"), ("6 4 1 2 4 1 2", "h"), ("5 4 1 3 4 1 6 1 2", "h")])
def test_a_miss_by_one_or_two_may_hit_another_and_likelier_the_larger(dice, lost):
    table = fire(dice)
    assert [id for id in "gkh" if table.at(id) is None] == [lost]


@pytest.mark.parametrize("dice", ["5 4 3", "6 5"])
def test_a_high_die_or_a_wider_miss_hits_nothing(dice):
    assert fire(dice)["wrecks"] == []
