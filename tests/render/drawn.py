"""The live map of a table, as one role is sent it."""

from xml.etree import ElementTree

from msgspec.structs import replace

from webboard.render.scene import scene
from webboard.view.draft import Draft
from webboard.view.draft_context import DraftContext
from webboard.view.view import view_of
from webboard.words.speaker import Speaker


def changed(state, **fields):
    return replace(state, position=replace(state.position, **fields))


def with_unit(state, id, **fields):
    units = state.position.units
    return changed(state, units=units | {id: replace(units[id], **fields)})


class Drawn:
    def __init__(self, state, role, *selected, language="en"):
        self.parts = scene(DraftContext(view_of(state, role), Draft(selected)), Speaker(language))

    def named(self, name):
        """The parts whose key, less its layer, starts so."""
        found = (markup for key, markup in self.parts.items() if key.partition("/")[2].startswith(name))
        return list(map(ElementTree.fromstring, found))

    def one(self, name):
        (part,) = self.named(name)
        return part

    def counters(self, hex):
        drawn = (ElementTree.fromstring(markup) for key, markup in self.parts.items() if key.startswith("counters/"))
        return [counter for counter in drawn if counter.get("data-hex") == hex]

    def counter(self, hex):
        (counter,) = self.counters(hex)
        return counter


def symbols(element):
    return {use.get("href").removeprefix("#") for use in element.iter("use")}


def words(element):
    return [text.text for text in element.iter("text")]


def classes(element):
    return element.get("class").split()
