"""Whom a shot at a hex falls on, and how well the firer sees them."""

from webboard.board.hexes import Hex, Location, turned
from webboard.board.los import End
from webboard.rules.counters import UNKNOWN
from webboard.rules.fire.permission import in_a_window
from webboard.rules.hindrances import clear_line
from webboard.rules.marks import Mark
from webboard.rules.night.sight import Seen, Sight, sight, sight_by_night
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.units import Unit


def targets_in(position: Position, side: str, hex: Hex, named: str | None = None) -> list[Unit]:
    """In a window the movers; otherwise every enemy in the Location, and friends in Melee with them (A7.4)."""
    if in_a_window(position, side):
        if not (position.move and position.movers and position.movers[0].hex == hex):
            return []
        riders = (rider for mover in position.movers for rider in position.passengers(mover))
        return [*position.movers, *riders, *position.present(position.move.dismounting)]
    foes = position.foes_in(hex, side)
    counters = [unit for unit in foes if not unit.has(Mark.HIDDEN)]
    chosen = [unit for unit in counters if named in (unit.id, unit.alias)] or counters
    # A pillbox is a target of its own (B30.34).
    pillbox = any(fort.kind == "pillbox" and not fort.hidden for fort in position.forts_in(hex))
    boxed = pillbox and all(unit.has(Mark.PILLBOX) for unit in chosen)
    locked = (unit for unit in position.units_in(hex) if unit.side == side and unit.has(Mark.MELEE))
    return [unit for unit in (*foes, *locked) if unit.has(Mark.PILLBOX) == boxed]


def phantom(position: Position, side: str, hex: Hex) -> Unit:
    """Stands for whoever may be in a hex that shows no counter."""
    marks = {Mark.CONCEALED}
    if any(fort.kind == "pillbox" and not fort.hidden for fort in position.forts_in(hex)):
        marks.add(Mark.PILLBOX)
    return Unit("", position.setting.enemy_of(side), UNKNOWN, Location(hex), marks=frozenset(marks))


def sight_of(position: Position, firer: Unit, hex: Hex, targets: list[Unit]) -> Sight:
    """The best that the firer has of any of them. Refused if it has none."""
    if in_a_window(position, firer.side) and targets:
        found = sight(position, firer, hex, targets[0])
    else:
        ways = (None, *(unit for unit in targets if unit.is_vehicle))
        found = min((sight(position, firer, hex, unit) for unit in ways), key=lambda one: one.seen.rank)
    if found.seen is Seen.NONE:
        raise Refusal(found.rule, "refusal.unseen", unit=firer.name, hex=hex, why=found.why)
    return found


def sight_of_hexside(position: Position, firer: Unit) -> Sight:
    """For a Snap Shot: the whole hexside that the mover has just crossed must be in its LOS (A8.15)."""
    mover, move = position.movers[0], position.move
    behind = mover.progress.came_from
    if not (move and move.crossing and behind) or mover.bypass or mover.is_vehicle or firer.hex in (mover.hex, behind):
        raise Refusal("A8.15", "refusal.no-snap")
    side = mover.hex.direction_to(behind)
    assert side is not None
    ends = End(mover.hex, turned(side, -1)), End(mover.hex, side)
    lines = [clear_line(position, firer.ends[0], end) for end in ends]
    by_night = min(
        (sight_by_night(position, firer, hex, lines[0], ends[0]) for hex in (mover.hex, behind)),
        key=lambda one: one.seen.rank,
    )
    if any(line.block for line in lines) or by_night.seen is not Seen.SEEN:
        raise Refusal("A8.15", "refusal.no-snap")
    return by_night


def counts_as_concealed(target: Unit, found: Sight) -> bool:
    """Once only, whether by its "?" or by being no more than a gunflash (E1.81)."""
    return target.concealed or found.seen is Seen.FLASH
