"""A citation explains a result, and never steers one."""

import ast
import re
from pathlib import Path

import webboard

CITATION = re.compile(r"[A-E]\d*\.\d+|[A-E]\d+")
PARTS = ("model", "rules", "engine", "referee", "view", "bots")


def is_a_citation(node):
    if isinstance(node, ast.Tuple | ast.Set | ast.List):
        return any(map(is_a_citation, node.elts))
    named = getattr(node, "attr", getattr(node, "id", "")) == "rule"
    return named or (isinstance(node, ast.Constant) and bool(CITATION.fullmatch(str(node.value))))


def compared(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare) and any(map(is_a_citation, (node.left, *node.comparators))):
            yield ast.unparse(node)
        if isinstance(node, ast.Attribute) and node.attr == "startswith" and is_a_citation(node.value):
            yield ast.unparse(node)


def test_no_rule_compares_one():
    paths = (path for part in PARTS for path in (Path(webboard.__file__).parent / part).rglob("*.py"))
    assert [found for path in paths for found in compared(path.read_text(encoding="utf-8"))] == []


def test_a_comparison_would_be_found():
    assert len(list(compared('tem.rule in known; cited == "B23"; tem.rule.startswith(x)'))) == 3
