"""Lax, Normal and Stealthy (E1.6)."""

from collections import Counter
from collections.abc import Iterable

from webboard.rules.counters import Kind
from webboard.rules.marks import NightClass
from webboard.rules.position import Position
from webboard.rules.units import Unit, inexperienced

_WEIGHTS = {Kind.SQUAD: 3, Kind.HALF_SQUAD: 2}  # E.4; anything else is 1


def class_of(position: Position, unit: Unit) -> NightClass:
    if not unit.good_order:
        return NightClass.LAX
    company = position.company(unit)
    own = unit.night_class or _by_counter(position, unit, company)
    led = any(other.is_leader and other.good_order and other.id != unit.id for other in company)
    return NightClass.NORMAL if own is NightClass.LAX and led else own  # E1.63


def class_of_stack(position: Position, units: Iterable[Unit]) -> NightClass:
    """The class with the most weight; a tie goes to the worse (E.4)."""
    weights: Counter[NightClass] = Counter()
    for unit in units:
        weights[class_of(position, unit)] += _WEIGHTS.get(unit.counter.kind, 1)
    return max(NightClass, key=lambda night_class: weights[night_class])


def _by_counter(position: Position, unit: Unit, company: list[Unit]) -> NightClass:
    if unit.is_leader:
        return NightClass.STEALTHY  # E1.61
    early_german = position.setting.side(unit.side).nation == "german" and position.setting.year < 1943
    if unit.is_vehicle or early_german or inexperienced(unit, company):
        return NightClass.LAX  # E1.62
    return NightClass.NORMAL
