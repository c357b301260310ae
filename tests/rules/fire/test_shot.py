"""First Fire at a squad that moves from K5 to K6. `dice 1 2` is its Movement DR, and `5 6` a shot that misses."""

import pytest

from tests.table import play

SQUAD = "a us 6-6-6 K5"
FIRER = f"{SQUAD}; g de 4-6-7 K8"
RUN = "dice 1 2; move a K6"
WOODS = {"woods": ["K6"]}
HOUSE = {"stone-building": ["K6"]}


@pytest.mark.parametrize(
    ("ground", "how", "drm", "residual"),
    [
        pytest.param({}, "", -1, 2, id="open"),
        pytest.param({}, "assault", 0, 2, id="assault-infantry-15"),
        pytest.param(WOODS, "", 0, 2, id="woods"),
        pytest.param(WOODS, "assault", 1, 2, id="woods"),
        pytest.param(WOODS | {"grain": ["K7"]}, "assault", 2, 1, id="through-grain"),
        pytest.param({"wooden-building": ["K6"]}, "", 1, 2, id="wooden"),
        pytest.param(HOUSE, "", 2, 2, id="stone"),
        pytest.param({"brush": ["K6"]}, "", 0, 2, id="brush"),
        pytest.param({"grain": ["K6"]}, "", 0, 2, id="grain-infantry-16"),
        pytest.param({"grain": ["K6", "K7"]}, "", 1, 1, id="grain-between-infantry-16"),
        pytest.param({"hedge": ["K6-K7"]}, "", 1, 1, id="hedge-infantry-15"),
        pytest.param({"hedge": ["K6-K7"]}, "assault", 2, 1, id="hedge-assault-infantry-15"),
        pytest.param({"wall": ["K6-K7"]}, "", 2, 0, id="wall"),
        pytest.param({"level-1": ["K5", "K6"]}, "", 0, 2, id="height-advantage"),
        pytest.param(WOODS | {"level-1": ["K8"]}, "assault", 2, 2, id="from-above"),
        pytest.param({"level-1": ["K8"], "hedge": ["K6-K7"]}, "assault", 2, 1, id="hedge-from-above-infantry-39"),
    ],
)
def test_drm_and_residual(ground, how, drm, residual):
    table = play(FIRER, f"dice 1 2 5 6; move a {how} K6; fire g K6", map=ground, date="1944-07")
    assert (table.attacks("fp", "drm"), table["residual"].get("K6", 0)) == ([(4, drm)], residual)


@pytest.mark.parametrize(("step", "drm"), [("K6", -2), ("assault K6", -1), ("K6:slow", 0)])
def test_a_road_through_woods(step, drm):
    table = play(f"{SQUAD}; g de 4-6-7 K4", f"dice 5 6; move a {step}; fire g K6", map=WOODS | {"road": ["K5 K6 K7"]})
    assert table.attacks("drm") == [(drm,)]


@pytest.mark.parametrize(("woods", "drm"), [([], -2), (["K6", "L5"], 0)])
def test_bypass_has_only_the_cover_that_it_goes_through(woods, drm):
    orders = "dice 5 6; move a K6/L5 L6; fire g K6"
    table = play(f"{SQUAD}; g de 4-6-7 K4", orders, map=HOUSE | {"woods": woods})
    assert table.attacks("drm") == [(drm,)]


def test_smoke_in_the_target_hex_leaves_residual_whole():
    table = play(FIRER, "dice 5 6; move a K6; fire g K6", start={"burning-wrecks": ["K6"]})
    assert (table.attacks("drm"), table["residual"]) == ([(2,)], {"K6": 2})


@pytest.mark.parametrize(
    ("units", "firers", "fp", "drm"),
    [
        pytest.param("g de 4-6-7 K7", "g", 8, -1, id="point-blank-infantry-16"),
        pytest.param("g de 4-3-6 K10", "g", 2, -1, id="long-range"),
        pytest.param("g de 4-6-7 K8 pinned", "g", 2, -1, id="pinned"),
        pytest.param("g de 4-6-7 K8 cx", "g", 4, 0, id="cx"),
        pytest.param("g de 4-6-7 K8 carries=LMG", "g", 7, -1, id="squad-and-mg"),
        pytest.param("g de 2-4-7 K8 carries=LMG", "g", 3, -1, id="half-squad-mans-mg"),
        pytest.param("g de 8-1 K8 carries=LMG", "g", 1.5, -1, id="lone-leader"),
        pytest.param("g de 8-1 K8 carries=LMG; l de 8-0 K8", "g,l", 3, -1, id="two-leaders"),
        pytest.param("g de 4-6-7 K8; l de 8-1 K8", "g,l", 4, -2, id="directed"),
        pytest.param("g de 4-6-7 K8; h de 2-4-7 K8", "g,h", 6, -1, id="group"),
    ],
)
def test_firepower(units, firers, fp, drm):
    table = play(f"{SQUAD}; {units}", f"dice 6 5; move a K6; fire {firers} K6", nvr=5)
    assert table.attacks("fp", "drm") == [(fp, drm)]


def test_a_group_at_long_range():
    units = f"{SQUAD}; g de 4-6-7 R6 carries=MMG; h de 4-6-7 R6; l de 9-2 R6"
    table = play(units, "dice 5 4 1 2; move a K6; fire g,h,l K6", nvr=9)
    assert table.attacks() == [(9, 8, -3, "1MC")]


@pytest.mark.parametrize("cover", ["", "concealed"])
def test_a_gunflash_halves_once(cover):
    units = f"{SQUAD} {cover}; g de 4-6-7 K10; h de 4-6-7 K10"
    table = play(units, f"{RUN}; dice 5 6; fire g,h K6", start={"gunflashes": ["K6"]})
    assert table.attacks("fp", "drm") == [(4, -1)]


def test_concealed_and_plain_targets_share_a_roll():
    units = f"{SQUAD}; b us 6-6-6 K5 concealed; g de 4-6-7 K8 concealed"
    table = play(units, "dice 1 2 2 3 1 2 1 2; move a,b K6; fire g K6", map=WOODS)
    assert table.attacks() == [(4, 4, 0, "1MC"), (2, 2, 0, "NMC")]
    assert (table.marks("b"), table.marks("g")) == (set(), {"first-fire"})


@pytest.mark.parametrize(
    ("units", "firers", "column", "marker"),
    [
        ("g de 4-6-7 K8", "g", 2, "final-fire"),
        ("g de 4-3-6 K8", "g", 1, "final-fire"),
        ("g de 4-6-7 K8; l de 8-0 K8", "g,l", 4, "first-fire"),
    ],
)
def test_doubles_cower_unless_led(units, firers, column, marker):
    table = play(f"{SQUAD}; {units}", f"{RUN}; dice 5 5; fire {firers} K6")
    assert (table.attacks("column"), table.marks("g")) == ([(column,)], {marker})


def test_random_selection_says_who_in_a_group_cowered():
    table = play(f"{FIRER}; h de 4-6-7 K8", f"{RUN}; dice 5 5 2 6; fire g,h K6")
    assert (table.attacks("column"), table.marks("g"), table.marks("h")) == ([(6,)], {"first-fire"}, {"final-fire"})


def test_first_subsequent_and_protective_fire():
    orders = """
        dice 1 2; move a K6 K7 L7
        dice 5 6; fire g,l K6
        wait K7; dice 6 5; fire g,l K7
        wait L7; dice 6 5; fire g,l L7
    """
    table = play(f"{SQUAD}; g de 2-4-7 K8; l de 8-0 K8", orders)
    assert table.attacks("fp", "drm") == [(2, -1)] * 3
    assert (table.marks("g") >= {"final-fire", "broken"}, table["gunflashes"]) == (True, ["K8"])


@pytest.mark.parametrize(
    ("dice", "leader", "squad"),
    [("3 4", set(), set()), ("3 5", {"pinned"}, {"broken"}), ("4 5", {"broken"}, {"broken"})],
)
def test_protective_fire_is_a_check_on_the_firers(dice, leader, squad):
    units = f"{SQUAD}; g de 4-6-7 K7 final-fire; l de 8-1 K7"
    table = play(units, f"dice 1 2 {dice}; move a K6; fire g,l K6", map=HOUSE)
    assert [table.marks(id) - {"final-fire", "dm"} for id in "lg"] == [leader, squad]


@pytest.mark.parametrize(
    ("units", "firers", "cause"),
    [
        pytest.param("g de 4-6-7 K8; h de 4-6-7 J7", "g,h", "E1.75 fire-group", id="two-hexes"),
        pytest.param("g de 4-6-7 K9", "g", "E1.101 unseen", id="beyond-nvr"),
        pytest.param("g de 4-6-7 K8 broken", "g", "A10.4 broken-fire", id="broken"),
        pytest.param("g de 4-6-7 K8 ti", "g", "A4.8 marked ti", id="ti"),
        pytest.param("g de 8-1 K8", "g", "A10.7 no-fp", id="no-fp"),
        pytest.param("g de 4-6-7 K8 final-fire", "g", "A8.31 fpf-range", id="fpf-not-adjacent"),
        pytest.param("g de 4-6-7 K8 first-fire; b us 6-6-6 K9", "g", "A8.3 closer-enemy", id="closer-enemy"),
        pytest.param("g de 4-6-7 K8; l de 8-1 K8 pinned", "g,l", "A7.831 pinned-leader", id="pinned-leader"),
    ],
)
def test_an_illegal_shot_is_refused(units, firers, cause):
    assert play(f"{SQUAD}; {units}", f"{RUN}; fire {firers} K6", refused=cause)["attacks"] == []


def test_subsequent_fire_stays_within_normal_range():
    assert (
        play(f"{SQUAD}; g de 4-3-6 K10 first-fire", "move a K6; fire g K6", nvr=5, refused="A8.3 subsequent-range")[
            "attacks"
        ]
        == []
    )


def test_units_in_one_hex_must_combine():
    table = play(f"{FIRER}; h de 4-6-7 K8", f"{RUN}; dice 5 6; fire g K6; fire h K6", refused="A7.55 must-combine")
    assert len(table["attacks"]) == 1


@pytest.mark.parametrize(("ground", "shots"), [({}, 1), ({"orchard": ["K6"]}, 2), (HOUSE, 3)])
def test_a_shot_for_each_mf(ground, shots):
    orders = RUN + "; dice 2 6; fire g K6" * shots + "; fire g K6"
    table = play(f"{SQUAD} concealed; g de 2-4-7 K8 carries=MMG", orders, map=ground, refused="A9.2 shots")
    assert (len(table["attacks"]), table.marks("g"), table["gunflashes"]) == (shots, set(), ["K8"])


@pytest.mark.parametrize(("dice", "residual"), [("2 6", 2), ("3 6", 4)])
def test_a_gun_that_keeps_its_rate_leaves_no_residual(dice, residual):
    table = play(f"{FIRER} carries=MMG", f"{RUN}; dice {dice}; fire g K6", map=HOUSE)
    assert table["residual"] == {"K6": residual}


def test_a_gun_that_kept_its_rate_fires_again_at_full_fp():
    table = play(f"{FIRER} carries=MMG", f"{RUN}; dice 2 6; fire g K6; dice 3 6; fire g K6 with MMG", map=HOUSE)
    assert (table.attacks("fp"), table.marks("g")) == ([(9,), (5,)], {"first-fire"})


@pytest.mark.parametrize(
    ("marker", "dice", "carries", "broken"),
    [
        ("", "6 5", ["LMG"], []),
        ("", "6 6", ["LMG"], ["LMG"]),
        ("first-fire", "4 5", ["LMG"], []),
        ("first-fire", "4 6", ["LMG"], ["LMG"]),
        ("first-fire", "6 6", None, None),
    ],
)
def test_a_mg_breaks_down_sooner_in_sustained_fire(marker, dice, carries, broken):
    unit = play(f"{FIRER} carries=LMG {marker}", f"{RUN}; dice {dice}; fire g K6")["units"]["g"]
    assert (unit.get("carries"), unit.get("malfunctioned")) == (carries, broken)


def test_residual_ignores_the_hedge_the_night_and_the_question_mark():
    orders = f"{RUN}; dice 5 6; fire g,l K6; dice 1 2 4 4; move b K6 J6"
    table = play(f"{FIRER}; l de 9-2 K8; b us 6-6-6 K5 concealed", orders, map={"hedge": ["K6-K7"]})
    assert (table.attacks()[1:], table.at("b")) == ([(1, 1, -2, "none")], "J6")


def test_the_larger_residual_stays():
    table = play(f"{FIRER}; h de 2-4-7 J7", f"{RUN}; dice 5 6 5 6; fire g K6; fire h K6")
    assert table["residual"] == {"K6": 2}


def test_residual_attacks_a_bumped_unit_again():
    units = f"{FIRER}; b us 6-6-6 K5; h de 4-6-7 J6 hidden"
    table = play(units, f"{RUN}; dice 5 6; fire g K6; dice 1 2 5 6 5 6; move b K6 J6")
    assert (table.attacks("fp", "drm")[1:], table.at("b")) == ([(2, -2)] * 2, "K6")


def test_a_wreck_shelters_against_residual():
    orders = f"{RUN}; dice 5 6; fire g K6; dice 1 2 5 6; move b K6"
    table = play(f"{FIRER}; b us 6-6-6 K5", orders, start={"wrecks": ["K6"]})
    assert table.attacks("fp", "drm")[1:] == [(2, 0)]


@pytest.mark.parametrize(("movers", "drm"), [("a", 0), ("a,l assault", 1)])
def test_uphill_into_woods_only_a_led_squad_can_use_assault_movement(movers, drm):
    units, ground = f"{FIRER}; l us 8-0 K5", WOODS | {"level-1": ["K6"]}
    assert play(units, f"dice 1 2 5 6; move {movers} K6; fire g K6", map=ground).attacks("drm") == [(drm,)]
    play(units, "move a assault K6", map=ground, refused="A4.61 assault-all")


@pytest.mark.parametrize(("hex", "fp", "drm"), [("K7", 8, -1), ("K8", 4, 0), ("K9", 4, 1)])
def test_a_runner_in_grain(hex, fp, drm):
    """The night adds its +1 to each."""
    setting = {"map": {"grain": ["K6", "K7", "K8"]}, "date": "1944-07", "nvr": 3}
    table = play(f"{SQUAD}; g de 4-6-7 {hex}", f"dice {'1 2' * (hex == 'K9')} 5 6; move a K6; fire g K6", **setting)
    assert table.attacks("fp", "drm") == [(fp, drm + 1)]


def test_a_mg_has_a_shot_for_each_mf_in_each_hex():
    """A Cloaking counter pays the daytime 2 MF for the building. Each shot keeps its ROF."""
    units, ground = f"{SQUAD} cloak=A; g de 2-4-7 M7 carries=MMG", {"stone-building": ["K7"]}
    in_the_open = "dice 1 2; move a K6 K7; dice 2 6; fire g K6"
    play(units, f"{in_the_open}; fire g K6", map=ground, refused="A9.2 shots")
    orders = f"{in_the_open}; wait K7; dice 2 6 2 6; fire g K7; fire g K7; fire g K7"
    assert play(units, orders, map=ground, refused="A9.2 shots").attacks("drm") == [(-1,), (2,), (2,)]


def test_subsequent_first_fire_at_night():
    table = play("a us 3-4-6 K5; g de 3-4-8 K7 first-fire", "dice 3 4 1 2; move a K6; fire g K6")
    assert (table.attacks(), table["residual"], table.marks("g")) == ([(3, 2, -1, "PTC")], {"K6": 1}, {"final-fire"})


def test_a_pinned_runner_is_no_longer_caught_moving_until_it_breaks():
    """The first shot pins it, and the second breaks it. Each has the night's +1."""
    units = f"{FIRER}; h de 4-6-7 I7; i de 4-6-7 M7"
    orders = f"{RUN}; dice 3 5 3 4; fire g K6; dice 2 3 3 4; fire h K6; dice 5 6; fire i K6"
    assert play(units, orders).attacks("drm") == [(-1,), (1,), (-1,)]
