from tests.table import play
from tests.view.clicking import context_after
from webboard.board import Hex
from webboard.view.draft import Draft
from webboard.view.draft_context import DraftContext
from webboard.view.spots import spots
from webboard.view.view import view_of
from webboard.web.panels.prompts import tools
from webboard.words.speaker import Speaker

HOUSE = {"stone-building": ["K5 K6"]}


def buttons(context):
    return {Speaker()(button.label): button for button in tools(context, False)}


def test_a_path_goes_on_along_the_floor_that_it_has_climbed_to():
    clicks, setting = ("counter a", "leg up"), {"units": ["a us 8-1 K5"], "map": HOUSE}
    assert set(context_after(*clicks, **setting).routes) == {Hex.parse("K6")}
    assert str(context_after(*clicks, "hex K6", **setting).order) == "move a up K6"
    assert str(context_after(*clicks, "hex K6", "hex K5", **setting).order) == "move a up"


def test_an_advance_has_its_floors_hexes_and_a_button_for_the_stairs():
    context = context_after("counter a", units=["a us 6-6-6 K5^1"], map=HOUSE, start={"phase": "advance"})
    assert [str(spot.task) for spot in spots(context).values()] == ["advance a K6^1"]
    assert str(buttons(context)["↓ Down"].order) == "advance a K5"


def test_a_target_hex_with_enemies_on_two_floors_offers_both():
    units = ["a us 6-6-6 K3", "g de 4-6-7 K5", "h de 4-6-7 K5^1"]
    setting = {"units": units, "map": HOUSE, "start": {"phase": "prep-fire"}}
    context = context_after("counter a", "counter de:2", **setting)
    assert str(context.order) == "fire a K5^1"
    assert buttons(context)["Aim at the ground floor"].click == ("order", "fire a K5")


def test_the_set_up_has_a_button_for_the_floor_above():
    setting = {"map": HOUSE, "start": False, "areas": [{"id": "home", "hexes": ["K5 K6"]}]}
    table = play("a us 6-6-6 A1; g de 4-6-7 area=home", "place g K5", **setting)
    assert str(buttons(DraftContext(view_of(table.state, "de"), Draft(("g",))))["↑ Up"].order) == "place g K5^1"
