"""Roofs over surveyed outlines, of any shape: hipped and slated on stone, gabled and planked on wood."""

from functools import lru_cache

import shapely
from shapely import Polygon

from webboard.board.hexes import Point
from webboard.board.shapes import points_of, rings_of
from webboard.render.terrain.sheet import Layer, Pen, Sheet
from webboard.render.terrain.slopes import DEPTH, Slope, slopes

PLANK = 4.7
COURSE = 4
_TO_THE_LIGHT = (-0.45, -0.89)
_SMALLEST_WITH_A_CHIMNEY = 1300  # in area


def draw_roofs(sheet: Sheet, outlines: list[Polygon], colour: str) -> None:
    wooden, light = colour == "wood", f"{colour}-light"
    tops = sheet.layer(Pen(fill=light, opacity=0.3))
    bases = sheet.layer(Pen(fill=colour))
    tones = [
        (0.75, sheet.layer(Pen(fill=light))),
        (0.1, sheet.layer(Pen(fill=light, opacity=0.6))),
        (-0.75, sheet.layer(Pen(fill="ink", opacity=0.2 - 0.1 * wooden))),
    ]
    grain = sheet.layer(Pen(stroke="ink", width=0.55, opacity=0.45 if wooden else 0.35, fine=True))
    ridges = sheet.layer(Pen(stroke="ink", width=0.9))
    chimneys = sheet.layer(Pen(fill="stone", stroke="ink"))
    for outline in outlines:
        faces = slopes(outline, gabled=wooden)
        tops.shape(outline)
        for face in faces:
            lit = sum(one * other for one, other in zip(face.eave.facing, _TO_THE_LIGHT, strict=True))
            tone = next((layer for least, layer in tones if lit > least), None)
            rings = rings_of(face.shape)
            for layer in (bases, ridges, *([tone] if tone else [])):
                layer.rings(*rings)
            for line in _grain(face, wooden):
                grain.line(line)
        if faces and not wooden and outline.area > _SMALLEST_WITH_A_CHIMNEY:
            _draw_chimney(chimneys, max(faces, key=lambda face: face.shape.area))


@lru_cache(maxsize=4096)  # as the slopes are, for the editor
def _grain(face: Slope, wooden: bool) -> tuple[list[Point], ...]:
    """Planks run down a slope, and courses of slate along it."""
    eave = face.eave
    (x, y), (dx, dy) = eave.start, eave.along
    alongs = (shapely.get_coordinates(face.shape) - (x, y)) @ (dx, dy)
    first, last = alongs.min() // PLANK * PLANK, alongs.max() + PLANK
    if wooden:
        places = (first + step * PLANK for step in range(int((last - first) / PLANK)))
        lines = [[eave.at(along, -COURSE), eave.at(along, DEPTH)] for along in places]
    else:
        lines = [[eave.at(first, up), eave.at(last, up)] for up in range(COURSE, DEPTH, COURSE)]
    if not lines:
        return ()
    cut = shapely.get_parts(shapely.multilinestrings(lines).intersection(face.shape))
    return tuple(points_of(line) for line in cut[shapely.length(cut) > 2])


def _draw_chimney(layer: Layer, face: Slope) -> None:
    along = face.eave.length * 0.68
    corners = [face.eave.at(along + across, up) for across, up in ((0, 7), (6, 7), (6, 12), (0, 12))]
    if face.shape.contains(Polygon(corners)):
        layer.rings(corners)
