"""Open ground, valleys and hills."""

import math

from shapely.geometry.base import BaseGeometry

from webboard.board.shapes import blob, chance, cut_corners, nudged
from webboard.board.terrain import Terrain
from webboard.render.terrain.places import Survey, round_the_edge, scatter
from webboard.render.terrain.sheet import Pen, Sheet
from webboard.render.terrain.strokes import figure, numbers

_HILL_INSET = 6
_TERRACE = 5  # each level is inset further, so that two crests on one hexside both show
_GRASS = "m-2 2l-2-3.6m4 3.6l.2-5.4m1.8 5.4l2.4-3.8"
_PEBBLES = "h0m4.5 2h0m-2.5-6h0"
# Round the dot, and clear of the hex's name and level.
_TUFT_PLACES = ((-30, -14), (26, -18), (33, 8), (-22, 22), (14, 24), (-12, -18))
_BARE = frozenset({Terrain.ROAD, Terrain.PATH, Terrain.TRENCH, Terrain.ORCHARD})


def draw_patches(sheet: Sheet, survey: Survey) -> None:
    random = chance("patches")
    stock = []
    for _ in range(9):
        size = random.uniform(20, 42)
        oval = [(1.3 * size * math.cos(k * math.tau / 8), 0.75 * size * math.sin(k * math.tau / 8)) for k in range(8)]
        stock.append(figure(cut_corners([nudged(point, size / 3, random) for point in oval], 2)))
    patches = sheet.layer(Pen(fill="patch", fine=True))
    for spot in scatter(survey.ground, 115, 36, random):
        patches.stamp(spot, random.choice(stock), reach=72)


def draw_valleys(sheet: Sheet, survey: Survey) -> None:
    board = survey.board
    valley = blob(survey.running_off(hex for hex in board.hexes if board.ground(hex) < 0), _HILL_INSET)
    sheet.layer(Pen(fill="valley", stroke="crest", width=2)).shape(valley)
    sheet.layer(Pen(stroke="ink", width=12, opacity=0.13)).shape(valley.buffer(-6, quad_segs=3).simplify(0.3))
    draw_slope(sheet, valley, 6, -9)


def draw_hills(sheet: Sheet, survey: Survey) -> None:
    board = survey.board
    for level in range(1, max(map(board.ground, board.hexes), default=0) + 1):
        hexes = [hex for hex in board.hexes if board.ground(hex) >= level]
        hill = blob(survey.running_off(hexes), _HILL_INSET + _TERRACE * min(level - 1, 3))
        sheet.layer(Pen(stroke="ink", width=16, opacity=0.13), Pen(fill="hill", stroke="crest", width=2)).shape(hill)
        sheet.layer(Pen(fill="hill-top")).shape(hill.buffer(-20, quad_segs=3).buffer(6, quad_segs=3).simplify(0.3))
        if level > 1:
            sheet.layer(Pen(fill="crest", opacity=min(0.17 * (level - 1), 0.6))).shape(hill)
        draw_slope(sheet, hill, 6, 9)


def draw_slope(sheet: Sheet, shape: BaseGeometry, every: float, length: float) -> None:
    """Ticks that point downhill from an edge, long and short in turn: inwards, if the length is negative."""
    ticks = sheet.layer(Pen(stroke="crest", width=1.1, fine=True))
    for index, (point, (dx, dy)) in enumerate(round_the_edge(shape, every)):
        reach = length * (1 if index % 2 else 0.58)
        ticks.stamp(point, f"l{numbers(dx * reach, dy * reach)}")


def draw_tufts(sheet: Sheet, survey: Survey) -> None:
    random = chance("tufts")
    pebbles = sheet.layer(Pen(stroke="tuft", width=1.6, fine=True))
    grass = sheet.layer(Pen(stroke="tuft", width=0.95, fine=True))
    bare = [hex for hex in sorted(survey.board.hexes) if survey.board.terrain(hex) <= _BARE]
    spots = [
        nudged((x + across, y + down), 7, random)
        for x, y in (hex.centre for hex in bare)
        for across, down in random.sample(_TUFT_PLACES, 3)
    ]
    for spot in survey.unbuilt(spots):
        if random.random() < 0.35:
            pebbles.stamp(spot, _PEBBLES)
        else:
            grass.stamp(spot, _GRASS)
