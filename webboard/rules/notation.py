"""Reads one line of the order notation."""

import re
from difflib import get_close_matches

from webboard.board.hexes import Hex, parse_corner
from webboard.rules import orders
from webboard.rules.orders import Direction, Leg, Order
from webboard.rules.reasons import Unreadable

MAX_LENGTH = 1000
_WORDS = {str(word): word for word in (orders.PASS, orders.NEXT, orders.HALT, orders.END, orders.UNDO)}
_HANDLES = {str(leg): leg for leg in (orders.START, orders.REVERSE, orders.STOP, orders.CE, orders.BU)}
_NOT_PLAYED = ("starshell", "rally", "rout", "advance")
_FORMS = {
    "move": "move UNITS [double-time] [assault] STEP...",
    "fire": "fire UNITS HEX [with WEAPON]",
    "choose": "choose HEX",
    "dice": "dice 6 3 ...",
    "wait": "wait HEX",
    "look": "look UNIT HEX",
    "los": "los HEX HEX",
    "terrain": "terrain HEX",
} | {word: word for word in _WORDS}


def read_line(line: str) -> Order | Direction | None:
    """None for a blank line or a comment."""
    line = line.partition("#")[0]
    if len(line) > MAX_LENGTH:
        raise Unreadable("unreadable.long", limit=MAX_LENGTH)
    line = "".join(char if char.isprintable() else " " for char in line)
    words = re.sub(r"\s*([,/:])\s*", r"\1", line).split()
    if not words:
        return None
    verb = words[0].lower()
    match verb, words[1:]:
        case "move", [units, *rest] if rest:
            return _move(_units(units), rest)
        case "fire", [units, hex]:
            return orders.Fire(_units(units), read_hex(hex))
        case "fire", [units, hex, word, *weapon] if word.lower() == "with" and weapon:
            return orders.Fire(_units(units), read_hex(hex), " ".join(weapon).lower())
        case "choose", [hex]:
            return orders.Choose(read_hex(hex))
        case "dice", [*faces] if faces:
            return orders.QueueDice(tuple(map(_face, _split(faces))))
        case "wait", [hex]:
            return orders.Wait(read_hex(hex))
        case "look", [unit, hex]:
            return orders.AskSight(unit, read_hex(hex))
        case "los", [*hexes] if len(_split(hexes)) == 2:
            return orders.AskLos(*map(read_hex, _split(hexes)))
        case "terrain", [hex]:
            return orders.AskTerrain(read_hex(hex))
        case _, [] if verb in _WORDS:
            return _WORDS[verb]
    if verb in _FORMS:
        raise Unreadable("unreadable.form", form=_FORMS[verb])
    if verb in _NOT_PLAYED:
        raise Unreadable("unreadable.not-played", word=verb)
    for guess in get_close_matches(verb, _FORMS, n=1):
        raise Unreadable("unreadable.verb-near", word=verb[:30], guess=guess)
    raise Unreadable("unreadable.verb", word=verb[:30])


def read_order(text: str) -> Order:
    """One order from a player, who may not set dice or speak for the other side."""
    if len(text.strip().splitlines()) > 1:
        raise Unreadable("unreadable.many")
    order = read_line(text)
    if order is None:
        raise Unreadable("unreadable.empty")
    if not isinstance(order, Order):
        raise Unreadable("unreadable.file-only", word=text.split()[0].lower())
    return order


def _move(units: tuple[str, ...], words: list[str]) -> orders.Move:
    double_time: tuple[str, ...] = ()
    assault = False
    while words:
        word, _, who = words[0].partition(":")
        if word.lower() == "double-time":
            double_time = _units(who) if who else units
        elif words[0].lower() == "assault":
            assault = True
        else:
            break
        words = words[1:]
    path = tuple(map(read_leg, _split(words)))
    if not path:
        raise Unreadable("unreadable.form", form=_FORMS["move"])
    return orders.Move(units, path, double_time, assault)


def read_leg(word: str) -> Leg:
    head, colon, tail = word.lower().partition(":")
    try:
        if head == "turn":
            return orders.Turn(parse_corner(tail))
        if tail == "slow":
            return orders.Enter(Hex.parse(head), slow=True)
        if not colon:
            if head in _HANDLES:
                return _HANDLES[head]
            hex, *beside = map(Hex.parse, head.split("/"))
            return orders.Skirt(hex, tuple(beside)) if beside else orders.Enter(hex)
    except ValueError:
        pass
    raise Unreadable("unreadable.step", word=word[:30])


def _split(words: list[str]) -> list[str]:
    return " ".join(words).replace(",", " ").split()


def _units(word: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(_split([word])))
    if not names:
        raise Unreadable("unreadable.units")
    return names


def read_hex(word: str) -> Hex:
    try:
        return Hex.parse(word)
    except ValueError:
        raise Unreadable("unreadable.hex", word=word[:30]) from None


def _face(word: str) -> int:
    if word not in ("1", "2", "3", "4", "5", "6"):
        raise Unreadable("unreadable.die", word=word[:30])
    return int(word)
