"""A saved file, and the note beside it of who saved it."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from msgspec import DecodeError, Struct, json

from webboard.model import Refusal


class Author(Struct, frozen=True):
    browser: str = ""  # a digest of its key
    is_host: bool = True

    def may_change(self, path: Path) -> bool:
        return self.is_host or (bool(self.browser) and self.browser == owner_of(path).browser)


class _Note(Struct):
    owner: Author
    version: str


class Owned(Struct, frozen=True):
    data: bytes
    owner: Author

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls(path.read_bytes(), owner_of(path))
        except OSError as error:
            raise _unwritable(error) from None

    @property
    def version(self) -> str:
        return version_of(self.data)

    def write(self, path: Path) -> None:
        _write(path, self.data)
        _write(_note_on(path), json.encode(_Note(self.owner, self.version)))


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def owner_of(path: Path) -> Author:
    """A file that was put there or changed by hand is the host's."""
    with suppress(OSError, DecodeError):
        note = json.decode(_note_on(path).read_bytes(), type=_Note)
        if note.version == version_of(path.read_bytes()):
            return note.owner
    return Author()


def delete(path: Path) -> None:
    try:
        for each in (path, _note_on(path)):
            each.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(error) from None


def _note_on(path: Path) -> Path:
    return path.with_suffix(".owner")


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
        raise _unwritable(error) from None


def _unwritable(error: OSError) -> Refusal:
    return Refusal("", "shelf.unwritable", cause=error.strerror)
