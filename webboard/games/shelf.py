"""The boards and scenarios that players have saved on a server: plain files, which may also be put there by hand."""

import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from webboard.board.board import Board
from webboard.board.maps import SHELF_NAME, Shelf, shipped_boards
from webboard.board.outlines import outlined
from webboard.board.reader import MAP_KEYS, board_of
from webboard.files import BadFile, read_text
from webboard.files.document import MAX_TITLE, Document
from webboard.files.faults import Fault
from webboard.files.syntax import parse, plain
from webboard.files.text import check_size
from webboard.rules.reader import read_scenario, shipped
from webboard.rules.reading.values import read_title
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Scenario, Text

MAX_FILES = 100  # of each kind
_LONGEST_STEM = 50
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9]")  # no file on Windows

Kind = Literal["boards", "scenarios"]
Stamp = tuple[tuple[str, int, int], ...]


class Entry(NamedTuple):
    """A saved file as read. A damaged one has its faults, and neither board nor scenario."""

    name: str
    title: Text
    board: Board | None = None
    scenario: Scenario | None = None
    faults: tuple[Fault, ...] = ()


def safe_name(title: str) -> str:
    """Any words as a name for the shelf."""
    letters = unicodedata.normalize("NFKD", title[:MAX_TITLE]).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall("[a-z0-9]+", letters.removesuffix(".toml")))[:_LONGEST_STEM].strip("-")
    return f"{name}-1" if _DEVICES.fullmatch(name) else name or "untitled"


class Saved:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.source = Shelf(folder / "boards")
        self._lock = threading.RLock()
        self._read: dict[tuple[Kind, str], tuple[Stamp, Entry]] = {}

    def names(self, kind: Kind) -> list[str]:
        return Shelf(self._folder / kind).names()

    def text(self, kind: Kind, name: str) -> str:
        """Raises BadFile."""
        path = self._existing(kind, name)
        return read_text(path, path.name)  # where the server keeps its files is nobody's business

    def entries(self, kind: Kind) -> Iterator[Entry]:
        for name in self.names(kind)[:MAX_FILES]:
            with suppress(Refusal):  # removed meanwhile
                yield self.entry(kind, name)

    def entry(self, kind: Kind, name: str) -> Entry:
        """Read again only when it has changed, or a board that it names."""
        stamp = _stamp(self._existing(kind, name))
        if kind == "scenarios":
            stamp += self.stamp(self._boards_of(name))
        known = self._read.get((kind, name))
        if known is None or known[0] != stamp:
            known = self._read[kind, name] = stamp, self._entry(kind, name)
        return known[1]

    def stamp(self, boards: list[str]) -> Stamp:
        """Changes when any of these saved boards does."""
        saved = (name for name in self.names("boards") if name in boards)
        return tuple(one for name in saved for one in _stamp(self._path("boards", name)))

    def put(self, kind: Kind, name: str, text: str, replace: bool = False) -> None:
        """A file that is there gives way only with `replace`. Raises BadFile if the text is too long."""
        path, data = self._path(kind, name), text.encode(errors="replace")
        check_size(len(data), path.name)
        with self._lock:
            if name in _shipped(kind):
                raise Refusal("", "shelf.shipped", name=name)
            names = self.names(kind)
            if name in names and not replace:
                raise Refusal("", "shelf.taken", name=name)
            if name not in names and len(names) >= MAX_FILES:
                raise Refusal("", "shelf.full", limit=MAX_FILES)
            _write(path, data)

    def add(self, kind: Kind, title: str, text: str) -> str:
        """Under the first free name, unless the same text is there already. Gives the name."""
        stem = safe_name(title)
        with self._lock:
            names = self.names(kind)
            for number in count(1):
                name = stem if number == 1 else f"{stem}-{number}"
                with suppress(BadFile):
                    if name in names and self.text(kind, name) == text:
                        break
                if name not in names and name not in _shipped(kind):
                    self.put(kind, name, text)
                    break
        return name

    def remove(self, kind: Kind, name: str) -> None:
        with self._lock:
            path = self._existing(kind, name)
            if kind == "boards" and (users := [one for one in self.names("scenarios") if name in self._boards_of(one)]):
                raise Refusal("", "shelf.in-use", name=name, names=", ".join(users))
            try:
                path.unlink()
            except OSError as error:
                raise Refusal("", "shelf.unwritable", cause=error.strerror) from None
            self._read.pop((kind, name), None)

    def _entry(self, kind: Kind, name: str) -> Entry:
        try:
            text = self.text(kind, name)
            if kind == "scenarios":
                scenario = read_scenario(text, f"{name}.toml", self.source)
                return Entry(name, scenario.setting.title, scenario.setting.board, scenario)
            document = Document(text, f"{name}.toml")
            board = outlined(board_of(document))
            title = read_title(document.table(("title", *MAP_KEYS))["title"])
            return Entry(name, Text(name) if title == Text() else title, board)
        except BadFile as bad:
            return Entry(name, Text(name), faults=bad.faults)

    def _boards_of(self, scenario: str) -> list[str]:
        try:
            return boards_named(_under(parse(self.text("scenarios", scenario), scenario), "map"))
        except BadFile:
            return []

    def _path(self, kind: Kind, name: str) -> Path:
        if not SHELF_NAME.fullmatch(name) or _DEVICES.fullmatch(name):
            raise Refusal("", "shelf.missing", name=name[:40])
        return self._folder / kind / f"{name}.toml"

    def _existing(self, kind: Kind, name: str) -> Path:
        if name not in self.names(kind):
            raise Refusal("", "shelf.missing", name=name[:40])
        return self._path(kind, name)


def boards_named(map: object) -> list[str]:
    """In a [map] table, however it is written."""

    def within(raw: object) -> list[str]:
        if isinstance(raw, list):
            return [name for item in raw for name in within(item)]
        name = _under(raw, "board") if isinstance(raw, dict) else raw
        return [] if name is None else [str(name).strip().lower().removesuffix(".toml")]

    return within(_under(map, "boards"))


def _under(table: object, key: str) -> object:
    items = table.items() if isinstance(table, dict) else ()
    return next((value for typed, value in items if plain(typed) == key), None)


def _shipped(kind: Kind) -> list[str]:
    return shipped_boards() if kind == "boards" else shipped()


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return ()
    return ((path.stem, status.st_mtime_ns ^ status.st_ino, status.st_size),)


def _write(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    partial = path.with_suffix(".partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise Refusal("", "shelf.unwritable", cause=error.strerror) from None
