"""How `best` makes for an exit, and how it bars the way to one."""

from tests.bots.asking import after_set_up, decisions, give, order
from tests.table import play
from webboard.board import Terrain
from webboard.cards.reader import load_scenario

STREET = [f"{column}5" for column in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
FOREST = {
    "road": [" ".join(STREET)],
    "woods": [f"{hex[0]}{row}" for hex in STREET for row in (3, 4, 6, 7)],
    "from": "A3",
    "to": "Z7",
}
EAST = {"areas": [{"id": "east", "edge": "east"}], "victory": {"side": "us", "exit": "east", "exit-points": 1}}


def on_the_road(enemy):
    units = f"t us M4 C5 ce motion facing=2/3; {enemy}"
    return play(units, "pass", start={"phase": "movement"}, map=FOREST, date="1944-11", nvr=2, turns=9, **EAST)


def test_the_fastest_vehicles_enter_first():
    moves = (str(given).split() for _, _, given in decisions(load_scenario("sawmill-bridge"), ["best", "simple"]))
    assert next(words[1] for words in moves if words[0] == "move" and "cloak" not in words[1]) == "truck"


def test_a_tank_buttons_up_only_as_it_comes_to_the_small_arms():
    path = order(on_the_road("d de 4-6-7 J5 carries=MMG")).split()
    assert path.index("bu") > path.index("D5")


def test_a_tank_does_not_end_its_move_beside_a_panzerfaust():
    def end(enemy):
        return [word for word in order(on_the_road(enemy)).split() if word in STREET][-1]

    unopposed = end("d de 4-6-7 Z7")
    assert end(f"d de 4-6-7 {unopposed[0]}4") != unopposed


def test_a_squad_on_the_road_keeps_its_panzerfaust_for_its_own_hex_and_its_leader_directs_it():
    table = on_the_road("d de 4-6-7 E5; l de 9-1 E5")
    give(table, "move t bu D5 E5 F5")
    while table.state.decider == "us" or str(table.state.position.units["t"].hex) != "E5":
        assert table.state.decider == "us" or order(table) == "pass"
        give(table, "pass")
    assert order(table) == "fire d,l E5 with panzerfaust"


def test_the_defence_stands_on_both_roads():
    position = after_set_up(load_scenario("sawmill-bridge"), "de")
    posts = [unit.hex for unit in position.units_of("de") if unit.is_mmc]
    rows = [int(str(hex)[1:]) for hex in posts if Terrain.ROAD in position.board.terrain(hex)]
    assert min(rows) <= 3 and max(rows) >= 6
