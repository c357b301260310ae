"""Files that hold a game's secrets, which other accounts on the host's computer must not read."""

import stat
from contextlib import suppress
from pathlib import Path


def create_private(path: Path) -> None:
    """An empty file for its owner alone. One that is there already is not opened, which would drop SQLite's locks."""
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


def make_private(path: Path) -> None:
    """Takes away all rights but the owner's, if it is an ordinary file."""
    with suppress(FileNotFoundError):
        mode = path.stat().st_mode
        if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
            path.chmod(mode & stat.S_IRWXU)
