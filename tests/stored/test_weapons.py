"""Format 1 had one struct for every weapon. This game of it has one of each kind, wherever a weapon is stored."""

from contextlib import closing
from pathlib import Path

from tests.timers import ByHand
from webboard.games.lobby import Lobby
from webboard.games.store.exports import read_game
from webboard.model.counters import Gun, Launcher, MachineGun, ManualWeapon

SAVED = Path(__file__).with_name("weapons-in-format-1.webboard")


def test_each_weapon_of_format_1_becomes_its_own_kind(tmp_path):
    with closing(Lobby(tmp_path, timers=ByHand())) as lobby:
        game, _ = lobby.seat(lobby.take_up(*read_game(SAVED.read_bytes(), "")).token)
        scenario, position = game.scenario, game.history.state.position
    bren, tube = MachineGun("Bren", 2, 7, rof=1, portage=1), Launcher("Tube", 8, (10, 9, 8), 15, portage=1)
    held = {id: [weapon.counter for weapon in unit.weapons] for id, unit in position.units.items()}
    assert held["a"] == [bren, ManualWeapon("FT", 1)] == list(scenario.units[0].carries)
    assert held["b"] == [tube, MachineGun("LMG", 3, 8, rof=1, portage=1)]
    assert held["t"][0] == Gun("57L", 6, 57, 15, 8, "L", rof=1) == position.units["t"].chassis.gun
    assert {design.weapon for design in scenario.setting.own.designs} == {bren, tube, ManualWeapon("FT", 1), None}
    assert position.ground.dropped[0].weapon.counter == scenario.start.weapons[0].counter
    assert [lane.mg for lane in position.fire.lanes] == ["HMG"]
