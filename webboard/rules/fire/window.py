"""Who may take a shot in a fire window at all, whatever the weapon (A8.1)."""

import math

from webboard.rules.fire.firepower import hands
from webboard.rules.marks import Mark
from webboard.rules.night.sight import Seen, Sight, known_enemies, sight
from webboard.rules.orders import Fire
from webboard.rules.position import Position
from webboard.rules.reasons import Reasons, Refusal, plus
from webboard.rules.units import Unit, ids


def firers_of(position: Position, order: Fire) -> tuple[Unit, ...]:
    units = position.named(position.defender, order.units)
    position.on_map(order.hex)
    for unit in units:
        if unit.is_vehicle:
            raise Refusal("D3", "refusal.vehicle-fire")
        if not unit.good_order:
            raise Refusal("A10.4", "refusal.broken-fire", unit=unit.name)
        if unit.has(Mark.TI):
            raise Refusal("A4.8", "refusal.ti-fire", unit=unit.name)
    if len({unit.at for unit in units}) > 1:
        raise Refusal("E1.75", "refusal.fire-group")
    if not position.movers:
        raise Refusal("A8.1", "refusal.no-mover")
    if position.movers[0].hex != order.hex:
        raise Refusal("A8.1", "refusal.mover-elsewhere", hex=order.hex, mover=position.movers[0].hex)
    return units


def sight_of_mover(position: Position, firer: Unit) -> Sight:
    mover = position.movers[0]
    found = sight(position, firer, mover.hex, mover)
    if found.seen is Seen.NONE:
        raise Refusal(found.rule, "refusal.unseen", unit=firer.name, hex=mover.hex, why=found.why)
    if mover.hex != firer.hex and any(foe.at == firer.at and foe.armed for foe in known_enemies(position, [firer])):
        raise Refusal("A7.212", "refusal.enemy-here", unit=firer.name)
    return found


def check_shots_left(position: Position, firers: tuple[Unit, ...], panzerfaust: bool) -> None:
    """One shot for each whole MF or MP spent in the Location (A9.2, C6.17). A Location fires as one (A7.55)."""
    assert position.move is not None
    earlier = [volley for volley in position.move.volleys if volley.panzerfaust == panzerfaust]
    # A squad has a hand for a Panzerfaust beside its own FP; anyone else has had its shot with one.
    one_handed = all(hands(unit) == 1 for unit in firers)
    volleys = position.move.volleys if one_handed else earlier
    own = [volley for volley in volleys if not set(volley.units).isdisjoint(ids(firers))]
    allowed = max(1, math.floor(position.move.spent_here))
    if len(own) >= allowed:
        raise Refusal("C6.17" if panzerfaust else "A9.2", "refusal.shots", spent=position.move.spent_here)
    if not panzerfaust and sum(volley.origin == firers[0].at for volley in earlier) >= allowed:
        raise Refusal("A7.55", "refusal.must-combine", hex=firers[0].hex)


def check_may_direct(leader: Unit, directed: tuple[Unit, ...]) -> None:
    """A leader directs one unit or group in a Player Turn, as often as it fires (A7.53)."""
    if not leader.can_lead:
        raise Refusal("A7.831", "refusal.pinned-leader", unit=leader.name)
    elsewhere = leader.firing.directed and not set(ids(directed)) <= set(leader.firing.directed)
    if elsewhere or leader.firing.checks or any(weapon.used for weapon in leader.weapons):
        raise Refusal("A7.53", "refusal.leader-busy", unit=leader.name)


def firers_drm(firers: tuple[Unit, ...], leader: Unit | None) -> Reasons:
    reasons = []
    if leader:
        reasons.append(plus(leader.leadership, "drm.leader", "A7.531", type=leader.counter.type))
    if any(unit.has(Mark.CX) for unit in (*firers, leader) if unit):
        reasons.append(plus(1, "drm.cx", "A4.51"))
    return tuple(reasons)


def counts_as_concealed(target: Unit, found: Sight) -> bool:
    """Once only, whether by its "?" or by being no more than a gunflash (E1.81)."""
    return target.concealed or found.seen is Seen.FLASH
