"""Line of sight by terrain alone (A6, B9, B10)."""

from itertools import pairwise
from typing import NamedTuple

from webboard.board.board import Board
from webboard.board.heights import Slope
from webboard.board.hexes import DIRECTIONS, Hex
from webboard.board.hexlines import Course, Passage, Side, Touch, course, spot
from webboard.board.pieces import Fine, Piece, Rise, cut, fine, passes_through, rises
from webboard.board.terrain import DEPRESSIONS, GRAIN_STANDS, INHERENT, ORCHARD_IN_LEAF, RUBBLE, Terrain, in_order

BLOCKING_HINDRANCES = 6  # B.10


class End(NamedTuple):
    """One end of a line: a hex's centre dot, or one of its corners for a unit in bypass."""

    hex: Hex
    corner: int | None = None
    floor: int = 0


class Block(NamedTuple):
    cause: str  # a Terrain, or "hill", "crest", "depression" or "hindrances"
    hex: Hex
    rule: str


class Line(NamedTuple):
    block: Block | None  # None if the LOS is clear
    hindrances: tuple[tuple[Hex, Terrain], ...]  # +1 each, at most one to a range (A6.7)
    crossed: tuple[Hex, ...]  # the hexes between the ends that the line touches, nearest first
    enters: tuple[int, ...]  # the target hex's sides by which the line comes in: two at a corner, none from inside
    barrier: Terrain | None  # the wall or hedge whose TEM the target may claim (B9.3)


class _Cell(NamedTuple):
    """What one hex puts in the way of a line."""

    hex: Hex
    ground: int
    peak: int  # a real crest line may take higher land into the hex
    land: tuple[Rise, ...]  # on a map with such lines
    obstacles: tuple[tuple[Piece, float], ...]  # with their heights
    in_leaf: bool
    growth: tuple[Piece, ...]  # brush and standing grain, which hinder by their outlines
    inherent: Terrain | None  # orchard, marsh and the like, which hinder as a whole hex (B.6)
    solid: Terrain | None  # rubble and the like, which block as a whole hex
    walls: frozenset[int]  # the sides with a wall or hedge


_HINDERING = (*(terrain for terrain in in_order(INHERENT) if terrain.traits.hinders), Terrain.BRIDGE)
_SAME_HEX = Line(None, (), (), (), None)
_Key = tuple[int, int, str]  # equal to its Hex, and quicker to make
_Met = list[tuple[Passage, _Cell]]


class Sightlines:
    """The lines of sight on one board in one month, worked out once each."""

    def __init__(self, board: Board, month: int) -> None:
        self._board = board
        self._cells = _cells(board, month)
        self._sunken = frozenset(filter(board.sunken, board.hexes))
        self._lines: dict[tuple[Hex, Hex], Line] = {}
        self._traces: dict[tuple[End, End], Line] = {}

    def line(self, origin: Hex, target: Hex) -> Line:
        """From centre dot to centre dot."""
        line = self._lines.get((origin, target))
        if line is None:
            line = self._lines[origin, target] = self._work_out(End(origin), End(target))
        return line

    def trace(self, origin: End, target: End) -> Line:
        """As `line`, for ends that may be upstairs, or corners. An obstacle in the hex of a corner can block."""
        if not (origin.corner or target.corner or origin.floor or target.floor):
            return self.line(origin.hex, target.hex)
        line = self._traces.get((origin, target))
        if line is None:
            line = self._traces[origin, target] = self._work_out(origin, target)
        return line

    def open_to_road(self, origin: End, target: Hex, came_from: Hex) -> bool:
        """Whether the line misses the target hex's own obstacle, to its dot or to where the road enters (A4.132).

        The line to where the road enters must miss the obstacles of other hexes too.
        """
        cell = self._cells.get(target)
        if origin.hex == target or not cell or not cell.obstacles:
            return True
        start, dot, last = fine(spot(origin.hex, origin.corner)), fine(spot(target, None)), fine(spot(came_from, None))
        own = [piece for piece, _ in cell.obstacles]
        if not passes_through(own, start, dot):
            return True
        # That line runs between those to the two dots, so it meets no hex that they both miss.
        near = {origin.hex, came_from, *self.trace(origin, End(target)).crossed}
        near.update(self.trace(origin, End(came_from)).crossed)
        if origin.corner is None:
            near.remove(origin.hex)
        slope = self._slope(origin, End(target))
        others = [piece for hex in near - {target} for piece, _ in _tall(self._cells.get(hex), slope)]
        return not passes_through(own + others, start, ((dot[0] + last[0]) // 2, (dot[1] + last[1]) // 2))

    def shadowed(self, blaze: Hex, target: Hex) -> bool:
        """Whether an obstacle at least one level high hides the hex from a Blaze (E1.941)."""
        if blaze == target:
            return False
        slope = self._slope(End(blaze), End(target), sink=False)
        ends = fine(spot(blaze, None)), fine(spot(target, None))
        met = self._met(blaze, course(target.column - blaze.column, target.y - blaze.y, None, None))
        return any(self._land(*pair, slope, False, ends) or self._obstacle(*pair, slope, ends) for pair in met)

    def _work_out(self, one: End, other: End) -> Line:
        (origin, start, _), (target, finish, _) = one, other
        if origin == target:
            return _SAME_HEX
        column, y, atlas = origin
        way = course(target.column - column, target.y - y, start, finish)
        on_map = self._board.own_hexes.get
        crossed = tuple([hex for across, down in way.between if (hex := on_map((column + across, y + down, atlas)))])
        barrier = None
        if not other.floor and (len(way.covers) > 1 or target in self._cells):  # a hexspine is no side of the target's
            covers = [self._barrier(origin, side) for side in way.covers]
            barrier = max(filter(None, covers), key=lambda cover: cover.traits.tem, default=None)

        along = False
        if origin in self._sunken or target in self._sunken:
            along = self._along_depression(way, (origin, *crossed, target))
            if not along and (block := self._depression(origin, other) or self._depression(target, one)):
                return Line(block, (), crossed, way.enters, barrier)

        slope = self._slope(one, other, along)
        ends = fine(spot(origin, start)), fine(spot(target, finish))
        met = self._met(origin, way)
        for passage, cell in met:
            block = self._land(passage, cell, slope, along, ends) if cell.peak > slope.rim else None
            if not block and (cell.obstacles or cell.in_leaf):
                block = self._obstacle(passage, cell, slope, ends)
            if not block and cell.solid and not passage.is_end:
                rule = slope.obstacle(cell.hex, cell.ground, cell.solid.traits.height)
                block = Block(cell.solid, cell.hex, "B24.2" if cell.solid in RUBBLE else rule) if rule else None
            if not block and cell.walls:
                block = self._wall(passage, cell, slope, origin, way)
            if block:
                return Line(block, (), crossed, way.enters, barrier)

        found = self._hindrances(met, slope.low_level + along, ends) if slope.flat else []
        found = [one for one in found if not self._along_a_bridge(*one, (origin, *crossed, target))]
        if len(found) > 1:
            # From a corner, the ranges may pair off differently at the two ends. The lower count holds for both.
            found = min(_one_to_a_range(found, origin), _one_to_a_range(found, target), key=len)
        if len(found) >= BLOCKING_HINDRANCES:
            last = found[BLOCKING_HINDRANCES - 1][0]
            return Line(Block("hindrances", last, "B.10"), tuple(found), crossed, way.enters, barrier)
        return Line(None, tuple(found), crossed, way.enters, barrier)

    def _met(self, origin: Hex, way: Course) -> _Met:
        column, y, atlas = origin
        at = self._cells.get
        return [(step, cell) for step in way.passages if (cell := at((column + step.across, y + step.down, atlas)))]

    def _slope(self, one: End, other: End, along: bool = False, sink: bool = True) -> Slope:
        ground = self._board.ground
        high, low = (ground(end.hex) + end.floor - (sink and end.hex in self._sunken) for end in (one, other))
        if high < low:
            one, high, other, low = other, low, one, high
        return Slope(one.hex, high, other.hex, low, low if along else ground(other.hex) + other.floor)

    def _along_a_bridge(self, hex: Hex, terrain: Terrain, chain: tuple[Hex, ...]) -> bool:
        """A bridge hinders no line that follows its road (B6.2)."""
        if terrain is not Terrain.BRIDGE:
            return False
        beside = [other for other in chain if hex.direction_to(other)]
        return all(Terrain.ROAD in self._board.between(hex, other) for other in beside)

    def _along_depression(self, way: Course, chain: tuple[Hex, ...]) -> bool:
        """Whether a gully or stream crosses every hexside that the line does. At a corner, the line leaves it."""
        return all(not DEPRESSIONS.isdisjoint(self._board.between(*pair)) for pair in pairwise(chain)) and all(
            passage.touch is Touch.THROUGH or passage.is_end for passage in way.passages
        )

    def _depression(self, hex: Hex, viewer: End) -> Block | None:
        above = self._board.level(viewer.hex) + viewer.floor - self._board.level(hex)
        hidden = hex in self._sunken and above < hex.range_to(viewer.hex)
        return Block("depression", hex, "A6.3") if hidden else None

    def _land(self, passage: Passage, cell: _Cell, slope: Slope, along: bool, ends: tuple[Fine, Fine]) -> Block | None:
        """A hill fills its crest line, or else its hexes. Like any shape it must show on both sides of the line."""
        if passage.is_end or passage.touch is Touch.CORNER:
            return None
        if self._board.crests:
            return self._crest(passage, cell, slope, along, ends)
        ground = cell.ground - along
        if passage.beside:
            ground = min(ground, self._board.ground(cell.hex.step(passage.beside)))
        found = slope.land(cell.hex, ground)
        return Block(found[0], cell.hex, found[1]) if found else None

    def _crest(self, passage: Passage, cell: _Cell, slope: Slope, along: bool, ends: tuple[Fine, Fine]) -> Block | None:
        beside = self._cells.get(cell.hex.step(passage.beside)) if passage.beside else None
        for level, pieces, whole in cell.land:
            if found := slope.land(cell.hex, level - along):
                land = beside.land if beside else ()
                others = [piece for rise in land if rise.level == level for piece in rise.pieces]
                if (whole and not passage.beside) or passes_through(pieces + others, *ends):
                    return Block(found[0], cell.hex, found[1])
        return None

    def _obstacle(self, passage: Passage, cell: _Cell, slope: Slope, ends: tuple[Fine, Fine]) -> Block | None:
        if cell.in_leaf and not slope.flat and not passage.is_end and slope.obstacle(cell.hex, cell.ground, 1):
            return Block(Terrain.ORCHARD, cell.hex, "B14")
        if passage.touch is Touch.CORNER:
            return None
        for piece, rule in _tall(cell, slope):
            pieces = [piece]
            if passage.beside:
                pieces += [other for other, _ in _tall(self._cells.get(cell.hex.step(passage.beside)), slope)]
            if passes_through(pieces, *ends):
                return Block(piece.terrain, cell.hex, rule)
        return None

    def _wall(self, passage: Passage, cell: _Cell, slope: Slope, origin: Hex, way: Course) -> Block | None:
        """A wall or hedge stands on the lower of its two hexes, and blocks only between ends at one level (B9.2)."""
        if not slope.flat:
            return None
        for direction in sorted(cell.walls & passage.sides):
            beyond = cell.hex.step(direction)
            barrier = self._board.barrier(cell.hex, beyond)
            side = Hex(passage.across, passage.down), direction
            seen_past = any(
                side in spine.branches
                and self._barrier(origin, spine.side)
                and not all(self._barrier(origin, branch) for branch in spine.branches)
                for spine in way.spines
            )
            if barrier and not seen_past and min(cell.ground, self._board.ground(beyond)) >= slope.low_level:
                return Block(barrier, cell.hex, "B9.2")
        return None

    def _barrier(self, origin: Hex, side: Side) -> Terrain | None:
        """On a hexside that is given by its offset from the origin."""
        offset, direction = side
        cell = self._cells.get((origin.column + offset.column, origin.y + offset.y, origin.atlas))
        return self._board.barrier(cell.hex, cell.hex.step(direction)) if cell and direction in cell.walls else None

    def _hindrances(self, met: _Met, ground: int, ends: tuple[Fine, Fine]) -> list[tuple[Hex, Terrain]]:
        found = []
        for passage, cell in met:
            if passage.is_end or cell.ground != ground:
                continue
            if cell.inherent:
                found.append((cell.hex, cell.inherent))
            elif cell.growth and passage.touch is not Touch.CORNER:
                beside = self._cells.get(cell.hex.step(passage.beside)) if passage.beside else None
                others = beside.growth if beside and beside.ground == ground else ()
                found += [(cell.hex, own.terrain) for own in cell.growth if passes_through((own, *others), *ends)][:1]
        return found


def _tall(cell: _Cell | None, slope: Slope) -> list[tuple[Piece, str]]:
    """The woods and buildings here that are high enough to block, each with the rule."""
    if not cell:
        return []
    return [
        (piece, rule) for piece, height in cell.obstacles if (rule := slope.obstacle(cell.hex, cell.ground, height))
    ]


def _one_to_a_range(hindrances: list[tuple[Hex, Terrain]], end: Hex) -> list[tuple[Hex, Terrain]]:
    first: dict[int, tuple[Hex, Terrain]] = {}
    for hindrance in hindrances:
        first.setdefault(end.range_to(hindrance[0]), hindrance)
    return list(first.values())


def _height(board: Board, hex: Hex, terrain: Terrain) -> float:
    """A building has its own, and a surveyed one may reach into a neighbouring hex."""
    if terrain.traits.form != "building":
        return terrain.traits.height
    homes = [hex] if board.building(hex) else filter(board.building, hex.neighbours())
    return max(map(board.height, homes), default=1)


def _cells(board: Board, month: int) -> dict[_Key, _Cell]:
    """Leaves out the hexes that can be in no line's way, which are most."""
    pieces, land = cut(board), rises(board)
    growing = {one for one in Terrain if one.traits.hinders and (one is not Terrain.GRAIN or month in GRAIN_STANDS)}
    lowest = min(map(board.ground, board.hexes), default=0)
    cells: dict[_Key, _Cell] = {}
    for hex in board.hexes:
        held, drawn = board.terrain(hex), pieces.get(hex, [])
        cell = _Cell(
            hex,
            board.ground(hex),
            peak=land[hex][0].level if hex in land else board.ground(hex),
            land=tuple(land.get(hex, ())),
            obstacles=tuple((one, _height(board, hex, one.terrain)) for one in drawn if one.terrain.traits.height),
            in_leaf=Terrain.ORCHARD in held and month in ORCHARD_IN_LEAF,
            growth=tuple(piece for piece in drawn if piece.terrain in growing),
            inherent=next((terrain for terrain in _HINDERING if terrain in held), None),
            solid=min((terrain for terrain in held & INHERENT if terrain.traits.height), default=None),
            walls=frozenset(direction for direction in DIRECTIONS if board.barrier(hex, hex.step(direction))),
        )
        if cell.peak > lowest or cell.obstacles or cell.growth or cell.inherent or cell.solid or cell.walls:
            cells[hex] = cell
    return cells
