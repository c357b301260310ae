"""Grain, brush and marsh: the low growth that hinders."""

import shapely
from shapely import MultiLineString, Polygon

from webboard.board import Terrain
from webboard.board.shapes import blob, chance, hexes_of, points_of
from webboard.board.terrain import GRAIN_SLOWS, GRAIN_STANDS
from webboard.render.terrain.places import Survey, rows, scatter
from webboard.render.terrain.sheet import Pen, Sheet

_ROW_SLOPE = 0.35
_BUSH = "m-5.5 3a2.7 2.7 0 0 1 2-4.4a3.6 3.6 0 0 1 6.8-.2a2.7 2.7 0 0 1 2.2 4.6z"
_REEDS = "m-2 2l-3-5.5m4.2 5.5l-1-8m2.4 8l1.2-7.4m.2 7.4l3.2-5"
_PUDDLES = ("m-8 4h16m-12 3h8", "m-10 4h13m-7 3h12", "m-6 4h14")


def draw_grain(sheet: Sheet, survey: Survey, month: int) -> None:
    """Standing, ploughed or stubble, as the rules have it in that month (B15.6)."""
    fields = survey.outlines(Terrain.GRAIN)
    stands = month in GRAIN_STANDS
    soil = sheet.layer(
        Pen(fill="grain", opacity=1 if stands else 0.45),
        Pen(stroke="ear", width=1.1, dashes="7 4", opacity=0.8 if stands else 0.55),
    )
    for field in fields:
        soil.shape(field)
    if month in GRAIN_SLOWS and not stands:
        _draw_furrows(sheet, fields)
        return
    random = chance("grain")
    spots = survey.unbuilt([spot for field in fields for spot in rows(field.buffer(-6), 9.5, 14.5, _ROW_SLOPE, random)])
    if stands:
        stalks = sheet.layer(Pen(stroke="ear", width=0.8, fine=True))
        heads = sheet.layer(Pen(stroke="ear", width=2.2))
        for spot in spots:
            stalks.stamp(spot, "m-1 4q0-4 1.2-6")
            heads.stamp(spot, "m.1-1.7l1.1-3")
    else:
        stubble = sheet.layer(Pen(stroke="ear", width=1, opacity=0.8))
        for spot in spots:
            stubble.stamp(spot, "v-2.4m2.6 1.4v-2")


def _draw_furrows(sheet: Sheet, fields: list[Polygon]) -> None:
    furrows = sheet.layer(Pen(stroke="ear", width=1.2, opacity=0.6, dashes="34 3 15 3"))
    for field in fields:
        left, top, right, bottom = field.bounds
        rise = _ROW_SLOPE * (right - left)
        lines = MultiLineString([[(left, y), (right, y - rise)] for y in range(int(top), int(bottom + rise), 8)])
        for furrow in shapely.get_parts(lines.intersection(field.buffer(-5))):
            if furrow.length > 4:
                furrows.line(points_of(furrow))


def draw_brush(sheet: Sheet, survey: Survey) -> None:
    random = chance("brush")
    wash = sheet.layer(Pen(fill="leaf", opacity=0.3), Pen(stroke="crown", width=1.6, dashes="0 5", fine=True))
    bushes = sheet.layer(Pen(fill="crown"))
    highlights = sheet.layer(Pen(stroke="hedge", width=1.1, fine=True))
    feet = sheet.layer(Pen(stroke="woods", width=1.1, fine=True))
    for patch in survey.outlines(Terrain.BRUSH):
        wash.shape(patch)
        for spot in survey.unbuilt(scatter(patch.buffer(-7), 18, 3.5, random)):
            bushes.stamp(spot, _BUSH)
            highlights.stamp(spot, "m-2-.7q.6-1.8 2.4-1.8")
            feet.stamp(spot, "m-5 3.5h11")


def draw_marsh(sheet: Sheet, survey: Survey) -> None:
    random = chance("marsh")
    marsh = blob(survey.running_off(hexes_of(survey.board, Terrain.MARSH)), 5)
    sheet.layer(Pen(fill="marsh"), Pen(stroke="ripple", width=1.1, dashes="2 5", opacity=0.6)).shape(marsh)
    puddles = sheet.layer(Pen(stroke="water", width=3.4), Pen(stroke="ripple", width=0.8, opacity=0.7, fine=True))
    reeds = sheet.layer(Pen(stroke="woods", width=2, opacity=0.55, fine=True), Pen(stroke="hedge", width=0.9))
    for spot in survey.unbuilt(scatter(marsh.buffer(-11), 23, 4, random)):
        puddles.stamp(spot, random.choice(_PUDDLES))
        if random.random() < 0.8:
            reeds.stamp(spot, _REEDS)
