"""Where could it end up? Six lines of chevrons from a rose, and the odds on each stopping hex."""

from collections.abc import Sequence
from fractions import Fraction

from webboard.board import Hex
from webboard.board.hexes import Point
from webboard.model import Position, Unit
from webboard.render.geometry import beside, whole_way
from webboard.render.ink import Parts, Shape, box, group, label, markup, symbol
from webboard.render.traces import CLEAR_OF_THE_ROSE, chevrons
from webboard.view.strays import StrayLine, stray_lines
from webboard.words.speaker import Speaker

_ASIDE = 56  # from the dot to a plate beside the rose, where no line runs
_OVER_A_COUNTER = 42
_PAST_THE_HEAD = {1: 0, 2: -10, 3: 10, 4: 0, 5: 10, 6: -10}  # by direction: a slanting arrow would run under its plate


def stray_overlay(position: Position, units: Sequence[Unit], speak: Speaker) -> Parts:
    found = stray_lines(position, units)
    origin, style = found.origin, "could excused" if found.excuse else "could"
    parts = {"traces/could-rose": markup(group(symbol("rose"), at=origin.centre, class_=style))}
    for line in found.lines:
        if line.stop != origin:
            parts[f"traces/could-{line.direction}"] = markup(group(_run(line), class_=style))
    for hex, odds in found.ends.items():
        first = next(line for line in found.lines if line.stop == hex)
        parts[f"callouts/could-{first.direction}"] = markup(_stop(position, hex, odds, first, origin))
    caption = speak("strays.no-roll") if found.excuse else speak("strays.on-map", odds=found.chance)
    parts["callouts/could-all"] = markup(_plate(caption, origin.centre, "could all", shift=-1))
    return parts


def _run(line: StrayLine) -> Shape:
    stops = {(footing.hex, footing.bypass): footing for footing in line.footings}
    return chevrons(list(dict.fromkeys(whole_way(list(stops.values())))), CLEAR_OF_THE_ROSE)


def _stop(position: Position, hex: Hex, odds: Fraction, line: StrayLine, origin: Hex) -> Shape:
    """On the dot, unless it would hide a counter: then on the side away from the line."""
    text = f"{hex} · {odds}"
    if hex == origin:
        return _plate(text, hex.centre, "could", shift=1)
    down = _PAST_THE_HEAD[line.direction]
    if position.units_in(hex):
        down = _OVER_A_COUNTER if line.direction == 4 else -_OVER_A_COUNTER
    return _plate(text, beside(hex, 0, down), "could")


def _plate(text: str, at: Point, style: str, shift: int = 0) -> Shape:
    width = 7.2 * len(text) + 14
    place = at[0] + shift * (_ASIDE + width / 2), at[1]
    return group(box(width, 24, "plate", radius=6), label(text, "word", y=5.6), at=place, class_=style)
