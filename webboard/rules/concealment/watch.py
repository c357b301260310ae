"""A hidden unit keeps quiet, unless its owner has put it on watch. One under a "?" may be told to keep quiet.

The book lets him decide as the enemy acts (A12.14, A12.32). A question then would betray the unit, so he decides
beforehand. To count, a hidden unit has to be shown, and is never hidden again (A12.31).
"""

from msgspec.structs import replace

from webboard.model import Mark, Phase, Position, Refusal, Unit
from webboard.model.phases import PLAYER_TURN
from webboard.rules import results
from webboard.rules.kernel import BoundOrder, OrderRule, Play
from webboard.rules.kernel.order_rule import Interrupt, Moment
from webboard.rules.sight.visibility import watches
from webboard.words.say import say

_MOMENTS: tuple[Moment, ...] = (Phase.SETUP, *PLAYER_TURN, Interrupt.WINDOW)


def challenge(play: Play, unit: Unit, within: float, rule: str) -> bool:
    """The nearest hidden enemy on watch that sees the unit goes under a "?". Whether there was one."""
    position = play.position
    hidden = (enemy for enemy in position.enemies_of(unit.side) if enemy.on_watch and enemy.has(Mark.HIDDEN))
    able = [enemy for enemy in hidden if enemy.may_watch and watches(position, enemy, unit, within)]
    if able:
        nearest = min(able, key=lambda enemy: (enemy.hex.range_to(unit.hex), enemy.is_smc))
        results.come_out_of_hiding(play, [nearest], rule, say("why.on-watch"))
    return bool(able)


def _check(_: Position, order: BoundOrder) -> None:
    for unit in order.units:
        if not unit.may_watch:
            raise Refusal("A12.14", "refusal.cannot-watch", unit=unit.name)
    if all(unit.keeps_quiet == (order.task.verb == "quiet") for unit in order.units):
        raise Refusal("A12.14", f"refusal.already-{order.task.verb}", unit=order.unit.name)


def _set(play: Play, order: BoundOrder) -> None:
    on_watch = order.task.verb == "watch"
    for unit in order.units:
        play.put(replace(unit, on_watch=on_watch))
        play.confide(unit, "event.on-watch" if on_watch else "event.keeps-quiet", "A12.14")


ORDERS = [OrderRule(f"{verb} UNITS", "A12.14", _MOMENTS, _check, _set, chore=True) for verb in ("watch", "quiet")]
