"""A scenario or lesson that is dropped with its boards gets those boards, whatever the shelf has called them."""

import json
import re
from pathlib import PureWindowsPath

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from webboard.files import decode
from webboard.files.syntax import key_lines
from webboard.files.text import clean

dropping = Blueprint("dropping", __name__)
_NAMING_BOARDS = {("map",), ("map", "boards")}
_STRING = re.compile(r"""(\bid\s*=\s*)?("[^"]*"|'[^']*')""", re.IGNORECASE)


@dropping.post("/api/files/with-boards")
def with_boards() -> ResponseReturnValue:
    """The file's text, in which each `file` that it names as a board has become the `board` of the shelf."""
    files = map(_stem, request.args.getlist("file"))
    boards = dict(zip(files, request.args.getlist("board"), strict=False))
    return {"toml": _renamed(decode(request.get_data(), request.args.get("name", "toml")[:100]), boards)}


def _renamed(text: str, boards: dict[str, str]) -> str:
    """Line for line, so that faults keep their places."""

    def rename(string: re.Match[str]) -> str:
        board = None if string[1] else boards.get(_stem(string[2][1:-1]))
        return json.dumps(board) if board else string[0]

    keys = {line: path for path, line in key_lines(text).items()}
    lines, naming = [], False
    for number, line in enumerate(text.split("\n"), 1):
        naming = keys[number][:2] in _NAMING_BOARDS if number in keys else naming
        lines.append(_STRING.sub(rename, line) if naming else line)
    return "\n".join(lines)


def _stem(path: str) -> str:
    return re.sub(r"\.(toml|zip)$", "", PureWindowsPath(clean(path).strip()).name.casefold())
