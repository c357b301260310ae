"""Copies of the saved files that have been removed or replaced."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from webboard.games.store.owned import Owned, delete, owner_of

MOST_OF_A_FILE = 10
MOST = 100  # of the host's files, and as many of visitors'
_STEM = re.compile(r"([^.]+)\.([0-9]{1,15})")


class Copy(NamedTuple):
    at: int  # milliseconds since 1970
    name: str
    path: Path


class Earlier(NamedTuple):
    folder: Path

    def copies(self) -> list[Copy]:
        """The newest first."""
        found = ((_STEM.fullmatch(path.stem), path) for path in self.folder.glob("*.toml"))
        return sorted((Copy(int(match[2]), match[1], path) for match, path in found if match), reverse=True)

    def keep(self, name: str, file: Owned) -> None:
        at = max([time.time_ns() // 10**6, *(copy.at + 1 for copy in self.copies())])
        file.write(self.folder / f"{name}.{at}.toml")

    def prune(self, name: str) -> None:
        """The oldest go. The host's are counted apart, or a visitor could push them out with files of his own."""
        owners = {copy: owner_of(copy.path) for copy in self.copies()}
        for of_the_host in (True, False):
            copies = [copy for copy, owner in owners.items() if owner.is_host == of_the_host]
            surplus = [copy for copy in copies if copy.name == name][MOST_OF_A_FILE:]
            for copy in (*surplus, *[copy for copy in copies if copy not in surplus][MOST:]):
                delete(copy.path)
