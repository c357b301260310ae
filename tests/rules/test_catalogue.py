from collections import Counter as Tally

import pytest

from webboard.rules.catalogue import counter, counters, machine_gun
from webboard.rules.counters import Armour, Drive, Kind, Gun


@pytest.mark.parametrize(("nation", "squads", "halves"), [("american", 5, 5), ("german", 7, 7), ("russian", 5, 5)])
def test_each_nation_has_its_infantry_and_every_leader_and_vehicle(nation, squads, halves):
    kinds = Tally(each.kind for each in counters(nation))
    assert kinds == {Kind.SQUAD: squads, Kind.HALF_SQUAD: halves, Kind.LEADER: 8, Kind.VEHICLE: 9}


def test_a_squad_carries_its_values_and_its_half_squad():
    squad = counter("german", "6-5-8")
    assert (squad.fp, squad.range, squad.morale, squad.broken_morale) == (6, 5, 8, 9)
    assert (squad.quality, squad.underlined) == ("elite", True)
    assert squad.half == counter("german", "3-4-8")


def test_one_type_has_each_nations_own_values():
    assert counter("american", "2-3-6").broken_morale == 6
    assert counter("german", "2-3-6").broken_morale == 4


@pytest.mark.parametrize(("type", "morale", "leadership"), [("10-3", 10, -3), ("8-0", 8, 0), ("6+1", 6, 1)])
def test_a_leaders_type_gives_his_morale_and_modifier(type, morale, leadership):
    leader = counter("russian", type)
    assert (leader.fp, leader.morale, leader.broken_morale, leader.leadership) == (0, morale, morale, leadership)


def test_a_vehicle_has_its_chassis_and_a_crew_of_the_side_that_uses_it():
    chassis = counter("american", "M3").chassis
    assert (chassis.mp, chassis.drive, chassis.front) == (20, Drive.HALFTRACK, Armour(0, 1))
    assert chassis.open_top and chassis.unreliable
    assert [counter(nation, "M4").morale for nation in ("american", "russian")] == [7, 8]


@pytest.mark.parametrize(
    ("text", "type"),
    [
        ("666", "6-6-6"),
        (" 6 – 6 – 6 ", "6-6-6"),
        ("m5a1", "M5A1"),
        ("US M3 halftrack", "M3"),
        ("us 2½-ton truck", "truck"),
        ("pzkpfw ivh", "IVH"),
        ("StuG IIIG", "StuG"),
        ("SPW 251/1", "251"),
        ("t34", "T-34"),
        ("T-34 M43", "T-34"),
    ],
)
def test_other_spellings_name_the_same_counter(text, type):
    assert counter("american", text).type == type


def test_machine_guns_differ_by_nation():
    assert machine_gun("german", "mmg") == Gun("MMG", 5, 12, 2, 12, 3)
    assert machine_gun("russian", "MMG") == Gun("MMG", 4, 10, 2, 11, 5)


@pytest.mark.parametrize(
    ("find", "text", "cause"),
    [
        (counter, "4-6-7", "is German, and this side is American"),
        (counter, "M4A2", 'did you mean "M4A1"'),
        (counter, "6-1", "not a type of unit"),
        (machine_gun, "LMG", "is German or Russian"),
        (machine_gun, "bazooka", "not played yet"),
    ],
)
def test_an_unknown_counter_is_refused_with_the_cause(find, text, cause):
    with pytest.raises(LookupError, match=cause):
        find("american", text)
