"""Sight, light and the loss of "?"."""

import pytest

from tests.table import play

ROAD = {"road": ["K1 K2 K3 K4 K5 K6 K7 K8 K9 K10"]}


@pytest.mark.parametrize(
    ("unit", "reaches"),
    [("truck K1 motion", (1, 2, 3, 5, 6)), ("M4 K1 motion", (2, 2, 4, 6, 8)), ("M3 K1 motion", (2, 2, 4, 6, 8))]
    + [(still, (0, 1, 2, 3, 4)) for still in ("M4 K1", "6-6-6 K1")],
)
@pytest.mark.parametrize("nvr", range(5))
def test_how_far_a_unit_is_seen(unit, reaches, nvr):
    row = 1 + reaches[nvr]
    table = play(f"t us {unit}; g de 4-6-7 K{row}; h de 4-6-7 K{row + 1}", "look g K1; look h K1", nvr=nvr)
    assert table["answers"] == ["seen", "none"]


@pytest.mark.parametrize(("nvr", "reach"), list(enumerate((0, 0, 1, 1, 2, 2, 3))))
def test_buttoned_up_sees_half_as_far(nvr, reach):
    assert play("t us M4 K1", f"look t K{1 + reach}; look t K{2 + reach}", nvr=nvr)["answers"] == ["seen", "none"]


def test_light_blinds_those_in_it_to_the_dark():
    orders = "look a K6; look g K7; look a K10; look a K1"
    table = play("a us 6-6-6 K7; g de 4-6-7 K6", orders, start={"starshells": ["K10"], "gunflashes": ["K1"]})
    assert table["answers"] == ["none", "seen", "seen", "flash"]


@pytest.mark.parametrize(("start", "hexes"), [({"starshells": ["K5"]}, 37), ({"burning-wrecks": ["K5"]}, 19)])
def test_radius_of_light(start, hexes):
    assert len(play("", start=start)["lit"]) == hexes


@pytest.mark.parametrize(("source", "lit"), [("starshells", True), ("burning-wrecks", False)])
def test_only_a_blaze_casts_shadows(source, lit):
    assert ("K7" in play("", map={"woods": ["K6"]}, start={source: ["K5"]})["lit"]) == lit


@pytest.mark.parametrize(
    ("enemy", "order", "start", "kept"),
    [
        pytest.param("K7", "K6 L6", {}, True, id="dark"),
        pytest.param("K1", "K6", {"starshells": ["K9"]}, False, id="lit"),
        pytest.param("K1", "assault K6", {"starshells": ["K9"]}, True, id="lit-assault"),
        pytest.param("K1 broken", "K6", {"starshells": ["K9"]}, True, id="broken-watcher"),
        pytest.param("BB5", "K6", {"starshells": ["K9"]}, True, id="beyond-16"),
        pytest.param("K9", "K6", {"starshells": ["K2"]}, True, id="into-the-dark"),
    ],
)
def test_moving_under_a_question_mark(enemy, order, start, kept):
    table = play(f"a us 6-6-6 K5 concealed; g de 4-6-7 {enemy}", f"move a {order}", start=start)
    assert ("concealed" in table.marks("a")) == kept


@pytest.mark.parametrize(("path", "kept"), [("K2", True), ("K2 K3", False)])
def test_a_vehicle_is_revealed_where_it_is_seen(path, kept):
    table = play("t us M4 K1 concealed; g de 4-6-7 K7", f"move t start {path}", map=ROAD)
    assert ("concealed" in table.marks("t")) == kept


@pytest.mark.parametrize(("firer", "keeps"), [("K8", False), ("K10", True)])
@pytest.mark.parametrize("cover", ["concealed", "hidden"])
def test_a_firer_keeps_its_cover_if_only_its_flash_is_seen(firer, keeps, cover):
    units = f"a us 6-6-6 K5; g de 4-6-7 {firer} {cover}"
    table = play(units, "dice 1 2 5 6; move a K6; fire g K6", start={"gunflashes": ["K6"]})
    assert table.marks("g") == {"first-fire", *[cover] * keeps}


@pytest.mark.parametrize(("cover", "marks"), [("", set()), ("concealed", {"no-move"})])
def test_seeing_a_known_enemy_frees_from_no_move(cover, marks):
    assert play(f"a us 6-6-6 K5 {cover}; g de 4-6-7 K8 no-move", "dice 1 2; move a K6").marks("g") == marks


def test_a_unit_in_a_pillbox_sees_only_its_arc():
    forts = [{"side": "us", "type": "pillbox", "at": "K5", "facing": "3/4"}]
    orders = "look a K6; look a L5; look a K4; look a J5"
    assert play("a us 6-6-6 K5 pillbox", orders, forts=forts)["answers"] == ["seen", "seen", "none", "none"]


def test_a_starshell_does_not_light_the_inside_of_a_large_building():
    lit = play("", map={"stone-building": ["K5 K4 L4 L5 K6 J5 J4"]}, start={"starshells": ["K5"]})["lit"]
    assert (len(lit), "K5" in lit) == (36, False)
