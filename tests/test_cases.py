"""The acceptance cases in cases/, each played through `webboard run`."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("name", ["guide.toml", "night-movement.toml", "night-game.toml"])
def test_every_case_holds(name):
    settings = {**os.environ, "WEBBOARD": shlex.join([sys.executable, "-m", "webboard"]), "PYTHONUTF8": "1"}
    command = [sys.executable, CASES / "check-cases", "-v", CASES / name]
    done = subprocess.run(command, env=settings, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
