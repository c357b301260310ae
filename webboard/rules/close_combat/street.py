"""Street Fighting (A11.8): a vehicle between houses, or skirting an obstacle, is as good as ambushed."""

from collections.abc import Sequence

from webboard.board import Hex, Location, Terrain
from webboard.board.hexes import DIRECTIONS, turned
from webboard.board.terrain import BUILDINGS
from webboard.model import Position, Unit
from webboard.rules.sight.visibility import is_adjacent


def houses_along(position: Position, hex: Hex) -> list[Location]:
    """The ground floors that are ADJACENT to a road hex, if there is one on each side of the road."""
    board = position.board
    roads = [way for way in DIRECTIONS if hex.step(way) in board and Terrain.ROAD in board.between(hex, hex.step(way))]
    if not roads:
        return []
    ends = roads if len(roads) > 1 else [roads[0], turned(roads[0], 3)]  # one that stops here is taken as straight

    def kerb(way: int) -> int:
        """Named by the next road, going clockwise."""
        return min(ends, key=lambda road: (road - way) % 6)

    built = (way for way in DIRECTIONS if board.terrain(hex.step(way)) & BUILDINGS)
    near = [way for way in built if is_adjacent(position, Location(hex), Location(hex.step(way)))]
    lined = len({kerb(way) for way in near if way not in ends}) > 1
    return [Location(hex.step(way)) for way in near] if lined else []


def fighters(position: Position, units: Sequence[Unit]) -> dict[str, Location]:
    """Those of a Close Combat who have that edge, each with the Location that it may go back to."""
    found = {}
    for vehicle in (unit for unit in units if unit.is_vehicle):
        houses = houses_along(position, vehicle.hex)
        for unit in (unit for unit in units if unit.is_infantry and unit.side != vehicle.side):
            origin = unit.progress.advanced_from
            if origin in houses and origin:
                found[unit.id] = origin
            elif vehicle.bypass:
                found[unit.id] = unit.at
    return found


def has_the_edge(position: Position, unit: Unit, vehicle: Unit) -> bool:
    """In CC Reaction Fire, one that runs out of its house is taken to be still in it (D7.211)."""
    if position.combat:
        return unit.id in position.combat.street_fighters
    return vehicle.bypass is not None or unit.at != vehicle.at
