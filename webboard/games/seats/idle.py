"""Whether a side has nothing to decide in its part of a phase.

A phase that passes by itself tells the table so. Between two players it passes only where both could tell already.
"""

from collections.abc import Callable

from webboard.engine import order_registry
from webboard.engine.legal_shots import marks_in_sight, may_fire
from webboard.model.counters import Kind
from webboard.model.marks import Mark
from webboard.model.phases import Phase
from webboard.model.position import Position
from webboard.model.units import Unit
from webboard.rules.close_combat.fighting import unfought
from webboard.view.view import Asked, View


def is_idle(view: View) -> bool:
    """By what the decider really has. Chores do not count."""
    if view.asked is Asked.CLOSE_COMBAT:
        return len(unfought(view.position)) < 2
    return not view.ready and not any(_may_light(view, unit) for unit in view.forces)


def _may_light(view: View, unit: Unit) -> bool:
    in_time = view.moment in order_registry.DUTIES["starshell"].moments
    return in_time and any(order_registry.offers(view.position, "starshell", (unit,)))


def looks_idle(public: Position, side: str, hiding: bool) -> bool:
    """By what both sides know, so that it tells of neither's secrets. Units off the map may always move or advance.

    `hiding` is whether the side may have hidden units.
    """
    might_act = _MIGHT_ACT.get(public.phase)
    return might_act is not None and not might_act(public, side, hiding)


def _might_rally(public: Position, side: str, hiding: bool) -> bool:
    """Or repair a weapon, or pick one up."""
    units = public.units_of(side)
    lying = {one.at for one in public.ground.dropped}

    def has_a_rallier(unit: Unit) -> bool:
        alone = side == public.attacker or unit.counter.kind is Kind.CREW
        return alone or hiding or any(other.is_leader or other.concealed for other in public.company(unit))

    return (
        any(unit.has(Mark.BROKEN) and not unit.has(Mark.MELEE) and has_a_rallier(unit) for unit in units)
        or any(weapon.malfunctioned for unit in units if unit.unbroken for weapon in unit.weapons)
        or any(unit.at in lying for unit in units if unit.unbroken)
        or (hiding and bool(lying))
        or (
            public.night.jitter and (hiding or any(unit.concealed for unit in units))
        )  # a breakdown may lie out of sight
    )


def _might_fire(public: Position, side: str, hiding: bool) -> bool:
    if hiding and (public.enemies_of(side) or public.night.gunflashes):
        return True
    # A "?" may cover some who are outside its pillbox, and some who have not fired.
    eyes = (unit.unmarked(Mark.PILLBOX) if unit.concealed else unit for unit in public.units_of(side))
    return any(marks_in_sight(public, unit) for unit in eyes if unit.concealed or _has_a_shot_left(public, unit))


def _has_a_shot_left(public: Position, unit: Unit) -> bool:
    fired_earlier = public.phase is Phase.ADVANCING_FIRE and unit.has(Mark.PREP_FIRE) and not public.fire.shots
    return may_fire(public, unit) and not fired_earlier


def _might_fire_or_light(public: Position, side: str, hiding: bool) -> bool:
    able = [unit for unit in public.units_of(side) if unit.good_order or unit.concealed]
    alarm = public.night.first_light or public.night.jitter or public.night.engines.get(public.setting.enemy_of(side))
    if alarm and (able or hiding):
        return True
    return _might_fire(public, side, hiding) or any(marks_in_sight(public, unit) for unit in able)


def _might_rout(public: Position, side: str, _hiding: bool) -> bool:
    return any(unit.has(Mark.DM) and not unit.has(Mark.MELEE, Mark.PINNED, Mark.TI) for unit in public.units_of(side))


_MIGHT_ACT: dict[Phase, Callable[[Position, str, bool], bool]] = {
    Phase.RALLY: _might_rally,
    Phase.PREP_FIRE: _might_fire_or_light,
    Phase.DEFENSIVE_FIRE: _might_fire_or_light,
    Phase.ADVANCING_FIRE: _might_fire,
    Phase.ROUT: _might_rout,
    Phase.CLOSE_COMBAT: lambda public, *_: len(unfought(public)) > 1,
}
