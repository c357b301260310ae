from tests.table import play
from tests.view.test_clicks import desk_after
from webboard.board.hexes import Hex
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.spots import spots
from webboard.view.view import view_of
from webboard.web.prompts import tools
from webboard.words.speaker import Speaker

HOUSE = {"stone-building": ["K5 K6"]}


def buttons(desk):
    return {Speaker()(button.label): button for button in tools(desk, False)}


def test_a_path_goes_on_along_the_floor_that_it_has_climbed_to():
    clicks, setting = ("counter a", "leg up"), {"units": ["a us 8-1 K5"], "map": HOUSE}
    assert set(desk_after(*clicks, **setting).routes) == {Hex.parse("K6")}
    assert str(desk_after(*clicks, "hex K6", **setting).order) == "move a up K6"
    assert str(desk_after(*clicks, "hex K6", "hex K5", **setting).order) == "move a up"


def test_an_advance_has_its_floors_hexes_and_a_button_for_the_stairs():
    desk = desk_after("counter a", units=["a us 6-6-6 K5^1"], map=HOUSE, start={"phase": "advance"})
    assert [str(spot.task) for spot in spots(desk).values()] == ["advance a K6^1"]
    assert str(buttons(desk)["↓ Down"].order) == "advance a K5"


def test_a_target_hex_with_enemies_on_two_floors_offers_both():
    units = ["a us 6-6-6 K3", "g de 4-6-7 K5", "h de 4-6-7 K5^1"]
    setting = {"units": units, "map": HOUSE, "start": {"phase": "prep-fire"}}
    desk = desk_after("counter a", "counter de:2", **setting)
    assert str(desk.order) == "fire a K5^1"
    assert buttons(desk)["Aim at the ground floor"].click == ("order", "fire a K5")


def test_the_set_up_has_a_button_for_the_floor_above():
    setting = {"map": HOUSE, "start": False, "areas": [{"id": "home", "hexes": ["K5 K6"]}]}
    table = play("a us 6-6-6 A1; g de 4-6-7 area=home", "place g K5", **setting)
    assert str(buttons(Desk(view_of(table.state, "de"), Draft(("g",))))["↑ Up"].order) == "place g K5^1"
