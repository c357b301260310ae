"""Crags, shellholes, rubble and graveyards: ground that is broken or strewn with stone."""

import math
from random import Random

from webboard.board import Terrain
from webboard.board.hexes import Point
from webboard.board.shapes import chance, cut_corners, hexes_of, nudged, offset
from webboard.render.terrain.places import Survey, rows, scatter
from webboard.render.terrain.sheet import Pen, Sheet, shadow
from webboard.render.terrain.strokes import figure, numbers

# Across and down from the dot, then the size. They keep clear of the dot and the hex's name.
_ROCKS = ((-25, -14, 15), (22, -16, 12), (28, 10, 14), (-2, 25, 15), (-29, 15, 10), (-1, -19, 8), (18, 31, 6))
_CRATERS = ((-23, -12, 12), (21, -15, 9), (20, 17, 13), (-15, 23, 9), (-1, -21, 5), (-36, 9, 5), (38, -2, 4.5))
_HEADSTONE = "m-3 4v-6a3 3 0 0 1 6 0v6z"
_CROSS = "m-1.2 4.5v-5.5h-2.6v-2.3h2.6v-2.7h2.4v2.7h2.6v2.3h-2.6v5.5z"


def draw_crags(sheet: Sheet, survey: Survey) -> None:
    """Pointed rocks, lit from the upper left, on scree."""
    random, ground = chance("crags"), survey.patch(Terrain.CRAG, 7)
    sheet.layer(Pen(fill="stone", opacity=0.25)).shape(ground)
    scree = sheet.layer(Pen(stroke="stone-light", width=2, opacity=0.7, fine=True))
    scree.strew(survey.unbuilt(scatter(ground, 13, 5, random)), "h0")
    rocks = sheet.layer(shadow(0.45, 3.5, 4), Pen(fill="stone"))
    lit, shaded = sheet.layer(Pen(fill="stone-light")), sheet.layer(Pen(fill="ink", opacity=0.35))
    edges = sheet.layer(Pen(stroke="ink", width=1.2))
    for spot, size in _placed(survey, Terrain.CRAG, _ROCKS, random):
        foot = _jagged(size, 6, random)
        peak = nudged((0, -0.15 * size), 0.2 * size, random)
        rocks.stamp(spot, figure(foot))
        lit.stamp(spot, figure([peak, *foot[3:]]))
        shaded.stamp(spot, figure([peak, *foot[:3]]))
        edges.stamp(spot, figure(foot))


def draw_shellholes(sheet: Sheet, survey: Survey) -> None:
    """A rim of thrown earth round a pit, whose near wall is in shadow."""
    random = chance("shellholes")
    splashes = sheet.layer(Pen(fill="crest", opacity=0.35))
    pits = sheet.layer(Pen(stroke="crest", width=3.4), Pen(fill="bank"), Pen(fill="ink", opacity=0.7))
    floors = sheet.layer(Pen(fill="bank", opacity=0.85))
    for spot, size in _placed(survey, Terrain.SHELLHOLES, _CRATERS, random):
        tips = _jagged(1.9 * size, 18, random)
        rays = [(0.68 * x, 0.68 * y) if k % 2 else (x, y) for k, (x, y) in enumerate(tips)]
        splashes.stamp(spot, figure(rays), reach=30)
        pits.stamp(spot, figure(cut_corners(_jagged(size, 7, random), 1)))
        floor = 0.56 * size
        arc = f"a{numbers(floor, floor)} 0 0 0 "
        floors.stamp(spot, f"m{numbers(-0.4 * size, 0.18 * size)}{arc}{2 * floor:.1f} 0{arc}{-2 * floor:.1f} 0")


def draw_rubble(sheet: Sheet, survey: Survey) -> None:
    """A heap that fills its hex: of blocks if it was stone, and of beams if it was wood."""
    random = chance("rubble")
    for terrain, colour, length, width in (
        (Terrain.STONE_RUBBLE, "stone", (3, 6), (2.4, 3.8)),
        (Terrain.WOODEN_RUBBLE, "wood", (6, 13), (1.2, 2)),
    ):
        heap = survey.patch(terrain, 5)
        sheet.layer(Pen(fill=colour, opacity=0.75), Pen(fill="ink", opacity=0.25)).shape(heap)
        stock = [_piece(random.uniform(*length), random.uniform(*width), random) for _ in range(24)]
        grit = sheet.layer(Pen(stroke=f"{colour}-light", width=1.8, opacity=0.8, fine=True))
        grit.strew(scatter(heap, 9, 4, random), "h0")
        for shade, apart in ((colour, 13), (f"{colour}-light", 15)):
            pieces = sheet.layer(shadow(0.4, 1.2, 1.8), Pen(fill=shade, stroke="ink", width=0.8))
            for spot in survey.off_the_ways(scatter(heap.buffer(-6), apart, 5, random)):
                pieces.stamp(spot, random.choice(stock))


def draw_graveyards(sheet: Sheet, survey: Survey) -> None:
    random, yard = chance("graves"), survey.patch(Terrain.GRAVEYARD, 5)
    sheet.layer(Pen(fill="crown", opacity=0.45), Pen(stroke="stone-light", width=1.4, dashes="1 4")).shape(yard)
    mounds = sheet.layer(Pen(stroke="ink", width=2, opacity=0.4, fine=True))
    stones = sheet.layer(shadow(0.4, 1.6, 1.2), Pen(fill="stone-light", stroke="ink", width=0.7))
    for spot in survey.unbuilt(rows(yard.buffer(-7), 15, 17, 0, random)):
        mounds.stamp(spot, "m-4 5h9")
        stones.stamp(spot, random.choice((_HEADSTONE, _CROSS, _CROSS)))


def _placed(
    survey: Survey, terrain: Terrain, plan: tuple[tuple[float, float, float], ...], random: Random
) -> list[tuple[Point, float]]:
    """The plan in every hex of that terrain, shaken and perhaps mirrored, less what would stand on a road."""
    sizes: dict[Point, float] = {}
    for hex in hexes_of(survey.board, terrain):
        (x, y), way = hex.centre, random.choice((-1, 1))
        for across, down, size in plan:
            sizes[nudged((x + way * across, y + down), 4, random)] = size * random.uniform(0.85, 1.1)
    return [(spot, sizes[spot]) for spot in survey.unbuilt(list(sizes))]


def _jagged(size: float, corners: int, random: Random) -> list[Point]:
    """Clockwise from the east."""
    polar = (
        ((corner + random.uniform(-0.4, 0.1)) * math.tau / corners, size * random.uniform(0.8, 1.1))
        for corner in range(corners)
    )
    return [(reach * math.cos(angle), reach * math.sin(angle)) for angle, reach in polar]


def _piece(length: float, width: float, random: Random) -> str:
    angle = random.random() * math.pi
    way = math.cos(angle), math.sin(angle)
    corners = ((-length, -width), (length, -width), (length * random.uniform(0.6, 1), width), (-length, width))
    return figure([offset((0, 0), way, *corner) for corner in corners])
