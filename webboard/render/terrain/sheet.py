"""A whole map's drawing, as layers of marks filed under the blocks they reach into."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from webboard.board.hexes import Point
from webboard.board.shapes import points_of, polygons, rings_of
from webboard.render.terrain.strokes import polyline

BLOCK = 512
OVERLAP = 2
NAME_WIDTH = 56  # at most

Block = tuple[int, int]
Bounds = tuple[float, float, float, float]  # left, top, right, bottom

_LARGE = 1.5 * BLOCK
_STRETCH = 48  # points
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
    """Like shapes, which share one path to a block. Each pen paints that path in turn.

    A block gets only its own share of a long line or a large shape, or blocks would grow with the map.
    """

    def __init__(self, pens: tuple[Pen, ...]) -> None:
        self.pens = pens
        self._marks: list[str] = []
        self._bounds = array("f")  # four to a mark
        self._filed: defaultdict[Block, list[str]] = defaultdict(list)
        self._large: list[Polygon] = []
        # Dashes must begin at the same point in every block, so these edges are cut once for all.
        self._dashed_edges: defaultdict[Block, list[str]] = defaultdict(list)

    def stamp(self, point: Point, figure: str, reach: float = 20) -> None:
        """A stock figure in relative commands, which compress well."""
        x, y = point
        self._add((x - reach, y - reach, x + reach, y + reach), f"M{x:.1f} {y:.1f}{figure}")

    def strew(self, points: Iterable[Point], figure: str) -> None:
        for point in points:
            self.stamp(point, figure)

    def curves(self, lines: Iterable[BaseGeometry]) -> None:
        for line in lines:
            self.line(points_of(line))

    def line(self, points: Sequence[Point]) -> None:
        for stretch in _stretches(points):
            self._add(_around(stretch), polyline(stretch))

    def rings(self, *rings: Sequence[Point]) -> None:
        """An outer edge, then any holes, which must wind the other way."""
        self._add(_around(rings[0]), _closed(rings))

    def shape(self, *shapes: BaseGeometry) -> None:
        for part in (part for shape in shapes for part in polygons(shape.normalize())):
            left, top, right, bottom = part.bounds
            if max(right - left, bottom - top) < _LARGE:
                self.rings(*rings_of(part))
                continue
            self._large.append(part)
            for ring in rings_of(part) if any(pen.dashes for pen in self.pens) else ():
                for stretch in _stretches([*ring, ring[0]]):
                    for block in blocks_under(_around(stretch)):
                        self._dashed_edges[block].append(polyline(stretch))

    def in_block(self, block: Block) -> list[tuple[Pen, str]]:
        i, j = block
        marks = "".join(self._filed.get(block, ()))
        shares = self._shares((i * BLOCK, j * BLOCK, (i + 1) * BLOCK, (j + 1) * BLOCK))
        edges = "".join(self._dashed_edges.get(block, ()))
        return [(pen, marks + (edges if pen.dashes else shares)) for pen in self.pens]

    def within(self, bounds: Bounds) -> list[tuple[Pen, str]]:
        left, top, right, bottom = bounds
        reaches = zip(self._marks, *(self._bounds[side::4] for side in range(4)), strict=True)
        near = (mark for mark, x0, y0, x1, y1 in reaches if x0 <= right and left <= x1 and y0 <= bottom and top <= y1)
        data = "".join(near) + self._shares(bounds)
        return [(pen, data) for pen in self.pens]

    def _shares(self, bounds: Bounds) -> str:
        """Of the large shapes, cut far enough outside the bounds for no pen to show the cut."""
        if not self._large:
            return ""
        area = shapely.box(*_around([bounds[:2], bounds[2:]]))
        cut = shapely.intersection(self._large, area)
        return "".join(_closed(rings_of(part)) for shape in cut for part in polygons(shape.normalize()))

    def _add(self, bounds: Bounds, data: str) -> None:
        self._marks.append(data)
        self._bounds.extend(bounds)
        left, top, right, bottom = bounds
        i, j = left // BLOCK, top // BLOCK
        if i == right // BLOCK and j == bottom // BLOCK:  # as most are
            self._filed[int(i), int(j)].append(data)
        else:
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

    def lettering(self, block: Block) -> Sequence[tuple[Point, str]]:
        return self._lettering.get(block, ())


def _around(points: Iterable[Point], margin: float = _WIDEST_PEN + OVERLAP) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _closed(rings: Iterable[Sequence[Point]]) -> str:
    return "".join(polyline(ring) + "z" for ring in rings)


def _stretches(points: Sequence[Point]) -> Iterator[Sequence[Point]]:
    """Each begins where the last ended. Round caps hide the joins."""
    for start in range(0, max(1, len(points) - 1), _STRETCH):
        yield points[start : start + _STRETCH + 1]
