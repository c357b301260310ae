"""Close Combat on upper floors (B23.2)."""

from tests.rules.floors import MILL, MISS, in_phase


def test_close_combat_and_melee_go_by_floor():
    units = "a us 6-6-6 K5; b us 6-6-6 K5; g de 4-6-7 K5^1"
    table = in_phase("advance", units, "advance a K5^1; next; dice 3 3 6 5 6 5; fight K5^1")
    assert ("melee" in table.marks("a"), "melee" in table.marks("b")) == (True, False)
    assert table["gunflashes"] == ["K5^1"]


def test_a_unit_withdraws_from_melee_by_the_stairs():
    units = "a us 6-6-6 K5^1 melee; g de 4-6-7 K5^1 melee"
    table = in_phase("close-combat", units, f"fight K5^1; withdraw a K5^2; {MISS}; attack g a", map=MILL)
    assert table.at("a") == "K5^2"
