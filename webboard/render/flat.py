"""The live map's markup as plain SVG 1.1, which any program can draw: no style sheet, variable or shared symbol."""

import math
import re
from functools import cache
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from cssselect2 import ElementWrapper

from webboard.folders import TEMPLATES
from webboard.render.styles import Declarations, declared, filled, root_variables

_PAINT = re.compile(r"(fill|stroke|marker|font|stop)(-.+)?|opacity|text-anchor|letter-spacing|paint-order")
_FOR_THE_PAGE = re.compile(r"class|style|role|href|(data|aria)-.+")
_FONT = re.compile(r"(\d+) ([\d.]+px) (.+)")
_TRANSLUCENT = re.compile(r"(#[0-9a-f]{6})([0-9a-f]{2})")
_REFERENCE = re.compile(r"url\(#([\w-]+)\)")


def flattened(live: Element) -> str:
    """With the markers, patterns and gradients that it refers to."""
    variables = root_variables()
    whole = Element("g")
    definitions = SubElement(whole, "defs")
    whole.extend(_flat(ElementWrapper.from_xml_root(live), variables))
    while wanted := _references(whole) - {definition.get("id") for definition in definitions}:
        for id in sorted(wanted):
            definitions.extend(_flat(_symbol(id), variables, id))
    return tostring(whole, encoding="unicode")


def _references(whole: Element) -> set[str]:
    values = (value for element in whole.iter() for value in element.attrib.values())
    return {found[1] for value in values if (found := _REFERENCE.fullmatch(value))}


def _symbol(id: str) -> ElementWrapper:
    """On its own, since no selector reaches into one."""
    return ElementWrapper.from_xml_root(_symbols()[id])


@cache
def _symbols() -> dict[str, Element]:
    text = (TEMPLATES / "symbols.svg").read_text(encoding="utf-8")
    sheet = fromstring(re.sub(r' xmlns="[^"]*"', "", text, count=1))
    return {id: element for element in sheet.iter() if (id := element.get("id"))}


def _flat(place: ElementWrapper, inherited: Declarations, id: str = "") -> list[Element]:
    """The one element, or none if it does not show."""
    element, style = place.etree_element, declared(place)
    if style.get("display") == "none":
        return []
    own = {name: filled(value, inherited) for name, value in style.items() if name.startswith("--")}
    variables = inherited | own
    style = {name: filled(value, variables) for name, value in style.items()}
    kept = ((name, value) for name, value in element.items() if not _FOR_THE_PAGE.fullmatch(name))
    attributes = {name: filled(value, variables) for name, value in kept}
    attributes |= {"id": id} | _paint(style)
    moves = [*_moves(style), attributes.get("transform", "")]
    children = place.iter_children()
    if element.tag == "use":
        x, y = attributes.pop("x", "0"), attributes.pop("y", "0")
        moves += [f"translate({x} {y})"] if (x, y) != ("0", "0") else []
        children = [_symbol(element.attrib["href"].removeprefix("#"))]
    attributes["transform"] = " ".join(filter(None, moves))
    flat = Element("g" if element.tag in ("use", "svg") else element.tag, _opaque(attributes))
    flat.text = element.text if element.tag == "text" else None
    for child in children:
        flat.extend(_flat(child, variables))
    return [flat]


def _paint(style: Declarations) -> Declarations:
    paint = {name: value.replace('"', "'") for name, value in style.items() if _PAINT.fullmatch(name)}
    if font := _FONT.fullmatch(paint.pop("font", "")):
        paint |= {"font-weight": font[1], "font-size": font[2], "font-family": font[3]}
    return {name: value.replace("'", "") if value.startswith("url") else value for name, value in paint.items()}


def _moves(style: Declarations) -> list[str]:
    """The CSS properties, which apply before a `transform`. A scale may be a product."""
    moves = [f"translate({style['translate'].replace('px', '')})"] if "translate" in style else []
    scale = math.prod(map(float, re.findall(r"[\d.]+", style.get("scale", ""))))
    return moves if scale == 1 else [*moves, f"scale({scale:g})"]


def _opaque(attributes: Declarations) -> Declarations:
    """With the alpha of a colour as an attribute of its own, and without what is empty."""
    for name in ("fill", "stroke"):
        if colour := _TRANSLUCENT.fullmatch(attributes.get(name, "")):
            attributes |= {name: colour[1], f"{name}-opacity": f"{int(colour[2], 16) / 255:.2f}"}
    return {name: value for name, value in attributes.items() if value}
