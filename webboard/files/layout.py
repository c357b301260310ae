"""Lays out plain data as TOML, the way a person would write it."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomli_w

_WIDTH = 110
_INDENT = "    "


def toml_text(tables: Mapping[str, Any]) -> str:
    """Keys must be bare ones. A table of `en` and `es` becomes dotted keys, and a list of tables [[such]]."""
    return "\n".join(_lines(tables, "")) + "\n"


def _lines(table: Mapping[str, Any], path: str) -> Iterator[str]:
    nested: list[tuple[str, str, Mapping[str, Any]]] = []
    for key, value in table.items():
        if _is_text(value):
            yield from (f"{key}.{language} = {_scalar(words)}" for language, words in value.items())
        elif isinstance(value, dict):
            nested.append((f"[{path}{key}]", key, value))
        elif isinstance(value, list) and value and all(isinstance(item, dict) and not _is_text(item) for item in value):
            nested += [(f"[[{path}{key}]]", key, each) for each in value]
        else:
            yield _list(key, value) if isinstance(value, list) else f"{key} = {_scalar(value)}"
    for header, key, each in nested:
        yield from ("", header, *_lines(each, f"{path}{key}."))


def _is_text(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and value.keys() <= {"en", "es"}


def _scalar(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_scalar, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_scalar(inner)}' for key, inner in value.items())} }}"
    return tomli_w.dumps({"v": value}, multiline_strings=True).removeprefix("v = ").removesuffix("\n")


def _list(key: str, values: list[Any]) -> str:
    items = list(map(_scalar, values))
    if len(line := f"{key} = [{', '.join(items)}]") <= _WIDTH:
        return line
    rows = [f"{_INDENT}{items[0]},"]
    for item in items[1:]:
        if len(rows[-1]) + len(item) + 2 <= _WIDTH:
            rows[-1] += f" {item},"
        else:
            rows.append(f"{_INDENT}{item},")
    return "\n".join((f"{key} = [", *rows, "]"))
