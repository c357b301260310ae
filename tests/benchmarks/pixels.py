"""A VASL board's pixels, and the rules of LOS applied to them. It shares no code with Webboard.

It reads the archive itself, takes the kinds and heights of terrain from VASL's terrain-codes.tsv beside it, and follows
each line over the pixels.
"""

import csv
import gzip
import io
import math
import zipfile
from collections import Counter
from itertools import pairwise, takewhile
from pathlib import Path

import numpy as np

ACROSS, DOWN = 56.25, 64.5
STEP = 0.5  # pixels, along it
VERGE = 8  # steps outside an orchard, where that is painted over its road
BANK = 20  # pixels from a dot to beyond its gully or road
FENCE = 8  # pixels that a hedge may stand out from its hexside

Spot = tuple[int, int]  # a column and a row
Place = tuple[Spot, int]  # with a floor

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
        self.cliff = np.isin(np.arange(256), [code for code, row in table.items() if row["name"] == "Cliff"])

        self.terrain = {spot: self._terrain(spot) for spot in self.spots}
        self.orchards = {
            spot for spot in self.spots if (self.kind[self._round(self.dot(spot), BANK)] == "orchard").mean() > 0.25
        }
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

    def floors(self, spot: Spot) -> int:
        """Above the ground."""
        tallest = self.tall[self._round(self.dot(spot), 12)].max() if "building" in self.terrain[spot] else 0
        return int(tallest) if tallest % 1 else 0

    def eye(self, place: Place) -> int:
        return self.stand[place[0]] + place[1]

    def sees(self, one: Place, other: Place, shift: float, by_pixel: bool = False) -> bool:
        """Woods and buildings stand at their hex's level, as the rules have it, or `by_pixel` at each pixel's."""
        upper, lower = sorted((one, other), key=lambda place: -self.eye(place))
        (high, _), (low, floor), top, bottom = upper, lower, self.eye(upper), self.eye(lower)
        start, finish = self.dot(high), self.dot(low)
        length = math.dist(start, finish)
        way = (finish - start) / length
        points = start + np.arange(0, length, STEP)[:, None] * way + shift * np.array([-way[1], way[0]])
        points = points.clip(0.01, (self.width - 0.01, self.height - 0.01))
        column, row = self._hexes(points)
        turns = np.flatnonzero((np.diff(column) != 0) | (np.diff(row) != 0)) + 1
        route = [high, *zip(column[turns].tolist(), row[turns].tolist(), strict=True)]
        pixels = self._pixel(points)
        codes, levels = self.code[pixels], self.level[pixels]

        rim, beds = int(self.ground[low]) + floor, set()
        for onward, above in ((route, bottom - top), (route[::-1], top - bottom)):
            if onward[0] in self.sunken:  # A6.3
                bed = [there for _, there in takewhile(lambda pair: self._bed_joins(*pair), pairwise(onward))]
                beds.update(bed)
                if bed[-1:] == onward[-1:] and onward[-1] in self.sunken:  # B19.2
                    if not self._in_the_bed(codes, levels, top):
                        return False
                    rim = bottom
                elif bed and self.ground[bed[0]] < self.ground[onward[0]]:  # B19.51
                    rim = bottom if onward[0] == low or top == bottom else rim
                elif above < self.range((bed or onward[:1])[-1], onward[-1]):
                    return False
        if len(route) > 2:
            if top > bottom and self.stand.get(route[-2], 0) > bottom and self._marks(self.cliff, route[-2], low):
                return False  # B11.21
            doors = ((high, turns[0]), (low, turns[-1]))
            if any("building" in self.terrain[end] and "building" in self.kind[codes[at]] for end, at in doors):
                return False  # B23.25
        steps = [self.stand.get(spot) for spot in route]
        sloping = len(route) > 2 and steps == list(range(top, bottom - 1, -1))  # B.5

        hindered = set()
        for spot, first, last in zip(route, [0, *turns], [*turns, len(points)], strict=True):
            if spot in (high, low):
                continue
            code, level, ground = codes[first:last], levels[first:last], int(self.ground[spot])
            far, behind = self.range(high, spot), self.range(spot, low)
            whole = self.terrain.get(spot)  # such terrain counts by its hex, though its paint runs over the edge (B.6)
            lands = set((level + self.cut[code]).tolist()) if whole != "bridge" else set()  # B6.2
            if far == 1 and top > bottom:  # the viewer's own crest (B10.2)
                lands -= set(range(ground + 1, self.ground[high] + 1))
            land = max(lands, default=rim) - (spot in beds)
            in_shadow = not sloping and behind <= far // 5 + (land - rim - 1) - (top - land - 1)
            if land > rim and (land >= top or in_shadow):  # B10.2
                return False
            verges = codes[[max(0, first - VERGE), min(last + VERGE, len(codes) - 1)]]
            on_the_road = (self.kind[verges if whole == "orchard" else code] == "road").all()  # B14.6
            orchard = spot in self.orchards and not on_the_road
            tall = np.maximum(self.tall[code], self._wooded_gully(spot, code))
            bases = level[tall > 0].tolist() if by_pixel else [ground] * len(code)
            obstacles = set(zip(bases, tall[tall > 0].tolist(), strict=False))
            for base, height in obstacles | ({(land, 1)} if orchard and top > bottom and not sloping else set()):
                peak = base + height
                blind = max(1, int(height) + far // 5 - (top - int(peak) - 1) + base - bottom)  # A6.4
                if peak > top if top == bottom else peak >= top or (bottom < int(peak) and behind <= blind):
                    return False
            skims = sloping or (top == bottom == ground - (spot in beds))
            if skims and (self.hinders[code].any() or orchard or whole == "crag"):
                hindered.add(far)
        fences = self.fence[codes] & (levels >= bottom)
        if top == bottom and self._walled(points[fences], start, finish):
            return False
        return len(hindered) < 6  # B.10

    def _bed_joins(self, one: Spot, other: Spot) -> bool:
        if not all(spot in self.sunken or self.terrain.get(spot) == "bridge" for spot in (one, other)):
            return False
        pixel = self._pixel((self.dot(one) + self.dot(other)) / 2)
        return bool(self.cut[self.code[pixel]] or self.level[pixel] <= min(self.stand[one], self.stand[other]))

    def _in_the_bed(self, codes: np.ndarray, levels: np.ndarray, top: int) -> bool:
        """All the way, but for a bridge and its road."""
        return bool((self.cut[codes] | (levels <= top) | np.isin(self.kind[codes], ["bridge", "road"])).all())

    def _wooded_gully(self, spot: Spot, codes: np.ndarray) -> np.ndarray:
        """The gully's pixels, if there are woods on two opposite sides of the dot (B19.21)."""
        if self.terrain.get(spot) != "gully":
            return np.zeros(len(codes))
        ring = self.dot(spot) + BANK * np.array(
            [[math.cos(k * math.pi / 6), math.sin(k * math.pi / 6)] for k in range(12)]
        )
        wooded = self.kind[self.code[self._pixel(ring)]] == "woods"
        return self.cut[codes] & (wooded[:6] & wooded[6:]).any()

    def _marks(self, codes: np.ndarray, one: Spot, other: Spot) -> bool:
        """Whether any of these lies at the middle of their hexside."""
        return bool(codes[self._round((self.dot(one) + self.dot(other)) / 2, 2)].any())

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
