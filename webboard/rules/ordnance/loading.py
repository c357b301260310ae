"""Who fires a weapon that must first hit, which of his weapons it is, and what breaks it (C5.6, C13, A9.61)."""

from webboard.board import Location
from webboard.model import Position, Refusal, Unit
from webboard.model.counters import MachineGun
from webboard.model.orders import PANZERFAUST, Fire, Manner
from webboard.model.units import Weapon, inexperienced
from webboard.rules.fire import permission
from webboard.rules.fire.aftermath import lowered_by
from webboard.rules.fire.firepower import Aim, Share, check_weapon, is_fresh, reaching
from webboard.rules.fire.kinds import FireKind
from webboard.rules.ordnance import panzerfaust


def crew(units: tuple[Unit, ...], order: Fire) -> tuple[Unit, Unit | None]:
    """The firer, and a leader who directs him or loads for him (C13.35, C13.45)."""

    def holds(unit: Unit) -> bool:
        return any(weapon.goes_by(order.weapon or "") for weapon in unit.weapons)

    firer, *others = sorted(units, key=lambda unit: (not holds(unit), unit.is_leader))
    if not others:
        if firer.is_leader and order.weapon != PANZERFAUST:
            raise Refusal("C13.45", "refusal.needs-loader")
        return firer, None
    if len(others) > 1 or not others[0].is_leader:
        raise Refusal("C13.31", "refusal.pf-one-unit")
    permission.check_may_direct(others[0], (firer,))
    return firer, others[0]


def slot_of(position: Position, firer: Unit, order: Fire, kind: FireKind, helped: bool) -> int | None:
    """The strongest weapon of that name that is ready. None is a Panzerfaust."""
    if order.weapon == PANZERFAUST:
        panzerfaust.check_available(position, firer)
        return None
    working = [slot for slot, weapon in enumerate(firer.weapons) if _is_asked_for(weapon, order)]
    if not working:
        raise Refusal("A9", "refusal.no-weapon", unit=firer.name, weapon=str(order.weapon or "MG")[:30].upper())
    if Manner.INTENSIVE in order.manner:
        _check_intensive(firer, firer.weapons[working[0]], kind)
        ready = working
    elif not (ready := [slot for slot in working if is_fresh(position, firer, slot)]):
        raise Refusal("A7.1", "refusal.has-fired", unit=firer.name)
    slot = max(ready, key=lambda one: firer.weapons[one].played.fp)
    weapon = firer.weapons[slot]
    check_weapon(position, firer, weapon, kind, Aim(order.at, weapon.name))
    if isinstance(weapon.counter, MachineGun):
        secondary = weapon.counter.mount and not weapon.counter.rof  # of a vehicle's MGs, only its MA may try (D3.54)
        if secondary or reaching(position, Share(firer, slot, kind), Aim(Location(order.hex), helped=helped)).halved:
            raise Refusal("A9.61", "refusal.mg-against-armour")
    return slot


def fails_on(position: Position, firer: Unit, slot: int | None, order: Fire) -> int:
    """The Original To Hit DR that breaks the weapon, or hurts a Panzerfaust's firer (C13.36)."""
    if slot is None:
        return 11 if inexperienced(firer, position.company(firer)) else 12
    weapon = firer.weapons[slot]
    return weapon.played.breakdown - lowered_by(position, firer, weapon) - 2 * (Manner.INTENSIVE in order.manner)


def _is_asked_for(weapon: Weapon, order: Fire) -> bool:
    named = weapon.goes_by(order.weapon) if order.weapon else isinstance(weapon.counter, MachineGun)
    return named and not weapon.malfunctioned


def _check_intensive(firer: Unit, weapon: Weapon, kind: FireKind) -> None:
    """One more shot once its ROF is lost; on the move, after another MP (C5.6, C5.3)."""
    lost_its_rate = weapon.used and weapon.marker and not weapon.intensive
    too_soon = firer.firing.bounded and firer.progress.spent <= firer.firing.bounded[1]
    if not lost_its_rate or too_soon or kind is FireKind.ADVANCING:
        raise Refusal("C5.6", "refusal.no-intensive")
