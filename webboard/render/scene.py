"""The live map as a pure function of a desk: every layer, as keyed parts."""

from collections.abc import Iterable

from webboard.board.hexes import RADIUS, Hex
from webboard.render.aiming import aiming
from webboard.render.counters import counters, piles, token
from webboard.render.furniture import furniture
from webboard.render.ink import Parts, draw, short
from webboard.render.plans import planning
from webboard.render.shading import outline, shading
from webboard.render.terrain import extent
from webboard.render.traces import traces
from webboard.rules.position import Position
from webboard.rules.units import ids
from webboard.view.desk import Desk
from webboard.words.speaker import Speaker

Box = tuple[float, float, float, float]  # left, top, width, height


def scene(desk: Desk, speak: Speaker) -> Parts:
    position, view = desk.position, desk.view
    selected, ready = ([id for id in ids(units) if id in position.units] for units in (desk.selected, view.ready))
    return (
        shading(position.board, desk.seen, position.lit)
        | traces(position, speak)
        | planning(desk, speak)
        | {key: shape.tostring() for key, shape in furniture(position).items()}
        | counters(position, speak, selected, ready)
        | aiming(desk, speak)
    )


def around(position: Position, hexes: Iterable[Hex], margin: float, shape: float | None = None) -> Box:
    """The part of the map that holds these hexes, widened to `shape` (width over height) if that is given."""
    whole = extent(position.board)
    centres = [hex.centre for hex in hexes]
    if not centres:
        return whole
    xs, ys = [x for x, _ in centres], [y for _, y in centres]
    width, height = (max(axis) - min(axis) + 2 * margin * RADIUS for axis in (xs, ys))
    if shape:
        width = min(max(width, height * shape), whole[2], whole[3] * shape)
        height = width / shape
    width, height = min(width, whole[2]), min(height, whole[3])
    left = min(max((min(xs) + max(xs) - width) / 2, whole[0]), whole[0] + whole[2] - width)
    top = min(max((min(ys) + max(ys) - height) / 2, whole[1]), whole[1] + whole[3] - height)
    return left, top, width, height


def thumbnail(desk: Desk, box: Box, name: str, ground: str) -> str:
    """A part of the map with its light and counters. `ground` is the address of its terrain, less the palette."""
    position = desk.position
    picture = draw.svg(viewBox=" ".join(map(short, box)), aria_hidden="true")
    picture.add(draw.image(f"{ground}/dark.svg", box[:2], box[2:]))
    for palette, hexes in (("moon", desk.seen - position.lit), ("lit", position.lit)):
        if hexes:
            clip = picture.add(draw.clipPath(id=f"{name}-{palette}"))
            clip.add(draw.path(outline(hexes)))
            picture.add(draw.image(f"{ground}/{palette}.svg", box[:2], box[2:], clip_path=clip.get_funciri()))
    picture.elements += [*furniture(position).values(), *map(token, piles(position))]
    return str(picture.tostring())
