"""Self-play can show that a rule was never reached only if it knows of that rule."""

import ast
import re
from pathlib import Path

from webboard.engine import coverage

RULE = re.compile(r"[A-E]\d*\.?\d+")
# These cite a rule for a refusal or for one line of a sum, never as an event's own.
NOT_EVENTS = {"Refusal", "Reason", "plus", "times", "OrderRule", "Sight"}
# And so do these, by way of a variable or a table.
NEVER_LOGGED = {"A3", "A4.1", "A4.11", "A4.3", "A4.63", "A4.8", "A6.7", "A7.23", "A9.12", "B.10", "B9.3", "B26", "B27"}
NEVER_LOGGED |= {"B23.25", "C13.32", "C13.42", "D2.3", "D2.42", "D6.1", "D9.4", "E1.42"}
PHASES = {f"A3.{number}" for number in range(1, 9)}


def cited(node):
    called = getattr(node, "func", None)
    name = getattr(called, "id", getattr(called, "attr", ""))
    if isinstance(node, ast.Raise | ast.Compare) or name in NOT_EVENTS or name.lstrip("_").startswith("check_"):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and RULE.fullmatch(node.value):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from cited(child)


def test_the_list_has_every_rule_that_an_event_can_cite_and_no_other():
    package = Path(coverage.__file__).parents[1]
    every = (path for part in ("model", "rules", "referee", "engine") for path in (package / part).rglob("*.py"))
    sources = (path for path in every if path.name != "staging_checks.py")  # which only refuses
    found = {rule for path in sources for rule in cited(ast.parse(path.read_text(encoding="utf-8")))}
    assert (found | PHASES) - NEVER_LOGGED == set(coverage.LOGGED_RULES)
