"""Counters: upright and never dimmed, with chips and tabs hanging below. Each is its own <svg>, to slide."""

import json
from collections.abc import Iterable
from collections.abc import Set as AbstractSet
from functools import lru_cache

from webboard.render.faces import cloak_face, face, gun_face, tone
from webboard.render.ink import Parts, Shape, draw, group, markup, short, symbol, turn_to
from webboard.render.piles import Pile, is_pale, piles
from webboard.render.tags import BADGES, FOOTINGS, TABS, adornments, chips
from webboard.rules.counters import Gun
from webboard.rules.marks import Mark
from webboard.rules.position import Position
from webboard.rules.units import Unit, ids
from webboard.words.speaker import Speaker

_SPOKEN = (Mark.CLOAKED, *TABS, *FOOTINGS, *BADGES)


def counters(position: Position, speak: Speaker, selected: Iterable[str], ready: Iterable[str]) -> Parts:
    """Which are selected, and which can act, goes apart: it changes far more often than the counters do."""
    drawn = {f"counters/{pile.units[0].id}": pile for pile in piles(position)}
    key_of = {unit.id: key for key, pile in drawn.items() for unit in (*pile.units, *pile.riders)}
    frames = {"selected": sorted({key_of[id] for id in selected}), "ready": sorted({key_of[id] for id in ready})}
    return {key: _counter(pile, speak.language) for key, pile in drawn.items()} | {"frames/all": json.dumps(frames)}


def icon(position: Position, unit: Unit, language: str, gun: Gun | None = None) -> str:
    """A counter's face for the panel: the unit's own, or that of one of its weapons."""
    return _icon(tone(is_pale(position, unit.side)), unit, gun, language)


@lru_cache(maxsize=1024)
def _icon(shade: str, unit: Unit, gun: Gun | None, language: str) -> str:
    picture = draw.svg(viewBox="-30 -30 60 62", class_=f"icon {shade}", aria_hidden="true")
    picture.elements += [symbol(f"blank-{shade}"), *(gun_face(gun) if gun else face(unit, language))]
    return markup(picture)


def token(pile: Pile, language: str) -> str:
    """A pile's face alone, in place on the map."""
    return markup(group(*_front(pile, language), at=pile.at, class_=tone(pile.pale)))


@lru_cache(maxsize=4096)
def _counter(pile: Pile, language: str) -> str:
    speak, top, shade = Speaker(language), pile.units[0], tone(pile.pale)
    marks = {mark for unit in pile.units for mark in unit.marks}
    states = {"crowded": pile.column, "hidden": Mark.HIDDEN in marks, "berserk": Mark.BERSERK in marks}
    picture = draw.svg(
        class_=" ".join(["counter", shade, *(name for name, holds in states.items() if holds)]),
        style=f"translate:{short(pile.at[0])}px {short(pile.at[1])}px",
        data_units=",".join(ids(pile.units)),
        data_hex=str(top.hex),
        role="img",
        aria_label=_spoken(pile, marks, speak),
    )
    frame = symbol(f"selected-{shade}", class_="frame")
    picture.add(
        group(frame, *_pointers(top), *_front(pile, language), *adornments(pile, marks, speak), class_="steady")
    )
    return markup(picture)


def _front(pile: Pile, language: str) -> list[Shape]:
    top = pile.units[0]
    front = cloak_face(top.cloak, top.is_dummy) if top.cloak else face(top, language)
    return [symbol(f"blank-{tone(pile.pale)}"), *front]


def _pointers(unit: Unit) -> list[Shape]:
    """A wedge for the hull, and a barrel for a turret that has turned away from it."""
    if not unit.facing:
        return []
    wedge = group(symbol("facing"), turn=turn_to(unit.facing))
    return [wedge, group(symbol("barrel"), turn=turn_to(unit.turret_facing))] if unit.turret % 6 else [wedge]


def _spoken(pile: Pile, marks: AbstractSet[Mark], speak: Speaker) -> str:
    top = pile.units[0]
    name = [top.cloak] if top.cloak else []
    name += [speak("map.dummy")] if top.is_dummy else [] if top.cloak else [speak.type(top.counter.type)]
    words = (speak(f"mark.{mark}") for mark in _SPOKEN if mark in marks)
    return ", ".join([*name, *(text for text, _ in chips(pile, speak)), str(top.at), *words])
