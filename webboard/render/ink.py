"""The few strokes that every live layer is made of. Colours and widths are in the style sheet."""

import math
from collections.abc import Iterable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

import svgwrite

from webboard.board import Hex
from webboard.board.hexes import Point, to_point
from webboard.model.units import Bypass

Shape = Any  # an svgwrite element; the library has no types
Parts = dict[str, str]  # markup by "layer/key", so that only what has changed is sent

draw = svgwrite.Drawing(debug=False)  # debug=True refuses data-* and aria-*
UNDERFOOT = "reach"  # the layer for what paths and traces run over
_CLEAR = (83, 49)  # between the centres of a callout and a counter that do not touch
_KERB = 0.93  # a mover in bypass keeps just inside its hex


def short(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def markup(shape: Shape) -> str:
    """Less what a page does not need, since a turn's end may send every counter."""
    return _written(shape.get_xml()).replace("<defs />", "")


def holding(shape: Shape, within: str) -> str:
    """The shape round markup that has been written already."""
    return _tag(shape.get_xml(), within)


def _written(element: Element) -> str:
    """ElementTree's own writer is slow over so small a tree."""
    return _tag(element, _escaped(element.text or "") + "".join(map(_written, element)))


def _tag(element: Element, within: str) -> str:
    attributes = "".join([f' {name.removeprefix("xlink:")}="{_escaped(value)}"' for name, value in element.items()])
    return f"<{element.tag}{attributes}>{within}</{element.tag}>" if within else f"<{element.tag}{attributes} />"


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def group(*children: Shape, at: Point | None = None, turn: float = 0, **attributes: Any) -> Shape:
    moves = [f"translate({short(at[0])} {short(at[1])})"] if at else []
    moves += [f"rotate({short(turn)})"] if turn else []
    element = draw.g(**attributes, **({"transform": " ".join(moves)} if moves else {}))
    element.elements.extend(child for child in children if child is not None)
    return element


def symbol(name: str, x: float = 0, y: float = 0, **attributes: object) -> Shape:
    return draw.use(f"#{name}", insert=(short(x), short(y)) if x or y else None, **attributes)


def label(text: str, style: str, x: float = 0, y: float = 0) -> Shape:
    return draw.text(text, insert=(short(x), short(y)), class_=style)


def box(width: float, height: float, style: str, x: float = 0, y: float = 0, radius: float = 4) -> Shape:
    """Centred on x, y."""
    return draw.rect((short(x - width / 2), short(y - height / 2)), (short(width), height), rx=radius, class_=style)


def plate(text: str, style: str, at: Point) -> Shape:
    """A word or a few figures, on a ground of their own."""
    return group(box(6.3 * len(text) + 11, 16, "plate"), label(text, "word", y=4.3), at=at, class_=style)


def through(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{short(x)} {short(y)}" for x, y in points)


def cased(points: Iterable[Point], style: str) -> Shape:
    """A line on a dark casing, which shows on any ground."""
    d = through(points)
    return group(draw.path(d, class_="casing"), draw.path(d, class_="core"), class_=style)


def between(one: Point, other: Point, share: float = 0.5) -> Point:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share


def beside(hex: Hex, across: float, down: float) -> Point:
    return hex.centre[0] + across, hex.centre[1] + down


def bearing(one: Point, other: Point) -> float:
    """In degrees clockwise from east, the way that symbols point."""
    return math.degrees(math.atan2(other[1] - one[1], other[0] - one[0]))


def turn_to(facing: int) -> float:
    """The same for a vehicle's facing."""
    return (facing - 2) * 60


def corner(hex: Hex, which: int) -> Point:
    return between(hex.centre, to_point(hex.vertex(which)), _KERB)


def kerb(hex: Hex, side: int) -> Point:
    return between(hex.centre, between(*hex.side(side)), _KERB)


def station(hex: Hex, bypass: Bypass | None) -> Point:
    """Where a mover is drawn: on its dot, or on the last hexside that it has bypassed."""
    return kerb(hex, bypass.sides[-1]) if bypass else hex.centre


def way(start: tuple[Hex, Bypass | None], end: tuple[Hex, Bypass | None]) -> list[Point]:
    """From one station to the next, round the corners of any bypass."""
    (here, leaving), (there, skirting) = start, end
    points = [station(here, leaving)]
    if leaving:
        points.append(corner(here, leaving.corner))
    if skirting:
        going_on = leaving is not None and here == there and skirting.sides[: len(leaving.sides)] == leaving.sides
        done = len(leaving.sides) if leaving and going_on else 0
        points += [] if leaving else [corner(there, skirting.first_corner)]
        points += [corner(there, skirting.corner_after(side)) for side in skirting.sides[done:-1]]
    return [*points, station(there, skirting)]


def clear_of(taken: Sequence[Point], anchor: Point, offset: Point) -> Point:
    """That offset for a callout, or a mirrored or longer one if it would cover less of what is centred there."""

    def covered(offset: Point) -> float:
        x, y = middle_of_a_callout(anchor, offset)
        return sum(max(0, _CLEAR[0] - abs(x - one[0])) * max(0, _CLEAR[1] - abs(y - one[1])) for one in taken)

    ways = ((1, 1), (1, -1), (-1, 1), (-1, -1), (1, 2), (1, -2), (-1, 2), (-1, -2), (1, 3), (1, -3))
    return min(((offset[0] * across, offset[1] * down) for across, down in ways), key=covered)


def middle_of_a_callout(anchor: Point, offset: Point) -> Point:
    """For one of the usual width."""
    return anchor[0] + offset[0] + math.copysign(55, offset[0]), anchor[1] + offset[1]


def callout(anchor: Point, offset: Point, caption: str, headline: str, style: str) -> Shape:
    """A plate of two lines, tied to a point."""
    width = max(6.1 * len(caption), 7.4 * len(headline)) + 20
    x, y = offset[0] + math.copysign(width / 2, offset[0]), offset[1]
    tie = draw.path(through([(0, 0), (x, y)]), class_="tie")
    words = label(caption, "caption", x, y - 4), label(headline, "headline", x, y + 13)
    return group(
        group(tie, box(width, 42, "plate", x, y, 7), *words, class_="steady"), at=anchor, class_=f"callout {style}"
    )
