"""A scenario with nations and counters of its own."""

from pathlib import Path

from webboard.cards.reader import read_scenario

TEXT = Path(__file__).with_name("kohima.toml").read_text(encoding="utf-8")
KOHIMA = read_scenario(TEXT, "kohima.toml")
