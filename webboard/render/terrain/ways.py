"""Roads, paths and trenches."""

import math

from shapely import LineString

from webboard.board import Terrain
from webboard.board.courses import ROAD_WIDTH
from webboard.board.hexes import Point
from webboard.board.shapes import heading, hexes_of, offset, points_of, spaced
from webboard.render.terrain.places import Survey, alongside
from webboard.render.terrain.sheet import Pen, Sheet

_TRAVERSE = 4.5  # how far a trench steps to each side


def draw_paths(sheet: Sheet, survey: Survey) -> None:
    paths = sheet.layer(
        Pen(stroke="road", width=7, opacity=0.75), Pen(stroke="label", width=1.4, dashes="5 6", opacity=0.7)
    )
    paths.curves(survey.courses[Terrain.PATH])


def draw_roads(sheet: Sheet, survey: Survey) -> None:
    """All roads share each stroke, so junctions merge."""
    roads = sheet.layer(
        Pen(stroke="ink", width=ROAD_WIDTH + 6, opacity=0.14),
        Pen(stroke="verge", width=ROAD_WIDTH + 1.3),
        Pen(stroke="road", width=ROAD_WIDTH - 1.3),
    )
    ruts = sheet.layer(Pen(stroke="verge", width=0.9, dashes="26 9 8 13 40 7", opacity=0.45, fine=True))
    roads.curves(survey.courses[Terrain.ROAD])
    for line in survey.courses[Terrain.ROAD]:
        ruts.curves(alongside(line, 4) + alongside(line.reverse(), 4))


def draw_trenches(sheet: Sheet, survey: Survey) -> None:
    board = survey.board
    trenches = sheet.layer(
        Pen(stroke="crest", width=17, opacity=0.3),
        Pen(stroke="ink", width=11.5, opacity=0.5),
        Pen(stroke="wood-light", width=10),
        Pen(stroke="ink", width=5),
    )
    hexes = hexes_of(board, Terrain.TRENCH)
    for hex in hexes:
        linked = [other for other in hex.neighbours() if Terrain.TRENCH in board.between(hex, other)]
        x, y = hex.centre
        if not linked:
            trenches.line(_traversed(LineString([(x - 34, y), (x + 34, y)])))
        for other in linked:
            if other > hex or other not in board:
                trenches.line(_traversed(LineString([hex.centre, other.centre])))


def _traversed(line: LineString) -> list[Point]:
    """A straight line as a row of fire bays."""
    start, end = points_of(line)
    way, points = heading(start, end), [start]
    for index, point in enumerate(spaced(line, 15.5)[1:]):
        step = math.copysign(_TRAVERSE, index % 2 - 0.5)
        points += [offset(point, way, -2, -step), offset(point, way, 2, step)]
    return [*points, end]
