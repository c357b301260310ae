"""Reads how a scenario opens: its night, and its [start] table."""

from typing import Literal

from webboard.board.board import Board
from webboard.board.reader import read_hexes
from webboard.files.document import Table, Value
from webboard.files.syntax import plain
from webboard.rules.phases import PLAYER_TURN, Phase
from webboard.rules.reading import unplayed
from webboard.rules.reading.values import read_dry_hexes
from webboard.rules.scenario import Sky, Start

MAX_NVR = 9
MAX_MARKERS = 500  # in each list
STARSHELL_REACH = 3  # from this far off the map, one still lights some of it (E1.923)

WRECK_KEYS = ("wrecks", "burning-wrecks")

_CLOUDS: tuple[Literal["none", "scattered", "overcast"], ...] = ("none", "scattered", "overcast")
_MOONS: tuple[Literal["none", "half", "full"], ...] = ("none", "half", "full")
_AS_PRINTED = {"no-moon": "none", "half-moon": "half", "full-moon": "full", "scattered-clouds": "scattered"}


def read_night(top: Table) -> tuple[int | None, Sky]:
    """The NVR, or None to roll for it, and the sky."""
    value = top.need("nvr", "2")
    if isinstance(value.raw, str) and plain(value.raw) == "roll":
        for key in ("cloud", "moon"):
            if top[key]:
                top[key].fault(f'nvr = "roll" also rolls for the {key} (E1.11): leave this out, or give the NVR')
        return None, Sky()
    if isinstance(value.raw, str) and value.raw.strip().isalpha():
        value.expected(f'a whole number from 0 to {MAX_NVR}, or "roll"')
        value = value.part(None)
    cloud, moon = (
        _keyword(top["cloud"]).choice(_CLOUDS, "a cloud cover"),
        _keyword(top["moon"]).choice(_MOONS, "a moon"),
    )
    return value.integer(0, MAX_NVR), Sky(cloud or "none", moon or "none")


def read_start(top: Table, board: Board | None) -> Start:
    """Wrecks may also be listed at the top level, as a scenario without [start] must."""
    table = unplayed.table(top["start"], ("phase", "jitter", "starshells", "gunflashes", *WRECK_KEYS))
    phase = table["phase"].choice(PLAYER_TURN, "a phase") or Phase.MOVEMENT
    starshells = read_hexes(table["starshells"], None, MAX_MARKERS)
    for hex in starshells:
        if board is not None and not any(near in board for near in hex.within(STARSHELL_REACH)):
            table["starshells"].fault(f"{hex} is more than {STARSHELL_REACH} hexes off the map")
    gunflashes = read_hexes(table["gunflashes"], board, MAX_MARKERS)
    wrecks, burning = (
        tuple(dict.fromkeys(hex for each in (top, table) for hex in read_dry_hexes(each[key], board, MAX_MARKERS)))
        for key in WRECK_KEYS
    )
    return Start(phase, bool(table["jitter"].flag()), starshells, gunflashes, wrecks, burning)


def _keyword(value: Value) -> Value:
    return value.part(_AS_PRINTED.get(plain(value.raw), value.raw)) if isinstance(value.raw, str) else value
