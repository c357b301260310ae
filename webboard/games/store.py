"""The games, in SQLite. Records are facts: they are appended and never changed, and undo moves a head."""

import sqlite3
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from webboard.games.heading import Giver, Heading
from webboard.rules.events import Event
from webboard.rules.scenario import Scenario

FORMAT = 1
DATABASE = "games.sqlite3"
_SCHEMA = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, format INTEGER NOT NULL, made TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    seed BLOB NOT NULL, scenario BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS headings (game TEXT PRIMARY KEY REFERENCES games, heading BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS records (
    game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, record BLOB NOT NULL, PRIMARY KEY (game, number)
);
CREATE TABLE IF NOT EXISTS tokens (hash TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games, role TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS invites (hash TEXT PRIMARY KEY, game TEXT NOT NULL REFERENCES games, role TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS accepted (
    game TEXT NOT NULL REFERENCES games, role TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (game, role, id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS remarks (
    game TEXT NOT NULL REFERENCES games, number INTEGER NOT NULL, role TEXT NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreError(Exception):
    """The store could not be opened, read or written. Nothing was changed."""


class Record(Struct, frozen=True, omit_defaults=True):
    """An accepted order with all that came of it. The first is the game's opening, and has no order."""

    number: int
    parent: int | None
    patch: msgspec.Raw
    events: tuple[Event, ...] = ()
    snapshot: bool = False  # the patch is the whole state
    side: str | None = None
    order: str = ""
    by: Giver | None = None
    dice: tuple[int, ...] = ()
    undoable: bool = False
    cue: int = 0  # how far a worked example has got


class Remark(NamedTuple):
    """A line of chat."""

    number: int
    role: str
    text: str


class Stored(NamedTuple):
    scenario: Scenario
    seed: bytes
    heading: Heading


class Store:
    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                self._db.close()
                raise StoreError(f"{path} was written by a newer Webboard (format {version}); it is left as it is")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"{path} cannot be opened: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def create(
        self,
        game: str,
        stored: Stored,
        records: Collection[Record],
        tokens: Mapping[str, str],
        invites: Mapping[str, str],
        remarks: Iterable[Remark] = (),
    ) -> None:
        """`tokens` and `invites` give the role for each hash."""
        with self._transaction() as db:
            scenario = msgspec.json.encode(stored.scenario)
            db.execute(
                "INSERT INTO games (id, format, seed, scenario) VALUES (?, ?, ?, ?)",
                (game, FORMAT, stored.seed, scenario),
            )
            db.executemany("INSERT INTO tokens VALUES (?, ?, ?)", [(hash, game, role) for hash, role in tokens.items()])
            db.executemany(
                "INSERT INTO invites VALUES (?, ?, ?)", [(hash, game, role) for hash, role in invites.items()]
            )
            said = [(game, number, one.role, one.text) for number, one in enumerate(remarks, 1)]
            db.executemany("INSERT INTO remarks VALUES (?, ?, ?, ?)", said)
            _write(db, game, stored.heading, records)

    def commit(
        self, game: str, heading: Heading, record: Record | None = None, accepted: tuple[str, str] | None = None
    ) -> None:
        """`accepted` is the role and id of the order, so that a resend applies once."""
        with self._transaction() as db:
            _write(db, game, heading, [record] if record else [])
            if accepted:
                db.execute("INSERT INTO accepted VALUES (?, ?, ?)", (game, *accepted))

    def load(self, game: str) -> Stored | None:
        with self._transaction() as db:
            query = "SELECT scenario, seed, heading FROM games JOIN headings ON game = id WHERE id = ?"
            row = db.execute(query, (game,)).fetchone()
            if row is None:
                return None
            return Stored(msgspec.json.decode(row[0], type=Scenario), row[1], msgspec.json.decode(row[2], type=Heading))

    def line(self, game: str, head: int) -> list[Record]:
        """The records from the opening to the head, without those that were undone."""
        with self._transaction() as db:
            rows = dict(db.execute("SELECT number, record FROM records WHERE game = ? AND number <= ?", (game, head)))
            line = [msgspec.json.decode(rows[head], type=Record)]
            while line[-1].parent is not None:
                line.append(msgspec.json.decode(rows[line[-1].parent], type=Record))
        return line[::-1]

    def records(self, game: str) -> list[Record]:
        with self._transaction() as db:
            rows = db.execute("SELECT record FROM records WHERE game = ? ORDER BY number", (game,))
            return [msgspec.json.decode(row[0], type=Record) for row in rows]

    def listed(self) -> list[tuple[str, str]]:
        """Each game's id and when it was made, the oldest first."""
        with self._transaction() as db:
            return db.execute("SELECT id, made FROM games ORDER BY rowid").fetchall()

    def add_remark(self, game: str, role: str, text: str) -> Remark:
        with self._transaction() as db:
            (number,) = db.execute("SELECT count(*) + 1 FROM remarks WHERE game = ?", (game,)).fetchone()
            db.execute("INSERT INTO remarks VALUES (?, ?, ?, ?)", (game, number, role, text))
        return Remark(number, role, text)

    def remarks(self, game: str, most: int) -> list[Remark]:
        """The latest, oldest first."""
        with self._transaction() as db:
            query = "SELECT number, role, text FROM remarks WHERE game = ? ORDER BY number DESC LIMIT ?"
            return [Remark(*row) for row in db.execute(query, (game, most))][::-1]

    def was_accepted(self, game: str, role: str, id: str) -> bool:
        return self._one("SELECT 1 FROM accepted WHERE game = ? AND role = ? AND id = ?", game, role, id) is not None

    def holder(self, token_hash: str) -> tuple[str, ...] | None:
        """The game and role that a token opens."""
        return self._one("SELECT game, role FROM tokens WHERE hash = ?", token_hash)

    def invited(self, invite_hash: str) -> tuple[str, ...] | None:
        """The game and role that an unused invite is for."""
        return self._one("SELECT game, role FROM invites WHERE hash = ?", invite_hash)

    def is_taken(self, game: str, role: str) -> bool:
        return self._one("SELECT 1 FROM invites WHERE game = ? AND role = ?", game, role) is None

    def claim(self, invite_hash: str, token_hash: str) -> bool:
        """Turns an invite into a token, once."""
        with self._transaction() as db:
            db.execute("INSERT INTO tokens SELECT ?, game, role FROM invites WHERE hash = ?", (token_hash, invite_hash))
            return db.execute("DELETE FROM invites WHERE hash = ?", (invite_hash,)).rowcount == 1

    def invite(self, game: str, role: str, invite_hash: str | None) -> None:
        """The role's links stop working, and this invite, if any, takes their place."""
        with self._transaction() as db:
            db.execute("DELETE FROM tokens WHERE game = ? AND role = ?", (game, role))
            db.execute("DELETE FROM invites WHERE game = ? AND role = ?", (game, role))
            if invite_hash:
                db.execute("INSERT INTO invites VALUES (?, ?, ?)", (invite_hash, game, role))

    def move_tokens(self, game: str, roles: Collection[str], to: str) -> None:
        with self._transaction() as db:
            db.executemany("UPDATE tokens SET game = ? WHERE game = ? AND role = ?", [(to, game, r) for r in roles])

    def _one(self, query: str, *values: str) -> tuple[str, ...] | None:
        with self._transaction() as db:
            row: tuple[str, ...] | None = db.execute(query, values).fetchone()
            return row

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise StoreError(str(error)) from error


def _write(db: sqlite3.Connection, game: str, heading: Heading, records: Collection[Record]) -> None:
    db.execute("INSERT OR REPLACE INTO headings VALUES (?, ?)", (game, msgspec.json.encode(heading)))
    for record in records:
        db.execute("INSERT INTO records VALUES (?, ?, ?)", (game, record.number, msgspec.json.encode(record)))
