"""Reads a map: a scenario's [map] table, or a board file with the same keys."""

import os
import re
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from webboard import folders
from webboard.board.board import Board, Feature, Hill
from webboard.board.hexes import Hex
from webboard.board.outlines import outlined
from webboard.board.terrain import BUILDINGS, DEPRESSIONS, Terrain
from webboard.files import BadFile, read_text
from webboard.files.document import MAX_ITEMS, MAX_TITLE, Document, Table, Value
from webboard.files.faults import advice, quoted

MAX_HEXES = 4000  # columns times rows: twelve boards
MAX_BUILDING = 100  # hexes
MAX_PATH = 1000  # characters
FIRST, LAST = Hex.parse("A1"), Hex.parse("GG10")

_LEVELS = {f"level-{level}": level for level in range(1, 5)}
_TERRAINS = tuple(terrain for terrain in Terrain if terrain != Terrain.OPEN)
MAP_KEYS = ("from", "to", *map(str, _TERRAINS), *_LEVELS)

_OVERLAYS = frozenset({Terrain.ROAD, Terrain.PATH, Terrain.TRENCH})
_CHAINS = _OVERLAYS | DEPRESSIONS
_HEXSIDES = frozenset({Terrain.WALL, Terrain.HEDGE})
_MIXES = [{building, Terrain.WOODS} for building in BUILDINGS] + [
    {depression, cover} for depression in DEPRESSIONS for cover in (Terrain.WOODS, Terrain.BRUSH)
]
_DASH = re.compile(r"[-/\u2010-\u2015\u2212]")


def read_board(text: str, name: str) -> Board:
    """A board file, with its outlines. Raises BadFile."""
    return outlined(board_of(Document(text, name)))


def shipped_boards() -> list[str]:
    return sorted(path.stem for path in (folders.SCENARIOS / "boards").glob("*.toml"))


def board_of(document: Document) -> Board:
    """A board file, still without outlines. Raises BadFile."""
    table = document.table(("title", *MAP_KEYS))
    table["title"].translations(MAX_TITLE)
    board = _written(table)
    document.finish()
    assert board is not None
    return board


def read_map(value: Value, folder: Path | None) -> Board | None:
    """A [map] table, still without outlines: as much of it as is right, or None if not even its edges are known."""
    table = value.table(("boards", *MAP_KEYS))
    if not table["boards"]:
        return None if table.misspelt("boards") else _written(table)
    for key in MAP_KEYS:
        if table[key]:
            table[key].fault("a map takes either boards or its own terrain, not both")
    names = table["boards"].items()
    if len(names) != 1:
        table["boards"].fault("more than one board is not played yet" if names else "name one board")
        return None
    path = _board_path(names[0], folder)
    if path is None:
        return None
    try:
        document = Document(read_text(path), str(path))
        board = board_of(document)
    except BadFile as bad:
        for fault in bad.faults:
            value.document.record(fault)
        return None
    for remark in document.notes:
        value.note(remark)
    return board


def read_hex(value: Value, board: Board | None) -> Hex | None:
    """One hex, which must be on the board if there is one."""
    text = value.text()
    if text is None:
        return None
    try:
        hex = Hex.parse(text)
    except ValueError:
        value.fault(f"{quoted(text)} is not a hex{_hex_advice(text)}")
        return None
    if board is not None and hex not in board:
        value.fault(f"{hex} is off the map, which runs from {board.first} to {board.last}")
        return None
    return hex


def read_hexes(value: Value, board: Board | None, limit: int = MAX_ITEMS) -> tuple[Hex, ...]:
    """Each hex once, in the order given."""
    return tuple(dict.fromkeys(hex for word in value.words(limit) if (hex := read_hex(word, board))))


def _hex_advice(text: str) -> str:
    """Tries the usual slips: a space or a dash inside, the row first, the letter O for zero."""
    bare = re.sub(r"[\W_]", "", text.upper())
    for guess in (bare, re.sub(r"^([0-9]+)([A-Z]+)$", r"\2\1", bare), re.sub(r"(?<=[0-9])O$", "0", bare)):
        try:
            return f'; did you mean "{Hex.parse(guess)}"?'
        except ValueError:
            continue
    return ": write a column and a row, such as Q3 or AA10"


def _board_path(value: Value, folder: Path | None) -> Path | None:
    name = value.prose(MAX_PATH)
    if name is None:
        return None
    shipped = shipped_boards()
    if name.lower() in shipped:
        return folders.SCENARIOS / "boards" / f"{name.lower()}.toml"
    hint = advice(name, shipped)
    if folder is None:
        value.fault(
            f"{quoted(name)} is not a shipped board, and only a scenario read from a file may name a path{hint}"
        )
        return None
    path = folder / name.replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
        value.fault(f"{quoted(name)} is not a shipped board, and there is no file {path}{'' if path.suffix else hint}")
        return None
    return path


def _written(table: Table) -> Board | None:
    blank = _blank(table)
    features: list[Feature] = []
    for terrain in _TERRAINS:
        value = table[terrain]
        if terrain in BUILDINGS:
            groups = _buildings(value, blank)
        elif terrain in _CHAINS:
            groups = _chains(value, blank, terrain)
        elif terrain in _HEXSIDES:
            groups = _hexsides(value, blank)
        else:
            groups = [tuple(sorted(read_hexes(value, blank)))]
        features += [Feature(terrain, hexes) for hexes in groups if hexes]
    _check_overlaps(table, features)
    hills = [Hill(level, tuple(sorted(read_hexes(table[key], blank)))) for key, level in _LEVELS.items()]
    if blank is None:
        return None
    return Board(blank.first, blank.last, tuple(features), tuple(hill for hill in hills if hill.hexes))


def _blank(table: Table) -> Board | None:
    """The map's edges, with nothing on it yet."""
    first = read_hex(table["from"], None) if table["from"] else FIRST
    last = read_hex(table["to"], None) if table["to"] else LAST
    if first is None or last is None:
        return None
    first = Hex.at(first.column, max(first.row, 1))  # row 0's half hexes come with row 1
    columns, rows = last.column - first.column + 1, last.row - first.row + 1
    blamed = table["to"] or table["from"]
    if columns < 1 or rows < 1:
        blamed.fault(f"from ({first}) must be the top left hex, and to ({last}) the bottom right")
        return None
    if columns * rows > MAX_HEXES:
        blamed.fault(f"{columns} columns by {rows} rows is over the limit of {MAX_HEXES} hexes")
        return None
    return Board(first, last)


def _groups(value: Value, board: Board | None) -> list[tuple[Hex, ...]]:
    """The hexes of each string. One with a bad hex is left out, or its gap would be reported too."""
    groups = []
    count = 0
    for item in value.items():
        words = (item.part(_DASH.sub(" ", item.raw)) if isinstance(item.raw, str) else item).words()
        count += len(words)
        if count > MAX_ITEMS:
            value.fault(f"this names more than the limit of {MAX_ITEMS} hexes")
            return []
        hexes = tuple(hex for word in words if (hex := read_hex(word, board)))
        if hexes and len(hexes) == len(words):
            groups.append(hexes)
    return groups


def _buildings(value: Value, board: Board | None) -> list[tuple[Hex, ...]]:
    buildings = [tuple(sorted(set(hexes))) for hexes in _groups(value, board)]
    for hexes in buildings:
        if len(hexes) > MAX_BUILDING:
            value.fault(f"the building at {hexes[0]} has {len(hexes)} hexes, and the limit is {MAX_BUILDING}")
        elif apart := _cut_off(hexes):
            value.fault(f"{min(apart)} does not join {hexes[0]}: one string is one building, so give each its own")
    return buildings


def _cut_off(hexes: tuple[Hex, ...]) -> set[Hex]:
    """Those that cannot be reached from the first."""
    apart, edge = set(hexes[1:]), [hexes[0]]
    while edge:
        joined = apart.intersection(edge.pop().neighbours())
        apart -= joined
        edge += joined
    return apart


def _chains(value: Value, board: Board | None, terrain: Terrain) -> list[tuple[Hex, ...]]:
    chains = list(dict.fromkeys(_groups(value, board)))
    for hexes in chains:
        for one, other in pairwise(hexes):
            if one == other:
                value.fault(f"{one} is named twice in a row")
            elif one.direction_to(other) is None:
                value.fault(f"{one} and {other} are not neighbours{_gap_advice(one, other, board)}")
    if terrain != Terrain.TRENCH:  # trenches join by themselves
        for before, after in pairwise(chains):
            if len(before) == len(after) == 1 and before[0].direction_to(after[0]):
                value.note(
                    f'{terrain}: {before[0]} and {after[0]} are not joined; one chain is "{before[0]} {after[0]}"'
                )
    return chains


def _gap_advice(one: Hex, other: Hex, board: Board | None) -> str:
    between = [hex for hex in one.neighbours() if hex.direction_to(other) and (board is None or hex in board)]
    if not between:
        return ": one string is one chain, with every hex named"
    return "; did you mean " + " or ".join(f'"{one} {hex} {other}"' for hex in between) + "?"


def _hexsides(value: Value, board: Board | None) -> list[tuple[Hex, ...]]:
    # Spaces around a dash do not part two hexsides.
    raws = [item.raw for item in value.items()]
    closed_up = ["-".join(map(str.strip, _DASH.split(raw))) if isinstance(raw, str) else raw for raw in raws]
    return sorted({side for word in value.part(closed_up).words() if (side := _hexside(word, board))})


def _hexside(value: Value, board: Board | None) -> tuple[Hex, ...] | None:
    text = value.text()
    if text is None:
        return None
    names = text.split("-")
    if len(names) != 2 or not all(names):
        value.fault(f"{quoted(text)} is not a hexside: name the two hexes beside it, such as R2-R3")
        return None
    one, other = (read_hex(value.part(name), board) for name in names)
    if one is None or other is None:
        return None
    if one.direction_to(other) is None:
        value.fault(f"{one} and {other} are not neighbours, so they share no hexside")
        return None
    return min(one, other), max(one, other)


def _check_overlaps(table: Table, features: list[Feature]) -> None:
    held: defaultdict[Hex, list[Terrain]] = defaultdict(list)
    barriers: dict[tuple[Hex, ...], Terrain] = {}
    for feature in features:
        terrain, value = feature.terrain, table[feature.terrain]
        if terrain in _HEXSIDES:
            if barriers.setdefault(feature.hexes, terrain) != terrain:
                value.fault(f"{feature.hexes[0]}-{feature.hexes[1]} cannot be both a wall and a hedge")
            continue
        for hex in feature.hexes:
            for other in held[hex]:
                if {terrain, other} <= BUILDINGS:
                    value.fault(f"{hex} is in two buildings")
                elif not _can_share(terrain, other):
                    value.fault(f"{hex} cannot hold both {other} and {terrain}")
            if terrain not in held[hex]:
                held[hex].append(terrain)


def _can_share(one: Terrain, other: Terrain) -> bool:
    pair = {one, other}
    return one == other or pair in _MIXES or (Terrain.WATER not in pair and not pair.isdisjoint(_OVERLAYS))
