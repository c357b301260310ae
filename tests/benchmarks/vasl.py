"""Checks the importer against the pixels of real boards: `python -m tests.benchmarks.vasl FOLDER [BOARD...]`.

FOLDER holds the archives (bd01 ...) and VASL's terrain-codes.tsv.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tests.benchmarks.pixels import Picture, Place
from webboard.board import Board, Hex, Location
from webboard.board.files.reader import read_board
from webboard.board.los import End, Sightlines
from webboard.board.outlines import outlined
from webboard.folders import SCENARIOS

SHIFTS = (0, -3, -1.5, 1.5, 3)  # pixels, to either side of a line
NEAR = 6  # hexes: the lines that a night is fought over. Most longer ones are blocked many times
JULY = 7  # grain stands, and orchards are in leaf
GOAL, SECONDS, MEGABYTES = 0.99, 5, 500

Pair = tuple[Place, Place]


class Score(NamedTuple):
    agreed: int
    of: int

    def __str__(self) -> str:
        return f"{self.agreed / self.of:.2%} of {self.of}" if self.of else "none"

    @property
    def met(self) -> bool:
        return self.agreed >= GOAL * self.of


def run(*arguments: object) -> tuple[str, float, float, float]:
    """The `webboard` command's output, seconds by the clock and of CPU, and peak megabytes, start-up included."""
    # Started by a small process, since a child's peak counts whatever it was forked from.
    measure = (
        "import resource, subprocess, sys; done = subprocess.run(sys.argv[1:]);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss); sys.exit(done.returncode)"
    )
    command = [sys.executable, "-c", measure, sys.executable, "-c", "from webboard.cli import main; main()"]
    began = time.perf_counter()
    done = subprocess.run([*command, *map(str, arguments)], stdout=subprocess.PIPE, text=True, check=True)
    said, _, used = done.stdout.strip().rpartition("\n")
    cpu, peak = map(float, used.split())
    return said, time.perf_counter() - began, cpu, peak / (1024**2 if sys.platform == "darwin" else 1024)


def terrain_score(picture: Picture, board: Board, say: bool) -> Score:
    """Terrain and level must both agree."""
    wrong = 0
    for spot in picture.spots:
        hex, kind = Hex.at(*spot), picture.terrain[spot]
        # What runs through a hex is rightly found under its woods or brush.
        through = kind in ("road", "gully", "stream") and kind in board.terrain(hex)
        ours = "open" if board.main_terrain(hex) == "path" else board.main_terrain(hex)
        if not (through or kind == ours) or board.level(hex) != picture.stand[spot]:
            wrong += 1
            if say:
                print(f"  {hex}: pixels {kind} at {picture.stand[spot]}, board {ours} at {board.level(hex)}")
    return Score(len(picture.spots) - wrong, len(picture.spots))


def steady(picture: Picture, pairs: list[Pair], by_pixel: bool = False) -> dict[Pair, bool]:
    """The lines that no shift changes, and whether each is clear."""
    verdicts = {pair: {picture.sees(*pair, shift, by_pixel) for shift in SHIFTS} for pair in pairs}
    return {pair: found.pop() for pair, found in verdicts.items() if len(found) == 1}


def sight_score(lines: dict[Pair, bool], board: Board, say: bool = False) -> Score:
    sight, wrong = Sightlines(board, JULY), 0
    for (one, other), clear in lines.items():
        ends = [Location(Hex.at(*spot), floor) for spot, floor in (one, other)]
        block = sight.trace(*(End(at.hex, None, at.floor) for at in ends)).block
        if (block is None) != clear:
            wrong += 1
            if say:
                ours = f"{block.cause} in {block.hex} ({block.rule})" if block else "clear"
                print(f"  {ends[0]} to {ends[1]}: pixels {'clear' if clear else 'blocked'}, board {ours}")
    return Score(len(lines) - wrong, len(lines))


def check_board(archive: Path, file: Path, count: int, seed: int, say: bool) -> bool:
    _, seconds, cpu, megabytes = run("import-board", archive, "-o", file)
    board, picture = read_board(file.read_text("utf-8"), file.name), Picture(archive)
    places = [(spot, floor) for spot in picture.spots for floor in range(picture.floors(spot) + 1)]
    every = [(one, other) for one in places for other in places if one[0] < other[0]]
    pairs = [(one, other) for one, other in every if not (one[1] or other[1])]
    short = [(one, other) for one, other in pairs if picture.range(one[0], other[0]) <= NEAR]
    stepped = [(one, other) for one, other in every if picture.eye(one) != picture.eye(other)]
    stepped = [(one, other) for one, other in stepped if picture.range(one[0], other[0]) <= 2 * NEAR]
    drawn = [random.Random(seed).sample(some, min(count, len(some))) for some in (pairs, short, stepped)]
    anywhere, near, between = samples = [steady(picture, some) for some in drawn]
    scores = terrain_score(picture, board, say), *(sight_score(lines, board, say) for lines in samples)
    flat = picture.level.min() == picture.level.max()
    by_pixel = scores[2] if flat else sight_score(steady(picture, drawn[1], by_pixel=True), board)
    by_hexes = sight_score(near, outlined(replace(board, outlines=(), crests=(), surveyed=False)))
    met = all(score.met for score in scores) and seconds < SECONDS and megabytes < MEGABYTES
    print(
        f"{archive.name}: {'ok' if met else 'MISSED'}. {seconds:.1f} s ({cpu:.1f} of CPU), {megabytes:.0f} MB,"
        f" a file of {file.stat().st_size / 1024:.0f} KB. Terrain {scores[0]} hexes.\n"
        f"  LOS {scores[1]} lines ({sum(anywhere.values())} clear); within {NEAR} hexes {scores[2]}"
        f" ({sum(near.values())} clear); between levels {scores[3]} ({sum(between.values())} clear).\n"
        f"  The short lines with obstacles at each pixel's own elevation: {by_pixel}."
        f" Without the real shapes: {by_hexes}.",
        flush=True,
    )
    return met


def play(example: str, board: Path, orders: str) -> dict:
    """A shipped example, moved on to the imported board."""
    scenario, file = board.with_name(f"{example}.toml"), board.with_name("orders.txt")
    text = (SCENARIOS / scenario.name).read_text("utf-8")
    assert '"guide-corner"' in text
    scenario.write_text(text.replace('"guide-corner"', f'"{board.name}"'), "utf-8")
    file.write_text(orders)
    return json.loads(run("run", scenario, "--orders", file, "--json")[0])


def check_examples(board: Path) -> bool:
    a = play("example-a", board, "move a double-time P2/Q2 Q3 R3 S4")
    b = play(
        "example-b",
        board,
        "dice 3 2\nmove tank start P1 Q2 Q3\nwait Q2\nlook hs Q2\nwait Q3\nlook hs Q3\nlook tank R4\n"
        "dice 2 3 4\nfire hs Q3 with panzerfaust\nlook tank R4",
    )
    squad, tank, shot = a["units"]["a"], b["units"]["tank"], b["attacks"][0]
    figures = {
        "A, hex and MF": ((squad["at"], squad["spent"]), ("S4", 6)),
        "B, hex and MP": ((tank["at"], tank["spent"]), ("Q3", 6.5)),
        "B, To Hit, DRM and hit": ((shot["to_hit"], shot["drm"], shot["hit"]), (6, 5, False)),
        "B, First Fire and gunflash": (("first-fire" in b["units"]["hs"]["marks"], b["gunflashes"]), (True, ["R4"])),
        "B, who sees what": (b["answers"], ["none", "seen", "none", "flash"]),
    }
    for what, (found, wanted) in figures.items():
        print(f"Example {what}: {found}", "ok" if found == wanted else f"MISSED: the guide has {wanted}")
    return all(found == wanted for found, wanted in figures.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("boards", nargs="*", help="such as bd17; all by default")
    parser.add_argument("--lines", type=int, default=3000, help="of each kind, drawn at random on each board")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="list every disagreement")
    given = parser.parse_args()
    names = given.boards or sorted(path.name for path in given.folder.glob("bd*"))
    if not names:
        parser.error(f"there are no archives in {given.folder}")
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(folder, f"{name}.toml") for name in names}
        met = [check_board(given.folder / name, files[name], given.lines, given.seed, given.show) for name in names]
        met += [check_examples(files["bd17"])] if "bd17" in files else []
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
