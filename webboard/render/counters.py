"""Counters: upright and never dimmed, with chips and tabs hanging below. Each is its own <svg>, to slide."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from webboard.board.hexes import Point
from webboard.render.ink import Parts, Shape, box, draw, group, label, short, station, symbol, turn_to
from webboard.rules.counters import Counter, Drive, Gun, Kind
from webboard.rules.marks import Mark
from webboard.rules.position import Position
from webboard.rules.units import Unit, ids
from webboard.words.speaker import Speaker

_GLYPHS = {
    Mark.BROKEN: "broken",
    Mark.DM: "dm",
    Mark.WOUNDED: "broken",
    Mark.PINNED: "pin",
    Mark.TI: "ti",
    Mark.CX: "cx",
    Mark.CC: "broken",
    Mark.PREP_FIRE: "shot",
    Mark.BOUNDING_FIRE: "shot",
    Mark.FIRST_FIRE: "one",
    Mark.FINAL_FIRE: "two",
    Mark.CE: "ce",
    Mark.MOTION: "cx",
    Mark.BOGGED: "pin",
    Mark.MIRED: "pin",
    Mark.IMMOBILISED: "broken",
    Mark.STUNNED: "dm",
    Mark.SHAKEN: "dm",
    Mark.RECALLED: "dm",
    Mark.NO_MOVE: "ti",
    Mark.HIDDEN: "veil",
}
_APART = frozenset({Mark.BROKEN, Mark.PINNED, Mark.CONCEALED, Mark.HIDDEN})  # these split a pile
_ROW = 104  # the widest row of chips or tabs
_FAN = 19  # how far apart the piles in one hex lie


class Pile(NamedTuple):
    """Units drawn as one counter, with the rest as chips."""

    units: tuple[Unit, ...]
    at: Point
    pale: bool
    crowded: bool


def counters(position: Position, speak: Speaker, selected: Iterable[str], ready: Iterable[str]) -> Parts:
    """Which are selected, and which can act, goes apart: it changes far more often than the counters do."""
    drawn = {f"counters/{pile.units[0].id}": pile for pile in piles(position)}
    key_of = {unit.id: key for key, pile in drawn.items() for unit in pile.units}
    frames = {"selected": sorted({key_of[id] for id in selected}), "ready": sorted({key_of[id] for id in ready})}
    return {key: _pile(pile, speak.language) for key, pile in drawn.items()} | {"frames/all": json.dumps(frames)}


def piles(position: Position) -> list[Pile]:
    moving = ids(position.movers)
    by_place: defaultdict[Point, dict[object, list[Unit]]] = defaultdict(dict)
    for unit in position.units.values():
        alone = unit.is_vehicle or unit.counter.kind is Kind.UNKNOWN
        key = unit.id if alone else (unit.side, unit.id in moving, unit.marks & _APART, unit.progress.done)
        by_place[station(unit.hex, unit.bypass)].setdefault(key, []).append(unit)
    found, pale = [], {side.id: is_pale(position, side.id) for side in position.setting.sides}
    for (x, y), stacks in by_place.items():
        others = len(stacks) - 1
        for index, units in enumerate(stacks.values()):
            shift = (2 * index - others) * _FAN / others**0.6 if others else 0
            if len(units) > 1:
                units.sort(key=lambda unit: (unit.is_leader, -unit.counter.fp))
            found.append(Pile(tuple(units), (x + shift, y + shift * 0.55), pale[units[0].side], crowded=others > 0))
    return found


def is_pale(position: Position, side: str) -> bool:
    """One side is pale with round corners, the other dark with cut ones: the Germans, if only one side is."""
    first, second = position.setting.sides
    dark = first if first.nation == "german" != second.nation else second
    return side != dark.id


def icon(position: Position, unit: Unit, gun: Gun | None = None) -> str:
    """A counter's face for the panel: the unit's own, or one of its MGs."""
    pale = is_pale(position, unit.side)
    shapes = [symbol("mg"), label(f"{gun.fp}-{gun.range}", "values", y=19.5)] if gun else _face(unit)
    picture = draw.svg(viewBox="-30 -30 60 62", class_=f"icon {_tone(pale)}", aria_hidden="true")
    picture.elements += [symbol(f"blank-{_tone(pale)}"), *shapes]
    return str(picture.tostring())


def token(pile: Pile) -> Shape:
    """A pile's face alone, in place on the map."""
    return group(symbol(f"blank-{_tone(pile.pale)}"), *_face(pile.units[0]), at=pile.at, class_=_tone(pile.pale))


@lru_cache(maxsize=4096)
def _pile(pile: Pile, language: str) -> str:
    speak, top, tone = Speaker(language), pile.units[0], _tone(pile.pale)
    marks = [mark for mark in _GLYPHS if any(mark in unit.marks for unit in pile.units)]
    chips = [unit.counter.type for unit in pile.units[1:]]
    chips += [weapon.gun.type + "✕" * weapon.malfunctioned for unit in pile.units for weapon in unit.weapons]
    tabs = [(mark, speak(f"mark.{mark}")) for mark in marks]
    states = {"crowded": pile.crowded, "hidden": top.has(Mark.HIDDEN)}
    picture = draw.svg(
        class_=" ".join(["counter", tone, *(name for name, holds in states.items() if holds)]),
        style=f"translate:{short(pile.at[0])}px {short(pile.at[1])}px",
        data_units=",".join(ids(pile.units)),
        data_hex=str(top.hex),
        role="button",
        tabindex=0,
        aria_label=", ".join([top.counter.type, *chips, str(top.hex), *(word for _, word in tabs)]),
    )
    frame = symbol(f"selected-{tone}", class_="frame")
    wedge = group(symbol("facing"), turn=turn_to(top.facing)) if top.facing else None
    veil = symbol("veil", 25, -25) if top.has(Mark.CONCEALED) and top.counter.kind is not Kind.UNKNOWN else None
    face = symbol(f"blank-{tone}"), *_face(top), veil
    picture.add(group(frame, wedge, *face, *_hanging(chips, tabs), class_="steady"))
    # Inside a page neither is needed, and a turn's end may send every counter.
    return str(picture.tostring()).replace("xlink:", "").replace("<defs />", "")


def _face(unit: Unit) -> list[Shape]:
    counter = unit.counter
    if counter.kind is Kind.UNKNOWN:
        return [symbol("concealed")]
    if unit.has(Mark.BROKEN):
        return [symbol("broken"), label(str(unit.morale), "values", y=19.5)]
    if counter.chassis:
        figure = group(
            symbol(_body(counter), transform="scale(.78)"), at=(0, -9), turn=turn_to(unit.facing or 2), class_="figure"
        )
        return [figure, label(counter.type, "values name", y=22)]
    underline = draw.path("M12.5 22.3h9", class_="underline") if counter.underlined else None
    shapes = [symbol(counter.kind, class_="figure"), label(counter.type, "values", y=19.5), underline]
    return [shape for shape in shapes if shape is not None]


def _body(counter: Counter) -> str:
    assert counter.chassis is not None
    return "tank" if counter.chassis.drive is Drive.TRACKED else counter.chassis.drive


class _Tag(NamedTuple):
    """A chip or a tab."""

    style: str
    width: float
    shapes: tuple[Shape, ...]


def _hanging(chips: list[str], tabs: list[tuple[Mark, str]]) -> list[Shape]:
    """Chips and then tabs, in centred rows under the counter."""
    rows: list[list[_Tag]] = []
    for tag in (*map(_chip, chips), *(_tab(mark, word) for mark, word in tabs)):
        if not rows or sum(other.width for other in rows[-1]) + tag.width > _ROW:
            rows.append([])
        rows[-1].append(tag)
    shapes = []
    for line, row in enumerate(rows):
        x = -sum(tag.width for tag in row) / 2
        for tag in row:
            at = x + tag.width / 2, 35 + 17 * line
            shapes.append(group(box(tag.width, 17, "plate"), *tag.shapes, at=at, class_=tag.style))
            x += tag.width
    return shapes


def _chip(text: str) -> _Tag:
    return _Tag("chip", 7.2 * len(text) + 11, (label(text, "word", y=4.6),))


def _tab(mark: Mark, word: str) -> _Tag:
    width = 5.6 * len(word) + 28
    glyph = symbol(f"glyph-{_GLYPHS[mark]}", transform=f"translate({short(9.5 - width / 2)})")
    return _Tag(f"tab {mark}", width, (glyph, label(word, "word", 6, 4.2)))


def _tone(pale: bool) -> str:
    return "pale" if pale else "dark"
