"""Fire Lanes (A9.22, E1.71): a MG's first shot, kept up along a hex row for the rest of the phase."""

from collections.abc import Sequence

from webboard.board import Hex, Location
from webboard.board.hexes import DIRECTIONS
from webboard.model import Event, Mark, Position, Refusal, floors
from webboard.model.position.fire import Lane
from webboard.rules.fire import ift
from webboard.rules.fire.firepower import Share
from webboard.rules.fire.kinds import FireKind
from webboard.rules.kernel import Hooks, Play
from webboard.words.say import say


def lay(position: Position, shares: Sequence[Share], target: Location) -> Lane:
    """By the strongest MG that may. It runs to the end of its Normal Range or its LOS, past NVR too."""
    able = [
        (share.unit, share.mg)
        for share in shares
        if share.mg and share.weapon and not share.weapon.used and share.kind is FireKind.FIRST
        if share.unit.is_infantry and share.unit.good_order and not share.unit.has(Mark.PINNED)
    ]
    if not able:
        raise Refusal("A9.22", "refusal.lane-gun")
    unit, mg = max(able, key=lambda pair: pair[1].fp)
    for end in (unit.at, target):
        floors.check_on_the_ground(end, "A9.22")
    if position.setting.side(unit.side).shortage:
        raise Refusal("A19.131", "refusal.lane-shortage")
    for direction in DIRECTIONS:
        if target.hex in (hexes := _row(position, unit.hex, direction, mg.range)):
            return Lane(unit.id, mg.type, unit.hex, hexes, mg.fp)
    raise Refusal("A9.22", "refusal.lane-row")


def fp_in(lane: Lane, hex: Hex) -> int:
    """One column below the MG's own, and doubled next to it."""
    return ift.column_for(lane.fp, 1) * (2 if lane.origin.range_to(hex) == 1 else 1)


def open_up(play: Play, lane: Lane) -> None:
    """After the shot that lays it, unless that has broken the MG or its owner has cowered."""
    if _is_manned(play.position, lane):
        play.change_fire(lanes=(*play.position.fire.lanes, lane))
        play.tell(Event(say("event.lane", hex=lane.origin, end=lane.hexes[-1]), "A9.22"))


def prune(play: Play) -> None:
    """A lane ends as its MG breaks down or fires again, or as its owner breaks or pins (A9.223)."""
    for lane in play.position.fire.lanes:
        if not _is_manned(play.position, lane):
            play.change_fire(lanes=tuple(other for other in play.position.fire.lanes if other != lane))
            play.tell(Event(say("event.lane-ends", hex=lane.origin), "A9.223"))


def _is_manned(position: Position, lane: Lane) -> bool:
    unit = position.units.get(lane.unit)
    if unit is None or not unit.good_order or unit.has(Mark.PINNED):
        return False
    working = (weapon for weapon in unit.weapons if not weapon.malfunctioned)
    return any(weapon.type == lane.mg and weapon.marker is Mark.FIRST_FIRE for weapon in working)


def _row(position: Position, origin: Hex, direction: int, length: int) -> tuple[Hex, ...]:
    board, line = position.board, position.setting.sightlines.line
    row = (origin.away(direction, distance) for distance in range(1, length + 1))
    level = (hex for hex in row if hex in board and board.level(hex) == board.level(origin))
    return tuple(hex for hex in level if not line(origin, hex).block)


HOOKS = Hooks(after_a_step=[prune])
