"""What a Cloaking counter holds (E1.41-.422)."""

from collections.abc import Iterable, Sequence

from webboard.model import Position, Refusal, Unit
from webboard.model.stacking import SQUADS_ALLOWED, carries_free, squad_equivalents
from webboard.rules.kernel import Units

HEAVY = 4  # PP from which a weapon weighs only 3, and cannot fire in the turn that it uncloaks


def contents(position: Position, side: str, letter: str) -> list[Unit]:
    everyone = (*position.units.values(), *position.reserve.values())
    return [unit for unit in everyone if unit.cloak == letter and unit.side == side]


def with_contents(position: Position, units: Iterable[Unit]) -> Units:
    """These units, and all that share a Cloaking counter with one."""
    found = {unit.id: unit for unit in units}
    for side, letter in dict.fromkeys([(unit.side, unit.cloak) for unit in found.values() if unit.cloak]):
        found |= {other.id: other for other in contents(position, side, letter)}
    return tuple(found.values())


def check_undivided(position: Position, units: Sequence[Unit]) -> None:
    """A counter's contents go together, and at a pace of their own (E1.422)."""
    if any(unit.cloak for unit in units):
        if len(with_contents(position, units)) > len(units):
            raise Refusal("E1.422", "refusal.cloak-divided")
        if not all(unit.cloak for unit in units):
            raise Refusal("E1.422", "refusal.cloak-mixed")


def fits(units: Sequence[Unit]) -> bool:
    """A legal stack, with no more than it carries free (E1.41-.42)."""
    load = sum(min(weapon.counter.portage, HEAVY - 1) for unit in units for weapon in unit.weapons)
    capacity = sum(carries_free(unit) for unit in units if not unit.is_dummy)
    return squad_equivalents(units) <= SQUADS_ALLOWED and load <= capacity
