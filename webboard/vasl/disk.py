"""Reads an archive from a disk, and writes its board file there."""

import os
from contextlib import suppress
from pathlib import Path

from webboard.files.faults import BadFile, Fault
from webboard.files.text import clean, read_text
from webboard.vasl.archive import MAX_ARCHIVE
from webboard.vasl.importer import Imported, import_board


def import_file(path: Path) -> Imported:
    """Raises BadFile."""
    try:
        if path.is_dir():
            raise BadFile(Fault(str(path), "this is a folder: name the board's archive, which is one zip file"))
        with path.open("rb") as file:
            data = file.read(MAX_ARCHIVE + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):  # ValueError: no file can have that name
        raise BadFile(Fault(str(path), "there is no such file")) from None
    except OSError as error:
        raise BadFile(Fault(str(path), f"the file cannot be read: {error.strerror}")) from None
    return import_board(data, str(path))


def save(imported: Imported, path: Path, archive: Path) -> None:
    """Whole or not at all, and never over other text, which may be its corrections. Raises BadFile."""
    try:
        if path.exists() and (not path.is_file() or path.samefile(archive)):
            what = "the archive itself" if path.is_file() else "a folder or a device"
            raise BadFile(Fault(str(path), f"this is {what}: name a file for the board, such as {imported.name}.toml"))
        if path.exists() and not _may_replace(path, imported.text):
            cause = "this file is already there and differs, perhaps by your corrections"
            raise BadFile(Fault(str(path), f"{cause}: move it away, or name another with -o"))
        draft = path.with_name(f".{imported.name}.{os.getpid()}.part")
        try:
            draft.write_text(imported.text, encoding="utf-8")
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise BadFile(Fault(str(path), f"the file cannot be written: {error.strerror}")) from None


def _may_replace(path: Path, text: str) -> bool:
    try:
        return read_text(path) in ("", clean(text))
    except BadFile:
        return False
