"""What lies on the map besides units."""

from webboard.board.hexes import Hex, Point
from webboard.render.ink import Shape, draw, group, label, station, symbol
from webboard.render.shading import outline
from webboard.rules.position import Position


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


def _beside(hex: Hex, across: float, down: float) -> Point:
    return hex.centre[0] + across, hex.centre[1] + down
