"""Works out the page's style sheets for an SVG element, for pictures that must show without them.

It knows the CSS that the map uses: names, classes, attributes, :is, :not, and the combinators space, > and +.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from webboard.folders import STATIC

Declarations = dict[str, str]

_SHEETS = ("base", "map", "counters", "teaching", "strays")  # in the page's order
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_AT_RULE = re.compile(r"@[^{]*\{(?:[^{}]|\{[^{}]*\})*\}")
_RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")
_TOKEN = re.compile(r"\s*[>+]\s*|\s+|\[[^\]]*\]|:+[\w-]+(?:\((?:[^()]|\([^()]*\))*\))?|[.#]?[\w-]+|.")
_VARIABLE = re.compile(r"var\((--[\w-]+)(?:,\s*([^()]*))?\)")


class Place(NamedTuple):
    """An element, and those that a selector can reach from it."""

    element: Element
    parent: "Place | None" = None
    before: "Place | None" = None


class _Rule(NamedTuple):
    weight: int
    tokens: tuple[str, ...]
    declarations: Declarations


def declared(place: Place) -> Declarations:
    """By the sheets and then by its own `style`, with variables still to be filled in."""
    element = place.element
    found: Declarations = {}
    for rule in _candidates(element.tag, element.get("class", "")):
        if _matches(rule.tokens, place):
            found |= rule.declarations
    return found | _declarations(element.get("style", ""))


def root_variables() -> Declarations:
    return {name: value for rule in _rules() if rule.tokens == (":root",) for name, value in rule.declarations.items()}


def filled(value: str, variables: Declarations) -> str:
    """Empty where a variable has no value."""
    count = 1
    while count:
        value, count = _VARIABLE.subn(lambda found: variables.get(found[1]) or found[2] or "", value)
    return value


@cache
def _rules() -> list[_Rule]:
    """The weakest first."""
    text = "".join((STATIC / "css" / f"{name}.css").read_text(encoding="utf-8") for name in _SHEETS)
    blocks = _RULE.findall(_AT_RULE.sub("", _COMMENT.sub("", text)))
    rules = (_Rule(_weight(one), one, _declarations(body)) for selectors, body in blocks for one in _listed(selectors))
    return sorted(rules, key=lambda rule: rule.weight)


@cache
def _candidates(tag: str, classes: str) -> list[_Rule]:
    """Less those whose last word is a class or a name that it lacks."""
    own = {tag, *(f".{name}" for name in classes.split())}
    return [rule for rule in _rules() if rule.tokens[-1] in own or rule.tokens[-1][0] in "[:"]


def _declarations(body: str) -> Declarations:
    pairs = (each.partition(":") for each in body.split(";"))
    return {name.strip(): value.strip() for name, colon, value in pairs if colon}


@cache
def _listed(selectors: str) -> list[tuple[str, ...]]:
    """Each selector as its tokens, where a space is an empty one."""
    found: list[list[str]] = [[]]
    for token in map(str.strip, _TOKEN.findall(selectors.strip())):
        if token == ",":
            found.append([])
        elif token or found[-1]:
            found[-1].append(token)
    return list(map(tuple, found))


def _within(token: str) -> list[tuple[str, ...]]:
    return _listed(token[token.index("(") + 1 : -1])


def _weight(tokens: tuple[str, ...]) -> int:
    """Specificity, with a hundred to each step."""

    def of(token: str) -> int:
        if token.startswith((":is(", ":not(")):
            return max(map(_weight, _within(token)))
        return {"#": 10_000, ".": 100, "[": 100, ":": 100}.get(token[:1], token[:1].isalpha())

    return sum(map(of, tokens))


def _matches(tokens: tuple[str, ...], place: Place) -> bool:
    """From the right."""
    if not tokens:
        return True
    rest, last = tokens[:-1], tokens[-1]
    if last in ("", ">", "+"):
        others = _ancestors(place) if not last else [place.parent if last == ">" else place.before]
        return any(other is not None and _matches(rest, other) for other in others)
    return _holds(last, place) and _matches(rest, place)


def _ancestors(place: Place) -> Iterator[Place]:
    while place.parent:
        place = place.parent
        yield place


def _holds(token: str, place: Place) -> bool:
    """Nothing is hovered over or has the focus."""
    element = place.element
    if token.startswith((":is(", ":not(")):
        return any(_matches(inner, place) for inner in _within(token)) == token.startswith(":is(")
    if token.startswith("."):
        return token[1:] in element.get("class", "").split()
    if token.startswith("["):
        name, equals, value = token[1:-1].partition("=")
        return element.get(name) == value.strip('"') if equals else name in element.attrib
    return token == element.tag
