"""A whole map's drawing, as layers of marks filed under the blocks they reach into."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from webboard.board.hexes import Point
from webboard.board.shapes import polygons, rings_of
from webboard.render.terrain.strokes import polyline

BLOCK = 512
OVERLAP = 2
NAME_WIDTH = 56  # at most

Block = tuple[int, int]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom

_WIDEST_PEN = 16  # how far a stroke or shadow may reach beyond its points


class Pen(NamedTuple):
    """How a layer's path is painted. Colours are named as in the palettes."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 1
    opacity: float = 1
    dashes: str | None = None
    shift: Point | None = None
    fine: bool = False  # too small to see in a thumbnail


def shadow(opacity: float, across: float, down: float, fine: bool = True) -> Pen:
    return Pen(fill="ink", opacity=opacity, shift=(across, down), fine=fine)


def blocks_under(bounds: Bounds) -> list[Block]:
    left, top, right, bottom = bounds
    columns = range(int(left // BLOCK), int(right // BLOCK) + 1)
    return [(i, j) for j in range(int(top // BLOCK), int(bottom // BLOCK) + 1) for i in columns]


class Layer:
    """Like shapes, which share one path to a block. Each pen paints that path in turn."""

    def __init__(self, pens: tuple[Pen, ...]) -> None:
        self.pens = pens
        self._marks: list[tuple[Bounds, str]] = []
        self._filed: defaultdict[Block, list[str]] = defaultdict(list)

    def stamp(self, point: Point, figure: str, reach: float = 20) -> None:
        """A stock figure in relative commands, which compress well."""
        x, y = point
        self._add((x - reach, y - reach, x + reach, y + reach), f"M{x:.1f} {y:.1f}{figure}")

    def line(self, points: Sequence[Point]) -> None:
        self._add(_around(points), polyline(points))

    def rings(self, *rings: Sequence[Point]) -> None:
        """An outer edge, then any holes, which must wind the other way."""
        self._add(_around(rings[0]), "".join(polyline(ring) + "z" for ring in rings))

    def shape(self, shape: BaseGeometry) -> None:
        for part in polygons(shape.normalize()):
            self.rings(*rings_of(part))

    def in_block(self, block: Block) -> str:
        return "".join(self._filed.get(block, ()))

    def within(self, bounds: Bounds) -> str:
        return "".join(data for reach, data in self._marks if _meet(reach, bounds))

    def _add(self, bounds: Bounds, data: str) -> None:
        self._marks.append((bounds, data))
        for block in blocks_under(bounds):
            self._filed[block].append(data)


class Sheet:
    """Layers lie in the order they were begun, with the lettering on top."""

    def __init__(self) -> None:
        self.layers: list[Layer] = []
        self._lettering: defaultdict[Block, list[tuple[Point, str]]] = defaultdict(list)

    def layer(self, *pens: Pen) -> Layer:
        self.layers.append(Layer(pens))
        return self.layers[-1]

    def letter(self, point: Point, text: str) -> None:
        for block in blocks_under(_around([point], margin=NAME_WIDTH / 2 + 3 * OVERLAP)):
            self._lettering[block].append((point, text))

    def lettering(self, block: Block) -> Iterator[tuple[Point, str]]:
        yield from self._lettering.get(block, ())


def _around(points: Iterable[Point], margin: float = _WIDEST_PEN + OVERLAP) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _meet(one: Bounds, other: Bounds) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
