"""The slopes of a roof over any outline.

A plane rises from each eave, over the strip in front of it, and the roof is the lowest of them. Where two meet is a
ridge, a hip or a valley. They rise only so far, so a deep building has a flat top.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.geometry.polygon import orient

from webboard.board.hexes import Point
from webboard.board.shapes import heading, offset, points_of, polygons, towards

DEPTH = 31  # from the eave to the flat top
_ROUGHNESS = 2.6  # a traced wall is straightened by this much
_BEYOND = _ROUGHNESS + 0.5  # so its slope starts outside it
_PORCH = 19  # anything narrower
_NEARLY = 0.74
_SMALLEST_YARD = 1100  # in area
_MOST_EAVES = 160  # an outline with more gets a flat roof
_MOST_MET = 16  # and so does one whose slopes each meet more others than this, on average
_SQUARE = 0.45  # the cosine of a corner that may hold a gable is less


class Eave(NamedTuple):
    start: Point
    along: Point  # of length 1, with the roof on its right
    length: float

    @property
    def facing(self) -> Point:
        """Downhill."""
        return self.along[1], -self.along[0]

    def at(self, along: float, up: float) -> Point:
        return offset(self.start, self.along, along, up)

    def rise(self, point: Point) -> float:
        return (point[1] - self.start[1]) * self.along[0] - (point[0] - self.start[0]) * self.along[1]


class Slope(NamedTuple):
    eave: Eave
    shape: Polygon


@lru_cache(maxsize=1024)  # the editor draws the same buildings again after every stroke
def slopes(outline: Polygon, gabled: bool) -> tuple[Slope, ...]:
    """All inside the outline, and none over another."""
    strips = [strip for ring in _plan(outline) for strip in _strips(ring, gabled)]
    if not 0 < len(strips) <= _MOST_EAVES:
        return ()
    shapes = [Polygon(corners) for _, corners in strips]
    lower: list[list[Polygon]] = [[] for _ in strips]
    meetings = shapely.STRtree(shapes).query(shapes, "intersects").T.tolist()
    if len(meetings) > _MOST_MET * len(strips):
        return ()
    for one, other in meetings:
        eave, corners = strips[other]
        # Of two in one plane, the earlier counts as lower.
        if one != other and len(part := _below(eave, corners, strips[one][0], (other - one) * 1e-4)) > 2:
            lower[one].append(Polygon(part))
    found = []
    for (eave, _), shape, others in zip(strips, shapes, lower, strict=True):
        left: BaseGeometry = shapely.intersection(shape, outline, grid_size=0.01)
        for other in others:
            if other.area > 0.01 and other.is_valid:
                left = shapely.difference(MultiPolygon(polygons(left)), other, grid_size=0.01)
        found += [Slope(eave, part) for part in polygons(left.normalize()) if part.area > 0.3 * part.length]
    return tuple(found)


def _plan(outline: Polygon) -> Iterator[list[Point]]:
    """The walls that carry the roof. Porches are left out, and what is nearly a rectangle is roofed as one."""
    whole = outline.simplify(_ROUGHNESS)
    opened = whole.buffer(-_PORCH / 2, join_style="mitre").buffer(_PORCH / 2, join_style="mitre")
    for body in polygons(opened if opened.area > 0.7 * whole.area else whole):
        frame = body.minimum_rotated_rectangle
        nearly = body.area > _NEARLY * frame.area and frame.area - body.area < _SMALLEST_YARD
        for part in polygons(frame if nearly else body.simplify(_ROUGHNESS)):
            walls = orient(part)
            yield from (points_of(ring)[:-1] for ring in (walls.exterior, *walls.interiors))


def _strips(ring: list[Point], gabled: bool) -> Iterator[tuple[Eave, list[Point]]]:
    """Each is square to its eave, but spreads at an inner corner as far as the valley."""
    sides = zip(ring, ring[1:] + ring[:1], strict=True)
    eaves = [Eave(start, heading(start, end), math.dist(start, end)) for start, end in sides if start != end]
    for index, eave in enumerate(eaves):
        before, after = eaves[index - 1], eaves[(index + 1) % len(eaves)]
        turns = _turn(before, eave), _turn(eave, after)
        ends_a_wing = all(turn > 0 and abs(math.cos(turn)) < _SQUARE for turn in turns)
        if gabled and ends_a_wing and eave.length < min(before.length, after.length, 2 * DEPTH):
            continue
        # How far each end moves outwards for each step up: at an outer corner it is the hip that cuts the strip off.
        left, right = (min(math.tan(-turn / 2), 2) if turn < 0 else 0 for turn in turns)
        first, last = (-_BEYOND if turn > 0 else 0 for turn in turns)
        back = min(_BEYOND, eave.length / (left + right + 1))
        corners = (
            (first + left * back, -back),
            (eave.length - last - right * back, -back),
            (eave.length - last + right * DEPTH, DEPTH),
            (first - left * DEPTH, DEPTH),
        )
        yield eave, [eave.at(*corner) for corner in corners]


def _turn(one: Eave, other: Eave) -> float:
    """Positive at an outer corner."""
    (ax, ay), (bx, by) = one.along, other.along
    return math.atan2(ax * by - ay * bx, ax * bx + ay * by)


def _below(eave: Eave, strip: list[Point], other: Eave, bias: float) -> list[Point]:
    """The part of an eave's strip where its plane is lower than the other's."""
    gaps = [other.rise(point) - eave.rise(point) - bias for point in strip]
    kept = []
    for index, (point, gap) in enumerate(zip(strip, gaps, strict=True)):
        if gap * gaps[index - 1] < 0:
            kept.append(towards(point, strip[index - 1], gap / (gap - gaps[index - 1])))
        if gap >= 0:
            kept.append(point)
    return kept
