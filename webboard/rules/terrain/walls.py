"""Wall Advantage (B9.32): of two enemies who share a wall or hedge, only one has its cover."""

from collections.abc import Iterable

from webboard.board import Terrain
from webboard.model import Mark, Phase, Position, Refusal, Unit
from webboard.model.marks import FORT_MARKS
from webboard.rules.kernel import BoundOrder, Hooks, OrderRule, Play
from webboard.rules.kernel.order_rule import Interrupt, check_free

_BARRED = (Mark.BROKEN, Mark.HIDDEN, Mark.MELEE, *sorted(FORT_MARKS))


def settle(play: Play, changed: Iterable[Unit]) -> None:
    """With no other cover a unit always claims it. That is marked once an enemy comes up, who is then too late."""
    board = play.position.board
    if not board.barrier_sides:
        return
    for unit in changed:
        if Mark.WALL_ADVANTAGE in unit.marks and _is_barred(play.position, unit):
            play.put(play.unit(unit.id).unmarked(Mark.WALL_ADVANTAGE))
        if board.across_barriers(unit.at.hex) and (rivals := _rivals(play.position, unit)):
            for claimant in (*rivals, unit):
                claimant = play.unit(claimant.id)
                if not claimant.has(Mark.WALL_ADVANTAGE) and _must_claim(play.position, claimant):
                    _claim(play, _fellows(play.position, claimant))


def _walled(position: Position, unit: Unit) -> list[Unit]:
    """All who are across a wall or hedge from it."""
    across = position.board.across_barriers(unit.hex)
    return [other for hex in across for other in position.units_in(hex) if not other.at.floor]


def _rivals(position: Position, unit: Unit) -> list[Unit]:
    if unit.has(Mark.HIDDEN) or unit.at.floor:
        return []
    return [other for other in _walled(position, unit) if other.side != unit.side and not other.has(Mark.HIDDEN)]


def _fellows(position: Position, unit: Unit) -> list[Unit]:
    return [other for other in position.company(unit) if _able(position, other)]


def _able(position: Position, unit: Unit) -> bool:
    """A wall stands on the lower of its hexes, and is claimed from its own level."""
    board, hex = position.board, unit.hex
    at_foot = any(board.level(hex) <= board.level(near) for near in board.across_barriers(hex))
    taken = any(rival.has(Mark.WALL_ADVANTAGE) for rival in _rivals(position, unit))
    dug_in = Terrain.TRENCH in board.terrain(hex) and not unit.is_vehicle
    return at_foot and not (taken or _is_barred(position, unit) or unit.aboard or dug_in or board.sunken(hex))


def _is_barred(position: Position, unit: Unit) -> bool:
    """One in a hidden shelter seems to hold the wall like any other, or the shelter would show."""
    return bool(unit.at.floor) or not position.marks_shown(unit).isdisjoint(_BARRED)


def _must_claim(position: Position, unit: Unit) -> bool:
    return not _has_cover(position, unit) and _able(position, unit)


def _has_cover(position: Position, unit: Unit) -> bool:
    return not unit.bypass and position.board.tem(unit.hex) > 0


def _claim(play: Play, units: list[Unit]) -> None:
    play.put(*(unit.marked(Mark.WALL_ADVANTAGE) for unit in units))
    play.report(units, "event.wall-claimed", "B9.32")


def _check_claim(position: Position, order: BoundOrder) -> None:
    for unit in order.units:
        check_free(unit, "B9.32", Mark.WALL_ADVANTAGE, Mark.PINNED, Mark.TI, *_BARRED)
        if not _able(position, unit):
            raise Refusal("B9.32", "refusal.no-wall", unit=unit.name)
        if "wall" in unit.chores:
            raise Refusal("B9.322", "refusal.wall-once")


def _do_claim(play: Play, order: BoundOrder) -> None:
    """For all in the Location who can: they hold a wall together."""
    for unit in order.units:
        if not play.unit(unit.id).has(Mark.WALL_ADVANTAGE):
            _claim(play, [one.having_done("wall") for one in _fellows(play.position, unit)])


def _check_yield(position: Position, order: BoundOrder) -> None:
    for unit in order.units:
        if not (unit.has(Mark.WALL_ADVANTAGE) and _has_cover(position, unit)):
            raise Refusal("B9.323", "refusal.wall-kept", unit=unit.name)
        if "wall" in unit.chores:
            raise Refusal("B9.322", "refusal.wall-once")


def _yield(play: Play, order: BoundOrder) -> None:
    for unit in order.units:
        if holders := [one for one in play.position.company(unit) if one.has(Mark.WALL_ADVANTAGE)]:
            play.put(*(one.unmarked(Mark.WALL_ADVANTAGE).having_done("wall") for one in holders))
            play.report(holders, "event.wall-yielded", "B9.32")


_MOMENTS = (Phase.RALLY, Phase.PREP_FIRE, Phase.MOVEMENT, Phase.DEFENSIVE_FIRE, Phase.ADVANCE, Interrupt.WINDOW)
ORDERS = [
    OrderRule("claim UNITS", "B9.32", _MOMENTS, _check_claim, _do_claim, chore=True),
    OrderRule("yield UNITS", "B9.32", _MOMENTS, _check_yield, _yield, chore=True),
]
HOOKS = Hooks(units_change=[settle])
