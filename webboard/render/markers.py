"""What lies on the map besides units, and the marks of a shot or a choice."""

import math

from webboard.board.board import Board
from webboard.board.hexes import Hex, Point
from webboard.board.los import End
from webboard.board.terrain import Terrain
from webboard.render.ink import Parts, Shape, between, callout, cased, corner, draw, group, label, station, symbol
from webboard.render.shading import outline
from webboard.rules.night.sight import Seen, Sight
from webboard.rules.position import Position
from webboard.rules.units import Unit
from webboard.view.desk import Desk
from webboard.view.view import Asked
from webboard.words.say import say
from webboard.words.speaker import Speaker


def furniture(position: Position) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    for hex in position.setting.victory.reach if position.setting.victory else ():
        ring = draw.path(outline({hex}), fill="#ffe45e18", stroke="#ffe45e", stroke_width=2.5)
        shapes[f"ground/objective-{hex}"] = group(ring, group(symbol("flag"), at=_beside(hex, -26, 22)))
    for index, wreck in enumerate(position.wrecks):
        fire = symbol("blaze") if wreck.burning else None
        shapes[f"ground/wreck-{index}"] = group(symbol("wreck"), fire, at=station(wreck.hex, wreck.bypass))
    for hex in position.starshells:
        shapes[f"ground/starshell-{hex}"] = group(
            symbol("pool"), symbol("starshell"), at=hex.centre, class_="starshell"
        )
    for location in sorted(position.gunflashes):
        flare = group(symbol("gunflash"), class_="flares")
        shapes[f"flashes/{location}"] = group(
            flare, at=_beside(location.hex, -30, -27), class_="gunflash", data_hex=str(location)
        )
    for residual in position.residual:
        value = label(str(residual.fp), "value", y=5.6)
        at = _beside(residual.at.hex, 39, -14)
        shapes[f"flashes/residual-{residual.at}"] = group(symbol("residual"), value, at=at, class_="residual")
    return shapes


def aiming(desk: Desk, speak: Speaker) -> Parts:
    position, view = desk.position, desk.view
    if view.hexes:
        return {"handles/choice": group(*(_choice(hex, speak) for hex in view.hexes)).tostring()}
    if view.asked is not Asked.FIRE or not position.movers:
        return {}
    mover = position.movers[0]
    at = station(mover.hex, mover.bypass)
    shapes = [group(group(symbol("target"), class_="steady"), at=at)]
    parts = {}
    if desk.aimed:
        firer, sight = desk.selected[0], desk.aimed.sight
        parts["plan/thread"] = thread(position.board, firer, sight).tostring()
        side = 1 if firer.hex.centre[0] <= at[0] else -1
        clear = speak("map.flash-only" if sight.seen is Seen.FLASH else "map.los-clear")
        distance = speak("map.range", range=firer.hex.range_to(mover.hex))
        rise = -62 if (firer.hex.centre[1] >= at[1]) else 62
        shapes.append(callout(between(firer.hex.centre, at), (-side * 26, rise), distance, clear, "firing"))
        shapes.append(_progress(position, mover, (at[0] + side * 36, at[1]), (side * 14, -22), speak))
    return parts | {"callouts/shot": group(*shapes).tostring()}


def thread(board: Board, viewer: Unit, sight: Sight) -> Shape:
    """The LOS, with a cross where it is blocked."""
    origin, target = _point(viewer.ends[0]), _point(sight.end)
    block = sight.line.block
    if block is None:
        return cased([origin, target], "thread" if sight.seen is not Seen.NONE else "thread unseen")
    culprits = [block.hex.centre]
    if block.cause in (Terrain.WALL, Terrain.HEDGE):
        culprits = [between(*hex.side(side)) for hex, side in board.barrier_sides if hex == block.hex] or culprits
    stop, _ = min(((_nearest(origin, target, point), point) for point in culprits), key=lambda pair: math.dist(*pair))
    return group(
        cased([stop, target], "thread unseen"), cased([origin, stop], "thread"), group(symbol("blocked"), at=stop)
    )


def _progress(position: Position, mover: Unit, at: Point, offset: Point, speak: Speaker) -> Shape:
    straying = position.move.straying if position.move else None
    if straying:
        caption = speak("map.straying", hex=mover.hex, way=say(f"direction.{straying}"))
    else:
        caption = speak("map.in-bypass" if mover.bypass else "map.in", hex=mover.hex)
    spent = speak("map.spent-mp" if mover.is_vehicle else "map.spent-mf", spent=mover.progress.spent)
    return callout(at, offset, caption, spent, "straying" if straying else "moving")


def _choice(hex: Hex, speak: Speaker) -> Shape:
    name = speak("button.choose", hex=hex)
    return draw.path(outline({hex}), class_="choice", data_order=f"choose {hex}", role="button", aria_label=name)


def _beside(hex: Hex, across: float, down: float) -> Point:
    return hex.centre[0] + across, hex.centre[1] + down


def _point(end: End) -> Point:
    return corner(end.hex, end.corner) if end.corner else end.hex.centre


def _nearest(origin: Point, target: Point, point: Point) -> Point:
    """The point of the line that is closest, short of either end."""
    along = sum((point[axis] - origin[axis]) * (target[axis] - origin[axis]) for axis in (0, 1))
    return between(origin, target, min(0.9, max(0.1, along / (math.dist(origin, target) ** 2 or 1))))
