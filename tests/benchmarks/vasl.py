"""Checks the importer against the pixels of real boards: `python -m tests.benchmarks.vasl FOLDER [BOARD...]`.

FOLDER holds the archives (bd01 ...) and VASL's terrain-codes.tsv. `Picture` shares no code with Webboard: it reads the
archive itself, takes the kinds and heights of terrain from that table, and follows each line over the pixels.
"""

import argparse
import csv
import gzip
import io
import json
import math
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from webboard.board import Board, Hex
from webboard.board.files.reader import read_board
from webboard.board.los import Sightlines
from webboard.board.outlines import outlined
from webboard.folders import SCENARIOS

ACROSS, DOWN = 56.25, 64.5
SHIFTS = (0, -3, -1.5, 1.5, 3)  # pixels, to either side of a line
STEP = 0.5  # pixels, along it
FENCE = 8  # pixels that a hedge may stand out from its hexside
NEAR = 6  # hexes: the lines that a night is fought over. Most longer ones are blocked many times
JULY = 7  # grain stands, and orchards are in leaf
GOAL, SECONDS, MEGABYTES = 0.99, 5, 500

Spot = tuple[int, int]  # a column and a row

# The first of these words in a terrain's name says what it should come out as.
WORDS = {
    "Stone Building": "stone-building",
    "Wooden Building": "wooden-building",
    "Lumberyard": "wooden-building",
    "Bridge": "bridge",
    "Road": "road",
    "Stream": "stream",
    "Crags": "crag",
    **{word: word.lower() for word in ("Woods", "Brush", "Grain", "Orchard", "Marsh", "Water", "Gully", "Shellholes")},
    **dict.fromkeys(("Open Ground", "Path", "Wall", "Hedge", "Cliff"), "open"),
}


class Picture:
    """One board's pixels, and the rules of LOS applied to them."""

    def __init__(self, archive: Path) -> None:
        stream = io.BytesIO(gzip.decompress(zipfile.ZipFile(archive).read("LOSData"))[4:])
        body = bytearray()
        while tag := stream.read(1):
            body += stream.read(int.from_bytes(stream.read(4 if tag == b"z" else 1)))
        columns, rows, self.width, self.height = np.frombuffer(body, ">i4", 4).tolist()
        cells = np.frombuffer(body, [("level", "i1"), ("code", "u1")], self.width * self.height, 16)
        self.level = cells["level"].reshape(self.width, -1).astype(int)
        self.code = cells["code"].reshape(self.width, -1)
        self.spots = [(column, row) for column in range(columns) for row in range(column % 2 == 0, rows + 1)]

        with (archive.parent / "terrain-codes.tsv").open() as file:
            table = {int(row["code"]): row for row in csv.DictReader(file, delimiter="\t")}
        self.kind, self.tall = np.full(256, "", object), np.zeros(256)
        for code, row in table.items():
            self.kind[code] = next((kind for word, kind in WORDS.items() if word in row["name"]), row["name"])
            if row["category"] in ("BUILDING", "WOODS") or row["name"] == "Lumberyard":
                self.tall[code] = int(row["height"]) + (row["plus_half_level"] == "true") / 2
        self.cut = np.isin(self.kind, ["gully", "stream"])
        self.hinders = np.isin(self.kind, ["brush", "grain", "marsh", "bridge"])
        self.fence = np.isin(np.arange(256), [code for code, row in table.items() if row["name"] in ("Wall", "Hedge")])

        self.terrain = {spot: self._terrain(spot) for spot in self.spots}
        self.stand = {spot: int(self.level[self._pixel(self.dot(spot))]) for spot in self.spots}
        self.sunken = {spot for spot in self.spots if self.cut[self.code[self._pixel(self.dot(spot))]]}
        self.ground = np.zeros((columns + 1, rows + 2), int)
        for spot in self.spots:
            self.ground[spot] = self.stand[spot] + (spot in self.sunken)

    @staticmethod
    def dot(spot: Spot) -> np.ndarray:
        return np.array([ACROSS * spot[0], DOWN * (spot[1] - (spot[0] % 2 == 0) / 2)])

    @staticmethod
    def range(one: Spot, other: Spot) -> int:
        across = one[0] - other[0]
        slant = (one[1] - one[0] // 2) - (other[1] - other[0] // 2)
        return max(abs(across), abs(slant), abs(across + slant))

    def _pixel(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        whole = np.floor(points).astype(int)
        return whole[..., 0].clip(0, self.width - 1), whole[..., 1].clip(0, self.height - 1)

    def _round(self, point: np.ndarray, reach: int) -> np.ndarray:
        x, y = self._pixel(point)
        return self.code[max(0, x - reach) : x + reach + 1, max(0, y - reach) : y + reach + 1].ravel()

    def _terrain(self, spot: Spot) -> str:
        """A building or bridge near the dot, or else the nearest terrain to it."""
        near = Counter(self.kind[self._round(self.dot(spot), 12)])
        for kind, count in near.most_common():
            if ("building" in kind or kind == "bridge") and count > 10:
                return kind
        for reach in (2, 6, 12, 16):
            seen = Counter(self.kind[self._round(self.dot(spot), reach)])
            least = seen.total() / 10
            if found := [kind for kind, count in seen.most_common() if kind != "open" and count > least]:
                return found[0]
        if spot[0] in (0, self.spots[-1][0]):  # at a board's end, a road runs along a hexside and is in both hexes
            sides = (self._round(self.dot(spot) + np.array([0, way * DOWN / 2]), 2) for way in (-1, 1))
            if any("road" in self.kind[codes] for codes in sides):
                return "road"
        return "open"

    @staticmethod
    def _hexes(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The column and row of the nearest dot, as if the hexes were regular."""
        column = np.floor(points[:, 0] / ACROSS).astype(int) + np.array([[0], [1]])
        lift = (column % 2 == 0) / 2
        row = np.round(points[:, 1] / DOWN + lift).astype(int)
        apart = 0.75 * (points[:, 0] / ACROSS - column) ** 2 + (points[:, 1] / DOWN + lift - row) ** 2
        second = apart[1] < apart[0]
        return np.where(second, column[1], column[0]), np.where(second, row[1], row[0])

    def sees(self, one: Spot, other: Spot, shift: float, by_pixel: bool = False) -> bool:
        """Woods and buildings stand at their hex's level, as the rules have it, or `by_pixel` at each pixel's."""
        high, low = sorted((one, other), key=lambda spot: -self.stand[spot])
        top, bottom = self.stand[high], self.stand[low]
        start, finish = self.dot(high), self.dot(low)
        length = math.dist(start, finish)
        way = (finish - start) / length
        points = start + np.arange(0, length, STEP)[:, None] * way + shift * np.array([-way[1], way[0]])
        points = points.clip(0.01, (self.width - 0.01, self.height - 0.01))
        column, row = self._hexes(points)
        turns = np.flatnonzero((np.diff(column) != 0) | (np.diff(row) != 0)) + 1
        route = [high, *zip(column[turns].tolist(), row[turns].tolist(), strict=True)]

        along = False
        if self.sunken & {high, low}:  # A6.3
            along = all(self._bed_joins(*pair) for pair in pairwise(route))
            if not along and (high in self.sunken or top - bottom < self.range(high, low)):
                return False
        rim = bottom if along else int(self.ground[low])

        pixels = self._pixel(points)
        codes, levels = self.code[pixels], self.level[pixels]
        hindered = set()
        for spot, first, last in zip(route, [0, *turns], [*turns, len(points)], strict=True):
            if spot in (high, low):
                continue
            code, level, ground = codes[first:last], levels[first:last], int(self.ground[spot])
            far, behind = self.range(high, spot), self.range(spot, low)
            land = int((level + self.cut[code]).max()) - along
            if land > rim and (land >= top or behind <= far // 5 + (land - rim - 1) - (top - land - 1)):  # B10.2
                return False
            whole = self.terrain.get(spot)  # such terrain counts by its hex, though its paint runs over the edge (B.6)
            tall = np.maximum(self.tall[code], whole == "orchard" and top > bottom)  # B14
            bases = level[tall > 0].tolist() if by_pixel else [ground] * len(code)
            for base, height in set(zip(bases, tall[tall > 0].tolist(), strict=False)):
                peak = base + height
                blind = max(1, int(height) + far // 5 - (top - int(peak) - 1)) + base - bottom  # A6.4
                if peak > top if top == bottom else peak >= top or (bottom < int(peak) and behind <= blind):
                    return False
            drawn = (self.hinders[code] & (level == bottom + along)).any()
            if top == bottom and (drawn or (whole in ("orchard", "crag") and ground == bottom + along)):
                hindered.add(far)
        if top == bottom and self._walled(points[self.fence[codes] & (levels >= bottom)], start, finish):
            return False
        return len(hindered) < 6  # B.10

    def _bed_joins(self, one: Spot, other: Spot) -> bool:
        if not {one, other} <= self.sunken:
            return False
        pixel = self._pixel((self.dot(one) + self.dot(other)) / 2)
        return bool(self.cut[self.code[pixel]] or self.level[pixel] <= min(self.stand[one], self.stand[other]))

    def _walled(self, met: np.ndarray, start: np.ndarray, finish: np.ndarray) -> bool:
        """Whether any of these wall and hedge pixels blocks: not an end hex's own, nor its hexspine's (B9.2)."""
        for dot, far in ((start, finish), (finish, start)):
            x, y = np.abs(met - dot).T
            met = met[(y > DOWN / 2 + FENCE) | (x / (ACROSS / 3) + y / (DOWN / 2) > 2 + FENCE / (DOWN / 4))]
            for across, down in ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)):
                corner, line = np.array([across * ACROSS / 3, down * DOWN / 2]), far - dot
                if abs(corner[0] * line[1] - corner[1] * line[0]) < 1e-6 and corner @ line > 0:
                    aside = np.array([-corner[1], corner[0]]) * 0.433
                    middles = (dot + 1.5 * corner, dot + 2.25 * corner + aside, dot + 2.25 * corner - aside)
                    spine, *branches = (self.fence[self._round(middle, 3)].any() for middle in middles)
                    if spine and not all(branches):
                        met = met[np.hypot(*(met - dot).T) > 2 * np.hypot(*corner) + 1.5 * FENCE]
        return len(met) > 0


class Score(NamedTuple):
    agreed: int
    of: int

    def __str__(self) -> str:
        return f"{self.agreed / self.of:.2%} of {self.of}"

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


def steady(picture: Picture, pairs: list[tuple[Spot, Spot]], by_pixel: bool = False) -> dict[tuple[Spot, Spot], bool]:
    """The lines that no shift changes, and whether each is clear."""
    verdicts = {pair: {picture.sees(*pair, shift, by_pixel) for shift in SHIFTS} for pair in pairs}
    return {pair: found.pop() for pair, found in verdicts.items() if len(found) == 1}


def sight_score(lines: dict[tuple[Spot, Spot], bool], board: Board, say: bool = False) -> Score:
    sight, wrong = Sightlines(board, JULY), 0
    for (one, other), clear in lines.items():
        block = sight.line(Hex.at(*one), Hex.at(*other)).block
        if (block is None) != clear:
            wrong += 1
            if say:
                ours = f"{block.cause} in {block.hex} ({block.rule})" if block else "clear"
                print(f"  {Hex.at(*one)} to {Hex.at(*other)}: pixels {'clear' if clear else 'blocked'}, board {ours}")
    return Score(len(lines) - wrong, len(lines))


def check_board(archive: Path, file: Path, count: int, seed: int, say: bool) -> bool:
    _, seconds, cpu, megabytes = run("import-board", archive, "-o", file)
    board, picture = read_board(file.read_text("utf-8"), file.name), Picture(archive)
    pairs = [(one, other) for one in picture.spots for other in picture.spots if one < other]
    short = [pair for pair in pairs if picture.range(*pair) <= NEAR]
    drawn = [random.Random(seed).sample(some, min(count, len(some))) for some in (pairs, short)]
    anywhere, near = (steady(picture, some) for some in drawn)
    scores = terrain_score(picture, board, say), sight_score(anywhere, board, say), sight_score(near, board, say)
    flat = picture.level.min() == picture.level.max()
    by_pixel = scores[2] if flat else sight_score(steady(picture, drawn[1], by_pixel=True), board)
    by_hexes = sight_score(near, outlined(replace(board, outlines=(), crests=(), surveyed=False)))
    met = all(score.met for score in scores) and seconds < SECONDS and megabytes < MEGABYTES
    print(
        f"{archive.name}: {'ok' if met else 'MISSED'}. {seconds:.1f} s ({cpu:.1f} of CPU), {megabytes:.0f} MB,"
        f" a file of {file.stat().st_size / 1024:.0f} KB. Terrain {scores[0]} hexes.\n"
        f"  LOS {scores[1]} lines ({sum(anywhere.values())} clear); within {NEAR} hexes {scores[2]}"
        f" ({sum(near.values())} clear).\n"
        f"  Those short lines with obstacles at each pixel's own elevation: {by_pixel}."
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
