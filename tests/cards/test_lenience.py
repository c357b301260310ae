"""What is against the rules, but was once accepted, still opens: with a note."""

import pytest

from tests.table import play, scenario_text
from webboard.cards.reader import check_file

ROUGH = {"crag": ["K5"], "stream": ["M4 M5 M6"]}


@pytest.fixture
def notes(tmp_path):
    def of(*units, **setting):
        (tmp_path / "old.toml").write_text(scenario_text(*units, **setting))
        return " ".join(check_file(tmp_path / "old.toml"))

    return of


@pytest.mark.parametrize(("hex", "terrain"), [("K5", "crag"), ("M5", "stream")])
@pytest.mark.parametrize(
    ("kind", "mark"), [("foxhole", "entrenched"), ("trench", "entrenched"), ("pillbox", "pillbox")]
)
def test_a_shelter_stays_in_a_crag_or_stream(notes, hex, terrain, kind, mark):
    unit, setting = f"a us 6-6-6 {hex} {mark}", {"map": ROUGH, "forts": [{"side": "us", "type": kind, "at": hex}]}
    assert f"no {kind} in the {terrain} at {hex}" in notes(unit, **setting)
    assert mark in play(unit, "next", **setting).marks("a")


def test_an_area_with_room_only_in_a_crag_loses_a_shelter(notes):
    forts = [{"side": "de", "type": "foxhole", "area": "post", "count": 2}]
    setting = {"map": ROUGH, "forts": forts, "areas": [{"id": "post", "hexes": ["K4", "K5"]}], "start": False}
    assert "room for 1 of its 2" in notes("g de 4-6-7 area=post", **setting)
    position = play("g de 4-6-7 area=post", "next", **setting).state.position
    assert [str(fort.hex) for fort in position.ground.forts.values() if fort.hex] == ["K4"]


def test_a_hero_loses_his_berserk_mark(notes):
    assert "never goes berserk" in notes("h us hero K5 berserk")
    assert "berserk" not in play("h us hero K5 berserk").marks("h")


def test_a_cloaking_counter_keeps_a_load_that_is_badly_shared(notes):
    units = "a us 6-6-6 K5 cloak=A carries=HMG,BAZ", "b us 6-6-6 K5 cloak=A"
    assert 'lets "a" carry 3 PP' in notes(*units)
    assert play(units, "dice 1 2; move a,b K6").at("a") == "K6"
