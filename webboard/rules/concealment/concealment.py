"""Gaining and losing "?" at night (E1.3)."""

import math
from collections.abc import Iterable

from webboard.board.terrain import concealing
from webboard.model import Event, Gear, Mark, Phase, Position, Refusal, Unit
from webboard.model.phases import PLAYER_TURN
from webboard.model.stacking import excess
from webboard.model.units import by_location
from webboard.rules import results
from webboard.rules.concealment.watch import challenge
from webboard.rules.kernel import BoundOrder, Hooks, OrderRule, Play
from webboard.rules.kernel.order_rule import Interrupt
from webboard.rules.sight.visibility import WATCH_RANGE, as_shown, sees, watched
from webboard.words.say import Say, say


def after_moving(play: Play, in_trench: bool) -> None:
    """Infantry keep "?" in the dark, even running past the enemy. A vehicle loses it wherever it is seen (E1.31)."""
    position = play.position
    mover = position.movers[0]
    if not (mover.concealed or any(unit.concealed for unit in position.company(mover))):
        return
    if mover.is_vehicle:
        _lose_if_seen(play, position.movers, "A12.2", say("why.seen-moving"))
    elif mover.hex in position.night.lit and not mover.progress.assault and not in_trench:
        _lose_if_seen(play, position.movers, "E1.31", say("why.ran-in-light"))
    when_crowded(play, mover)


def when_crowded(play: Play, unit: Unit) -> None:
    company = play.position.company(unit)
    if excess(company) and any(one.concealed for one in company) and _is_seen(play, unit, math.inf):
        results.reveal(play, company, "A12.14", say("why.overstacked"))


def after_firing(play: Play, firers: Iterable[Unit]) -> None:
    """Any attack ends Cloaking, seen or not (E1.43)."""
    units = play.now(firers)
    results.reveal(play, [unit for unit in units if unit.cloak], "E1.43", say("why.fired-cloaked"))
    _lose_if_seen(play, units, "A12.14", say("why.seen-firing"))
    results.come_out_of_hiding(play, units, "A12.3")


def after_activity(play: Play, units: Iterable[Unit]) -> None:
    """Rallying, deploying, digging and the like. A hidden unit that nobody sees still goes under a "?"."""
    busy = play.now(units)
    if_seen_busy(play, busy)
    results.come_out_of_hiding(play, busy, "A12.3")


def if_seen_busy(play: Play, units: Iterable[Unit]) -> None:
    _lose_if_seen(play, units, "A12.141", say("why.seen-busy"))


def after_a_result(play: Play, targets: Iterable[Unit]) -> None:
    """A PTC or worse costs the "?" in a Good Order enemy's sight, at any range."""
    _lose_if_seen(play, targets, "A12.14", say("why.under-fire"), math.inf)


def gain(play: Play, side: str) -> None:
    """With no dr, wherever one would be made by day (A12.122, E1.32). A hidden enemy denies it only by showing."""
    for unit in _gaining(play.position, side):
        if not watched(play.position, unit, within := _denied_within(play.position, unit)):  # by one that has shown
            challenge(play, unit, within, "A12.32")
    position = play.position
    for at, units in by_location(_gaining(position, side)).items():
        for group in _groups(position, units):
            results.cover(play, group)
            play.tell(Event(say("event.concealed", hex=at, nation=position.setting.nation(side)), "E1.32"))


def _gaining(position: Position, side: str) -> list[Unit]:
    enemies = position.enemies_of(side)
    watchers = [as_shown(position, unit) for unit in enemies if unit.unbroken and not unit.has(Mark.HIDDEN)]
    bare = (unit for unit in position.units_of(side) if not (unit.concealed or unit.aboard))
    return [unit for unit in bare if _may_gain(position, unit, watchers)]


def _may_gain(position: Position, unit: Unit, watchers: list[Unit]) -> bool:
    if not all(one.may_conceal for one in (unit, *position.passengers(unit))) or unit.gear is not Gear.STOPPED:
        return False
    within = _denied_within(position, unit)
    return not any(sees(position, enemy, unit) and enemy.hex.range_to(unit.hex) <= within for enemy in watchers)


def _denied_within(position: Position, unit: Unit) -> float:
    return WATCH_RANGE if concealing(position.board.terrain(unit.hex), position.setting.month) else math.inf


def _groups(position: Position, units: list[Unit]) -> list[list[Unit]]:
    """Infantry share a "?" with those who are sheltered alike. A vehicle has its own."""
    groups: dict[object, list[Unit]] = {}
    for unit in results.in_plain_order(units):
        key = unit.id if unit.is_vehicle else as_shown(position, unit).has(Mark.PILLBOX)
        groups.setdefault(key, []).extend([unit, *position.passengers(unit)])
    return list(groups.values())


def _lose_if_seen(play: Play, units: Iterable[Unit], rule: str, why: Say, within: float = WATCH_RANGE) -> None:
    seen = [unit for unit in play.now(units) if unit.concealed and _is_seen(play, unit, within)]
    results.reveal(play, seen, rule, why)


def _is_seen(play: Play, unit: Unit, within: float) -> bool:
    return watched(play.position, unit, within) or challenge(play, unit, within, "A12.14")


def _check_show(position: Position, order: BoundOrder) -> None:
    for unit in order.units:
        if not unit.concealed or unit.is_dummy or (position.phase is Phase.SETUP and not unit.has(Mark.HIDDEN)):
            raise Refusal("A12.14", "refusal.nothing-to-show", unit=unit.name)


def _show(play: Play, order: BoundOrder) -> None:
    """A hidden unit goes on the board under "?", and any other drops its cover (A12.14, A12.3)."""
    if play.position.phase is Phase.SETUP:
        riders = [rider for unit in order.units for rider in play.position.passengers(unit)]
        play.put(*(unit.unmarked(Mark.HIDDEN).marked(Mark.CONCEALED) for unit in (*order.units, *riders)))
        tidy(play, order.side)
        return
    results.reveal(play, [unit for unit in order.units if not unit.has(Mark.HIDDEN)], "A12.14", say("why.by-choice"))
    for units in by_location(order.units).values():
        results.come_out_of_hiding(play, units, "A12.3")


def tidy(play: Play, side: str) -> None:
    """After any change: a single man who has lost his hidden MMC is hidden no longer."""
    for unit in play.position.units_of(side):
        alone = not any(one.is_mmc and one.has(Mark.HIDDEN) for one in play.position.company(unit))
        if unit.is_smc and unit.has(Mark.HIDDEN) and unit.area and alone:
            play.put(unhidden(unit))


def unhidden(unit: Unit) -> Unit:
    return unit.unmarked(Mark.HIDDEN).marked(Mark.CONCEALED) if unit.has(Mark.HIDDEN) else unit


ORDERS = [
    OrderRule(
        "show UNITS",
        "A12.14",
        (Phase.SETUP, *PLAYER_TURN, Interrupt.WINDOW),
        _check_show,
        _show,
        chore=True,
        confirmed=True,
    )
]
HOOKS = Hooks(player_turn_ends=[lambda play: gain(play, play.position.attacker)])
