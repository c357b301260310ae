"""Whether a mover must roll to stray, and its odds (E1.53, E1.531)."""

from webboard.board.hexes import Hex, Location
from webboard.board.terrain import Terrain
from webboard.rules import floors
from webboard.rules.forts import is_known
from webboard.rules.marks import NightClass
from webboard.rules.position import Position
from webboard.rules.rolls import DR, EVERY_DR
from webboard.words.say import Say, say

WHITE_DIE_NEEDED = {NightClass.LAX: 1, NightClass.NORMAL: 3, NightClass.STEALTHY: 5}
_LANDMARKS = (Terrain.ROAD, Terrain.PATH, Terrain.TRENCH, Terrain.GULLY, Terrain.STREAM, Terrain.WATER)


def strays(night_class: NightClass, dice: DR) -> bool:
    return dice.coloured == 6 and dice.white >= WHITE_DIE_NEEDED[night_class]


def chance_to_stray(night_class: NightClass) -> float:
    return sum(strays(night_class, dice) for dice in EVERY_DR) / len(EVERY_DR)


def landmark(position: Position, hex: Hex, floor: int = 0) -> Say | None:
    """What a mover in this hex can steer by, which puts off its roll. Water alongside is a river bank."""
    if hex not in position.board:
        return say("landmark.edge")
    if floor:  # nothing on the ground is ADJACENT to it
        rooms = (hex, *(at.hex for at in floors.beside(position.board, Location(hex, floor))))
        return None if position.lit.isdisjoint(rooms) else say("landmark.light")
    around, near = position.board.around(hex)
    for terrain in _LANDMARKS:
        if terrain in near:
            return say(f"landmark.{terrain}")
    trenches = [fort for fort in position.forts.values() if fort.kind == "trench" and fort.hex in around]
    if any(is_known(fort, position.attacker) for fort in trenches):
        return say("landmark.trench")
    return None if position.lit.isdisjoint(around) else say("landmark.light")
