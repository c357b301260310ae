"""A test names a refusal by its cause: the rule, if it has one, and the message's key, as in "E1.54 rout-once".

The key loses its "refusal.", and `marked` is followed by the marker, since that is what tells those apart.
"""

import json
import re
from contextlib import contextmanager
from functools import cache

import pytest

from webboard.model import Refusal
from webboard.words.speaker import catalogue


def cause(refusal):
    key = refusal.say.key
    marker = refusal.say.params["mark"].key.removeprefix("mark.") if key == "refusal.marked" else ""
    return _joined(refusal.rule, key, marker)


@contextmanager
def refuses(expected):
    with pytest.raises(Refusal) as raised:
        yield raised
    assert cause(raised.value) == expected, cause(raised.value)


def cause_in(answer):
    """Of an answer on the wire, which has the words but not their key. None if nothing was refused."""
    if not isinstance(answer, dict):
        if answer.status_code < 400:
            return None
        answer = {"ok": False} | json.loads(answer.text)
    if answer["ok"]:
        return None
    rule = answer.get("rule") or ""
    words = answer["message"].removesuffix(f" ({rule})")
    return next((_joined(rule, key) for key, pattern in _patterns() if pattern.fullmatch(words)), words)


def _joined(rule, key, marker=""):
    return " ".join(filter(None, (rule, key.removeprefix("refusal."), marker)))


@cache
def _patterns():
    """Those with the most words of their own come first."""
    kinds = ("refusal.", "unreadable.", "limit.", "shelf.", "store.")
    fixed = {key: re.split(r"\{\w+}", text) for key, text in catalogue("en").items() if key.startswith(kinds)}
    keys = sorted((key for key in fixed if any(fixed[key])), key=lambda key: -len("".join(fixed[key])))
    return [(key, re.compile(".*".join(map(re.escape, fixed[key])), re.IGNORECASE | re.DOTALL)) for key in keys]
