"""Destroying one's own weapon (A9.73)."""

from tests.table import play

UNITS, PREP = "a us 6-6-6 K5 carries=MMG,BAZ44; g de 4-6-7 K7", {"phase": "prep-fire"}


def test_a_squad_destroys_a_weapon_without_a_gunflash_and_keeps_its_own_fp():
    table = play(UNITS, "destroy a MMG", start=PREP)
    assert (table["units"]["a"]["carries"], table["dropped"], table["gunflashes"]) == (["BAZ44"], [], [])
    assert play(UNITS, "destroy a MMG; dice 5 6; fire a K7", start=PREP).attacks("fp") == [(6,)]


def test_two_weapons_take_both_its_hands():
    play(UNITS, "destroy a MMG; destroy a baz; fire a K7", start=PREP, refused="A7.1 has-fired")


def test_a_weapon_that_has_fired_is_not_destroyed():
    play(UNITS, "dice 5 6; fire a K7; destroy a MMG", start=PREP, refused="A9.73 has-fired")
