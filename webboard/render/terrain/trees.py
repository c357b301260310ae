"""Woods and orchards."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import shapely

from webboard.board import Terrain
from webboard.board.hexes import Point
from webboard.board.shapes import chance, hexes_of, nudged
from webboard.board.terrain import ORCHARD_IN_LEAF
from webboard.render.terrain.places import Survey, round_the_edge, scatter
from webboard.render.terrain.sheet import Pen, Sheet, shadow
from webboard.render.terrain.strokes import numbers, puff

_APART = 17
_EDGE_RADII = (8, 8.5, 9, 9.5)
_SAPLING_RADII = (4.2, 4.6)
_INNER_RADII = (9.5, 10.5, 11, 12, 13)
_ORCHARD_RING = 28
_BRANCHES = "l-1-7m1 7l6-4m-6 4l6 4.5m-6-4.5l-2 7m2-7l-7-1m6.5-3l3-3m-6 6.5l-2.5-3m9.5 6l-.5 3.5"


class _Crown(NamedTuple):
    leaves: str
    highlight: str
    crease: str


def draw_forest_floor(sheet: Sheet, survey: Survey) -> None:
    """The very outline that blocks LOS. The crowns keep inside it."""
    floor = sheet.layer(shadow(0.38, 3.5, 4.5, fine=False), Pen(fill="woods", stroke="ink", width=1.5))
    floor.shape(*survey.outlines(Terrain.WOODS))


def draw_crowns(sheet: Sheet, survey: Survey) -> None:
    """In three passes so that they overlap: the edge first, then the taller trees within."""
    random = chance("crowns")
    edge: list[Point] = []
    inner: list[Point] = []
    for wood in survey.outlines(Terrain.WOODS):
        edge += [point for point, _ in round_the_edge(wood.buffer(-8.5, quad_segs=2), 14.5)]
        inner += scatter(wood.buffer(-15, quad_segs=2), _APART, 3.5, random)
    small, large = _stock(_EDGE_RADII, random), _stock(_INNER_RADII, random)
    passes: list[list[tuple[Point, _Crown]]] = [[], [], []]
    for index, spot in enumerate(survey.off_the_ways(edge)):
        passes[index % 2].append((spot, random.choice(small)))
    for spot in survey.off_the_ways(inner):
        random.choice(passes).append((spot, random.choice(large)))
    if survey.board.surveyed:
        _draw_pass(sheet, _saplings(survey, [spot for trees in passes for spot, _ in trees], random))
    for trees in passes:
        _draw_pass(sheet, trees)


def draw_orchards(sheet: Sheet, survey: Survey, month: int) -> None:
    """Six trees round each dot, bare in winter (B14)."""
    random = chance("orchards")
    ring = [(_ORCHARD_RING * math.cos(k * math.tau / 6), _ORCHARD_RING * math.sin(k * math.tau / 6)) for k in range(6)]
    centres = [hex.centre for hex in hexes_of(survey.board, Terrain.ORCHARD)]
    spots = survey.unbuilt([nudged((x + dx, y + dy), 1.5, random) for x, y in centres for dx, dy in ring])
    if month in ORCHARD_IN_LEAF:
        stock = _stock((8, 8.3, 8.6), random)
        _draw_pass(sheet, [(spot, random.choice(stock)) for spot in spots])
        return
    twigs = sheet.layer(Pen(fill="crown", opacity=0.45))
    branches = sheet.layer(Pen(stroke="ink", width=2.4, opacity=0.6), Pen(stroke="wood-light", width=1.1))
    twigs.strew(spots, puff(8.5, 7, random))
    branches.strew(spots, _BRANCHES)


def _saplings(survey: Survey, trees: list[Point], random: Random) -> list[tuple[Point, _Crown]]:
    """For the spurs of a real wood, which are too narrow for a whole crown."""
    woods = survey.outlines(Terrain.WOODS)
    spots = [point for wood in woods for point, _ in round_the_edge(wood.buffer(-4, quad_segs=2), 7)]
    if spots and trees:
        shaded = set(shapely.STRtree(shapely.points(trees)).query(shapely.points(spots), "dwithin", 8.5)[0].tolist())
        spots = [spot for index, spot in enumerate(spots) if index not in shaded]
    stock = _stock(_SAPLING_RADII, random)
    return [(spot, random.choice(stock)) for spot in spots]


def _stock(radii: Sequence[float], random: Random) -> list[_Crown]:
    return [
        _Crown(
            puff(radius, 7, random),
            puff(radius * 0.56, 5, random, centre=(-0.2 * radius, -0.24 * radius)),
            f"m{numbers(0, 0.56 * radius)}q{numbers(0.5 * radius, 0, 0.58 * radius, -0.5 * radius)}",
        )
        for radius in radii
    ]


def _draw_pass(sheet: Sheet, trees: list[tuple[Point, _Crown]]) -> None:
    leaves = sheet.layer(shadow(0.3, 1.6, 2.2), Pen(fill="crown", stroke="woods"))
    highlights = sheet.layer(Pen(fill="leaf"))
    creases = sheet.layer(Pen(stroke="woods", width=0.9, fine=True))
    for spot, crown in trees:
        leaves.stamp(spot, crown.leaves)
        highlights.stamp(spot, crown.highlight)
        creases.stamp(spot, crown.crease)
