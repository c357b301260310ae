"""The acceptance cases in cases/, each played through `webboard run`."""

import runpy
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from webboard.cli import main

CASES = Path(__file__).parent / "cases"
CHECKER = runpy.run_path(str(CASES / "check-cases"))
EVERY_CASE = [case for path in sorted(CASES.glob("*.toml")) for case in CHECKER["load"](path)]


def in_this_process(command, input, **_):
    """Starting Python for each would take longer than all the rest."""
    result = CliRunner().invoke(main, command[command.index("run") :], input=input, catch_exceptions=False)
    return subprocess.CompletedProcess(command, result.exit_code, result.stdout, result.stderr)


@pytest.mark.parametrize("case", EVERY_CASE, ids=lambda case: case["name"])
def test_every_case_holds(case, monkeypatch):
    monkeypatch.setattr(subprocess, "run", in_this_process)
    assert CHECKER["faults"](case) == []
