"""What there is to say of the hex under the pointer."""

from typing import NamedTuple

from webboard.board.hexes import Hex
from webboard.board.terrain import Terrain
from webboard.rules.movement.reach import Route
from webboard.rules.night.sight import Sight, look
from webboard.rules.units import Unit
from webboard.view.desk import Desk


class Pointing(NamedTuple):
    terrain: list[Terrain]
    level: int
    viewer: Unit | None  # the selected unit, or else the one of the side that sees the hex best
    sight: Sight | None
    route: Route | None


def point_at(desk: Desk, hex: Hex) -> Pointing:
    board = desk.position.board
    sights = [(look(desk.position, unit, hex), unit) for unit in desk.eyes]
    sight, viewer = min(sights, key=lambda pair: (pair[0].seen.rank, pair[1].hex.range_to(hex)), default=(None, None))
    terrain = sorted(board.terrain(hex), key=list(Terrain).index) or [Terrain.OPEN]
    return Pointing(terrain, board.level(hex), viewer, sight, desk.routes.get(hex))
