"""The shapes that are drawn on a map, and that block its lines of sight.

An outline of woods or a building touches a hexside only where the same woods or building goes on beyond it.
Woods, brush and grain have an outline to each patch. A building has one to each wing, and these overlap.
"""

import msgspec
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from webboard.board.board import Board, Outline
from webboard.board.courses import ROAD_WIDTH, exits
from webboard.board.hexes import Hex
from webboard.board.shapes import blob, hexes_of, joined, polygons, rings_of
from webboard.board.terrain import BUILDINGS, Terrain
from webboard.board.wings import wings

WOODS_INSET = 13
FIELD_INSET = 6

_GAP = ROAD_WIDTH / 2 + 1  # from the middle of a road to the trees
_TREES_BESIDE_ROAD = 21  # a hexside reaches 27 from its middle
_SMALLEST_COPSE = 30  # in area: a road can leave slivers


def outlined(board: Board) -> Board:
    """The board with its outlines, the same every time."""
    outlines = _patches(Terrain.WOODS, _woods(board))
    for terrain in (Terrain.BRUSH, Terrain.GRAIN):
        outlines += _patches(terrain, blob(joined(hexes_of(board, terrain)), FIELD_INSET))
    for feature in board.features:
        if feature.terrain in BUILDINGS:
            outlines += [Outline(feature.terrain, (wing,)) for wing in wings(board.hexes.intersection(feature.hexes))]
    return msgspec.structs.replace(board, outlines=tuple(outlines))


def _woods(board: Board) -> BaseGeometry:
    """Less the gaps of roads, which run from dot to dot so that LOS along a straight road is clear."""
    hexes = hexes_of(board, Terrain.WOODS)
    woods = blob(joined(hexes), WOODS_INSET)
    gaps: list[BaseGeometry] = []
    verges: list[BaseGeometry] = []
    for hex in hexes:
        if Terrain.ROAD in board.terrain(hex):
            gaps.append(shapely.Point(hex.centre).buffer(_GAP, quad_segs=3))
            for other in exits(board, hex, Terrain.ROAD):
                gaps.append(_strip(hex, other, _GAP))
                # Trees still cross such a hexside, on both sides of the road.
                if other > hex and other in board and Terrain.WOODS in board.between(hex, other):
                    verges.append(_strip(hex, other, _TREES_BESIDE_ROAD))
    if not gaps:
        return woods
    return shapely.union_all([woods, *verges]).difference(shapely.union_all(gaps)).simplify(0.1)


def _strip(one: Hex, other: Hex, half_width: float) -> BaseGeometry:
    return LineString([one.centre, other.centre]).buffer(half_width, cap_style="flat")


def _patches(terrain: Terrain, shape: BaseGeometry) -> list[Outline]:
    # Snapping, unlike plain rounding, cannot make an edge cross itself.
    snapped = shapely.set_precision(shape, 0.1).normalize()
    return [Outline(terrain, rings_of(part)) for part in polygons(snapped) if part.area >= _SMALLEST_COPSE]
