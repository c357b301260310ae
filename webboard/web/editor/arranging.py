"""Which boards make the map, and how they lie. Whatever is on a board stays on it when the others change."""

import re
from collections.abc import Iterator
from itertools import count, pairwise
from typing import Literal, NamedTuple

from webboard.board.atlas import MAX_BOARDS
from webboard.board.board import Board
from webboard.board.maps import shipped_boards
from webboard.board.reader import TERRAIN_KEYS
from webboard.board.terrain import BUILDINGS, CHAINS, HEXSIDES
from webboard.games.recent import Recent
from webboard.web.editor.draft import Keys, hexes_in, listed, own_table, put, table, tables, words
from webboard.web.editor.study import map_of
from webboard.web.site import site

How = Literal["use", "own", "east", "south", "turn", "drop-row", "drop-column", "dropped"]

_OVERLAY = (*(key for key in TERRAIN_KEYS if key != "outlines"), "open", "open-hexsides")
_GROUPED = {*map(str, BUILDINGS | CHAINS | HEXSIDES), "open-hexsides"}
_HEX_KEYS = {"hexes", "from", "to", "around", "at", "bypass", "reach", "control", "wrecks", "burning-wrecks"}
_HEX_KEYS |= {"starshells", "gunflashes", "flashless", "controls", "sniper", "engines"}
_NAMED = re.compile(r"(?<![\w^+])(\w*?)(([A-Z])\3{0,3}[0-9]{1,2})(?!\w)", re.IGNORECASE)
_sheets = Recent["Sheet"](200)


class Sheet(NamedTuple):
    """A board that may be used."""

    name: str
    id: str
    size: str  # its last hex; empty if it cannot be read


class Place(NamedTuple):
    board: str
    id: str
    turned: bool


def sheets() -> list[Sheet]:
    """The saved ones first."""
    return list(map(_sheet, dict.fromkeys([*site().saved.names("boards"), *shipped_boards()])))


def _sheet(name: str) -> Sheet:
    def read() -> Sheet:
        board = map_of({"boards": [name]}).bare
        return Sheet(name, board.id, str(board.last)) if board else Sheet(name, "", "")

    return _sheets.get((name, site().saved.source, site().saved.stamp([name])), read)


def layout(keys: Keys) -> list[list[Place]]:
    """Rows from north to south, with the id that each board goes by."""
    numbers = count(1)

    def place(raw: object) -> Place:
        entry, number = raw if isinstance(raw, dict) else {"board": raw}, next(numbers)
        name = str(entry.get("board", "")).strip().lower().removesuffix(".toml")
        turned = str(entry.get("turned")).lower() in ("true", "yes", "1")
        return Place(name, str(entry.get("id") or _sheet(name).id or number).lower(), turned)

    rows = listed(keys.get("boards"))[:MAX_BOARDS]
    return [list(map(place, listed(row)[:MAX_BOARDS])) for row in rows if row != []]


def arrange(draft: Keys, how: How, row: int, column: int, name: str) -> None:
    keys = own_table(draft, "map")
    before = layout(keys)
    if how == "dropped":
        if not _has_room(draft, before, name):
            return
        how = "south"
    rows = [list(places) for places in before]
    heirs = {place.id: place.id for places in rows for place in places}
    if how == "own" or not rows:
        rows = [] if how == "own" else [[_added([], name)]]
        draft["map"] = keys = {key: value for key, value in keys.items() if key == "read-as"}
    elif how == "east":
        for places in rows:
            places.append(_added(rows, name))
    elif how == "south":
        rows.append([])
        for _ in rows[0]:
            rows[-1].append(_added(rows, name))
    elif how == "drop-row":
        rows = [places for at, places in enumerate(rows) if at != row] or rows
    elif how == "drop-column":
        rows = [[place for at, place in enumerate(places) if at != column] or places for places in rows]
    else:
        old = rows[row].pop(column)
        new = old._replace(turned=not old.turned) if how == "turn" else _added(rows, name)._replace(turned=old.turned)
        rows[row].insert(column, new)
        heirs[old.id] = new.id
    for key in ("from", "to"):
        keys.pop(key, None)
    draft["map"] = ({"boards": _written(rows)} if rows else {"to": "GG10"}) | {
        key: value for key, value in keys.items() if key != "boards"
    }
    _rename(draft, before, rows, heirs)


def _has_room(draft: Keys, rows: list[list[Place]], name: str) -> bool:
    """A board that has just been brought in takes a blank map, or joins boards on which nothing has been done."""
    keys = table(draft, "map").keys()
    if not rows:
        return keys <= {"from", "to"}
    fits = all(
        len(row) == 1 and row[0].board != name and _sheet(row[0].board).size == _sheet(name).size for row in rows
    )
    return fits and len(rows) < MAX_BOARDS and keys == {"boards"} and draft.keys().isdisjoint(("area", "unit"))


def _added(rows: list[list[Place]], name: str) -> Place:
    """Without a name, another of the same size as the first, if there is one."""
    places = [place for row in rows for place in row]
    if not name:
        alike = [sheet.name for sheet in sheets() if not places or sheet.size == _sheet(places[0].board).size]
        name = min(alike, key=[place.board for place in places].count, default=places[0].board if places else "")
    ids = (_sheet(name).id, *map(str, range(1, len(places) + 2)))
    return Place(name, next(id for id in ids if id and all(place.id != id for place in places)), False)


def _written(rows: list[list[Place]]) -> list[object]:
    numbers = count(1)

    def entry(place: Place) -> object:
        number, keys = next(numbers), dict[str, object](board=place.board)
        put(keys, "id", place.id if place.id != (_sheet(place.board).id or str(number)) else None)
        put(keys, "turned", place.turned or None)
        return keys if len(keys) > 1 else place.board

    written = [list(map(entry, places)) for places in rows]
    return [row[0] if len(row) == 1 and isinstance(row[0], str) else row for row in written]


def _rename(draft: Keys, before: list[list[Place]], after: list[list[Place]], heirs: dict[str, str]) -> None:
    """Hexes take their board's id when it gets company, and lose it when it is left alone."""
    ids = [place.id for places in after for place in places]
    first = before[0][0].id if before else ""
    alone = len(ids) <= 1 and not any(place.turned for places in after for place in places)

    def renamed(match: re.Match[str]) -> str:
        old = match[1].lower() or first
        id = heirs.get(old, old)
        return match[2] if alone and (not ids or not before or id in ids) else id + match[2]

    def within(raw: object) -> object:
        if isinstance(raw, list):
            return list(map(within, raw))
        return _NAMED.sub(renamed, raw) if isinstance(raw, str) else raw

    keys = draft["map"]
    for holder, which in ((keys, _OVERLAY), *((holder, _HEX_KEYS) for holder in _holders(draft))):
        holder.update({key: within(holder[key]) for key in which if key in holder})
    if after and (whole := map_of({"boards": keys["boards"]}).bare):
        for key in _OVERLAY:
            put(keys, key, _still_there(key, keys.get(key), whole))


def _holders(draft: Keys) -> Iterator[Keys]:
    start = table(draft, "start")
    yield from (draft, start, table(draft, "victory"), *tables(start, "side"), *tables(start, "weapon"))
    for key in ("area", "unit", "fortification"):
        yield from tables(draft, key)


def _still_there(key: str, raw: object, whole: Board) -> list[str]:
    """An overlay goes with its board, and so does whatever lay across a seam that has been parted."""
    if key not in _GROUPED:
        return list(map(str, hexes_in(raw, whole)))

    def sound(group: str) -> bool:
        each = [hexes_in(word, whole) for word in words(group.replace("-", " "))]
        return all(each) and (key not in CHAINS | HEXSIDES or all(a[0].direction_to(b[0]) for a, b in pairwise(each)))

    return [group for group in map(str, listed(raw)) if sound(group)]
