"""Close Combat against vehicles, and Reaction Fire (A11.5-.7, D7.21)."""

import pytest

from tests.table import play
from webboard.model.reasons import modifier
from webboard.rules.close_combat import anti_tank

SQUAD = "a us 6-6-6 K5"
TANK = "t de IVH K5"


def fight(units, orders):
    return play(units, orders, start={"phase": "close-combat"})


@pytest.mark.parametrize(
    ("units", "ccv", "drm"),
    [
        (f"{SQUAD}; {TANK}", 5, 0),
        (f"a us crew K5; {TANK} ce", 4, -1),
        (f"a us 3-4-6 K5; {TANK} immobilised", 3, -1),
        (f"a us 9-2 K5; {TANK} motion", 2, 2),
        (f"{SQUAD}; l us 9-2 K5; {TANK}", 6, -2),
        (f"{SQUAD} pinned cx; {TANK}", 4, 1),
        (f"a us 5-3-6 K5; {TANK}", 4, 0),
        (f"{SQUAD}; {TANK}; g de 4-6-7 K5; h de 2-4-7 K5; p de 4-6-7 K5 pinned", 5, 3),
        (f"{SQUAD}; t de 251 K5", 5, -2),
        (f"{SQUAD}; t de StuG K5", 5, -1),
        (f"{SQUAD}; t de truck K5", 5, -4),
    ],
)
def test_value_and_modifiers(units, ccv, drm):
    position = fight(units, "").state.position
    trying = anti_tank.work_out(position, position.units_of("us"), position.units["t"])
    assert (modifier(trying.value), modifier(trying.drm)) == (ccv, drm)


@pytest.mark.parametrize(("dice", "burning"), [("1 1", True), ("1 3", False)])
def test_infantry_strikes_first_and_a_wreck_does_not_answer(dice, burning):
    table = fight(f"{SQUAD}; {TANK}", f"dice {dice}; fight K5; attack a t")
    assert (table["wrecks"], table.marks("a")) == ([{"at": "K5", "burning": burning}], set())


def test_a_tank_that_survives_answers_with_its_coaxial_mg():
    """5 FP against a CCV of 5."""
    table = fight(f"{SQUAD}; {TANK}", "dice 2 3 2 3; fight K5; attack a t")
    assert (table.marks("t"), table.type("a"), table.marks("a")) == ({"immobilised"}, "3-4-6", {"melee"})


def test_a_tank_in_motion_holds_nobody_in_melee():
    assert fight(f"{SQUAD}; {TANK} motion", "dice 5 6 5 6; fight K5; attack a t").marks("a") == set()


def test_a_twelve_costs_the_attacker():
    assert fight(f"{SQUAD}; {TANK}", "dice 6 6 5 6; fight K5; attack a t").type("a") == "3-4-6"


def test_a_two_has_its_further_die_whatever_the_odds():
    table = fight(f"a us 8-0 K5; {TANK} motion", "dice 1 1 2; fight K5; attack a t")
    assert table["wrecks"] == [{"at": "K5", "burning": False}]


def test_two_squads_attack_a_vehicle_one_at_a_time():
    play(
        f"{SQUAD}; b us 6-6-6 K5; {TANK}",
        "fight K5; attack a,b t",
        start={"phase": "close-combat"},
        refused="A11.5 one-against-vehicle",
    )


def test_a_lone_truck_is_taken_without_a_roll():
    assert fight(f"{SQUAD}; t de truck K5", "fight K5").at("t") is None


def test_reaction_fire_follows_a_paatc_and_leaves_a_gunflash():
    table = play("t us M4 K5 facing=3/4; g de 4-6-7 K6", "move t start K6 stop; wait K6; dice 3 4 1 2; attack g t")
    assert (table.marks("t"), table.marks("g"), table["gunflashes"]) == ({"immobilised"}, {"first-fire"}, ["K6"])


def test_a_failed_paatc_pins_and_makes_no_attack():
    table = play("t us M4 K5 facing=3/4; g de 4-6-7 K6", "move t start K6 stop; wait K6; dice 4 4; attack g t")
    assert (table.marks("g"), table["gunflashes"]) == ({"pinned"}, [])


def test_a_paatc_in_the_movement_phase_may_wake_the_sniper():
    orders = "move t start K6 stop; wait K6; dice 4 1 5 6 6; attack g t"
    assert play("t us M4 K5 facing=3/4; g de 4-6-7 K6", orders, us={"san": 3}).told("event.sniper-idle")


def test_reaction_fire_is_only_from_the_vehicles_own_hex():
    play(
        "t us M4 K5 ce facing=3/4; g de 4-6-7 K7",
        "move t start K6 stop; wait K6; attack g t",
        refused="D7.21 cannot-fight",
    )
