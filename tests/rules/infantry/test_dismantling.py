"""Dismantled weapons (A9.8), and those under a Cloaking counter (E1.42)."""

from random import Random

import pytest

from tests.table import play, scenario
from webboard.bots import BOTS
from webboard.cards.reader import read_scenario
from webboard.cards.writing import write_scenario
from webboard.files.faults import BadFile
from webboard.view.view import view_of

PREP = {"phase": "prep-fire"}
GERMAN_PREP = PREP | {"attacker": "de"}
DEFENSIVE = {"phase": "defensive-fire", "attacker": "de"}
GUNNERS = "a us 6-6-6 K5 carries=MMG"
TARGET = "g de 4-6-7 K7"
RAID = {"start": False, "areas": [{"id": "north", "edge": "north"}], "us": {"role": "attacker"}}
RAID |= {"de": {"role": "defender"}}


def carried(table, unit="a"):
    return table["units"][unit]["carries"]


@pytest.mark.parametrize("start", [PREP, DEFENSIVE])
@pytest.mark.parametrize(
    ("before", "order", "after"),
    [("MMG", "dismantle a MMG", "dmMMG"), ("dmHMG", "assemble a dmHMG", "HMG")],
)
def test_it_changes_state_with_no_gunflash_and_no_marker(start, before, order, after):
    table = play(f"a us 6-6-6 K5 carries={before}", order, start=start)
    assert (carried(table), table.marks("a"), table["gunflashes"]) == ([after], set(), [])


@pytest.mark.parametrize(("unit", "pp"), [("us 6-6-6 K5 carries=dmMMG", 2), ("us 6-6-6 K5 carries=dmHMG", 3)])
def test_it_weighs_half_rounded_up(unit, pp):
    assert play(f"a {unit}").state.position.units["a"].portage == pp


def test_an_american_one_does_not_fire():
    units = f"a us 6-6-6 K5 carries=dmMMG; {TARGET}"
    assert play(units, "dice 5 6; fire a K7", start=PREP).attacks("fp") == [(6,)]
    play(units, "fire a K7 with dmMMG", start=PREP, refused="A9.8 dismantled")


@pytest.mark.parametrize("type", ["dmMMG", "dmHMG"])
def test_a_german_one_fires_as_a_lmg(type):
    table = play(f"a us 6-6-6 K5; {TARGET} carries={type}", "dice 2 6; fire g K5", start=GERMAN_PREP)
    assert (table.attacks("fp"), table.told("event.keeps-rate")) == ([(7,)], [])


def test_one_that_breaks_as_a_lmg_stays_broken_when_it_is_assembled():
    orders = "dice 6 6; fire g K5 with dmMMG; set unmark g prep-fire; assemble g dmMMG"
    table = play(f"a us 6-6-6 K5; {TARGET} carries=dmMMG", orders, start=GERMAN_PREP)
    assert table["units"]["g"]["malfunctioned"] == ["MMG"]


def test_it_is_repaired_on_its_own_number():
    table = play(
        f"{TARGET} carries=dmHMG malfunctioned=dmHMG", "us: next; dice 3; repair g dmHMG", start={"phase": "rally"}
    )
    assert table["units"]["g"]["malfunctioned"] == []


def test_a_russian_one_and_a_lmg_stay_whole():
    russian = {"us": {"nation": "russian"}, "start": PREP}
    play("a us 4-4-7 K5 carries=MMG", "dismantle a MMG", refused="A9.8 cannot-dismantle", **russian)
    play(f"{TARGET} carries=LMG", "dismantle g LMG", start=GERMAN_PREP, refused="A9.8 cannot-dismantle")
    with pytest.raises(BadFile, match="cannot be dismantled"):
        scenario("a us 4-4-7 K5 carries=dmMMG", **russian)


def test_a_captor_dismantles_it_as_its_owner_would():
    table = play("a us 4-4-7 K5 captured=MMG", "dismantle a MMG", us={"nation": "russian"}, start=PREP)
    assert carried(table) == ["dmMMG"]


def test_it_counts_as_firing_the_weapon():
    units = f"a us 6-6-6 K5 carries=dmMMG; {TARGET}"
    assert play(units, "assemble a dmMMG; dice 5 6; fire a K7", start=PREP).attacks("fp") == [(6,)]
    play(units, "assemble a dmMMG; fire a K7 with MMG", start=PREP, refused="A9.8 weapon-used")
    play(units, "assemble a dmMMG; dismantle a MMG", start=PREP, refused="A9.8 weapon-used")
    play(units, "assemble a dmMMG; next; move a K4", start=PREP, refused="A4.1 cannot-move.prep-fire")


def test_one_that_has_fired_and_kept_its_rate_is_not_dismantled_in_that_phase():
    orders = "dice 2 6; fire a K7 with MMG; dismantle a MMG"
    play(f"{GUNNERS}; {TARGET}", orders, start=PREP, refused="A9.8 weapon-used")


def test_a_half_squad_has_one_use_only():
    units = "a us 3-4-6 K5 carries=MMG,HMG; g de 4-6-7 K6"
    play(units, "dismantle a MMG; dismantle a HMG", start=DEFENSIVE, refused="A9.8 has-fired")
    play(units, "dismantle a MMG; fire a K6", start=DEFENSIVE, refused="A8.4 has-fired")


def test_it_is_done_only_in_a_fire_phase_of_its_own():
    play(GUNNERS, "dismantle a MMG", refused="A9.8 not-now")


@pytest.mark.parametrize(("watcher", "marks"), [("K7", set()), ("K8", {"concealed"})])
def test_it_costs_the_question_mark_only_in_sight(watcher, marks):
    table = play(f"{GUNNERS} concealed; g de 4-6-7 {watcher}", "dismantle a MMG", start=PREP)
    assert (table.marks("a"), bool(table.told("event.dismantles", "de"))) == (marks, not marks)


def test_a_weapon_may_start_dismantled_at_its_owners_choice():
    setting = {"start": False, "areas": [{"id": "north", "edge": "north"}]}
    assert carried(play("a us 6-6-6 enters=north carries=HMG", "dismantle a HMG; next", **setting)) == ["dmHMG"]


def test_a_cloaked_weapon_is_in_pieces_and_stays_so_until_its_unit_peels_off():
    units = f"{GUNNERS} cloak=A; {TARGET}"
    assert play(units, "dice 5 6; fire a K7", start=PREP).attacks("fp") == [(6,)]
    play(units, "assemble a dmMMG", start=PREP, refused="E1.42 cloaked-in-pieces")
    assert carried(play(units, "uncloak a; assemble a dmMMG", start=PREP)) == ["MMG"]


@pytest.mark.parametrize("place", ["enters=north", "K5"])
def test_the_set_up_dismantles_what_it_cloaks(place):
    assert carried(play(f"a us 6-6-6 {place} carries=HMG", "next", **RAID)) == ["dmHMG"]


def test_a_cloaked_unit_takes_over_no_whole_weapon_and_no_more_than_its_ipc():
    units = f"{GUNNERS}; b us 6-6-6 K5 cloak=A"
    laden = "a us 6-6-6 K5 carries=dmMMG; b us 6-6-6 K5 cloak=A carries=MMG"
    play(units, "transfer a MMG b", start={"phase": "rally"}, refused="E1.42 cloaked-in-pieces")
    play(laden, "transfer a MMG b", start={"phase": "rally"}, refused="E1.42 cloak-overloaded")


def test_a_scenario_keeps_its_dismantled_weapons_when_it_is_written():
    card = scenario("a us 6-6-6 K5 carries=dmMMG", f"{TARGET} carries=dmHMG")
    assert read_scenario(write_scenario(card), "test.toml").units == card.units


@pytest.mark.parametrize("bot", ["simple", "best"])
def test_a_bot_assembles_where_that_costs_no_move(bot):
    view = view_of(play("a us 6-6-6 K5 carries=dmMMG", start=DEFENSIVE).state, "us")
    assert str(BOTS[bot](view, Random(0))) == "assemble a dmmmg"


def test_a_leader_carries_a_mmg_only_in_pieces():
    assert play("a us 8-1 K5 carries=dmMMG", "dice 1 2; move a K6").at("a") == "K6"
    assert carried(play("a us 8-1 K5 carries=dmMMG", "assemble a dmMMG", start=PREP)) == ["MMG"]
    setting = {"start": False, "areas": RAID["areas"], "refused": "A4.42 too-heavy"}
    play("a us 8-1 enters=north carries=dmMMG", "assemble a dmMMG", **setting)


@pytest.mark.parametrize(("weapon", "order"), [("dmMMG", "dismantle a dmMMG"), ("MMG", "assemble a MMG")])
def test_neither_order_does_the_others_work(weapon, order):
    play(f"a us 6-6-6 K5 carries={weapon}", order, start=PREP, refused="A9.8 no-weapon")


@pytest.mark.parametrize(("marks", "awaited"), [("", True), ("concealed", False)])
def test_assembling_is_always_offered_but_keeps_a_phase_waiting_only_where_that_tells_nothing(marks, awaited):
    view = view_of(play(f"a us 6-6-6 K5 carries=dmMMG {marks}", start=PREP).state, "us")
    units = view.position.present(["a"])
    offered, jobs = ({task.verb for task in view.tasks(units, chores)} for chores in (True, False))
    assert "assemble" in offered and ("assemble" in jobs) == awaited
