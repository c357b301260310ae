"""Who may take a shot at all, whatever the weapon."""

import math

from webboard.board import Location
from webboard.model import Mark, Phase, Position, Reasons, Refusal, Unit, ids, plus
from webboard.model.counters import Dismantled, ManualWeapon
from webboard.model.orders import Fire
from webboard.model.reasons import Cause, passes
from webboard.model.stacking import excess
from webboard.rules.fire.firepower import hands
from webboard.rules.fire.kinds import FireKind, first_kind
from webboard.rules.sight.visibility import sees
from webboard.words.say import say

_CANNOT_FIRE = {Mark.TI: "A4.8", Mark.MELEE: "A11.15"}
_PENALTIES = {
    Mark.CX: plus(1, "drm.cx", "A4.51"),
    Mark.ENCIRCLED: plus(1, "mark.encircled", "A7.7"),
    Mark.WIRE: plus(1, "mark.wire", "B26.31"),
    Mark.SHAKEN: plus(1, "mark.shaken", "D5.34"),
}


def check_able(position: Position, unit: Unit) -> FireKind:
    if not unit.unbroken:
        raise Refusal("D5.34" if unit.is_vehicle else "A10.4", "refusal.broken-fire", unit=unit.name)
    if not unit.may_fight:
        raise Refusal("", "refusal.manual", unit=unit.name)
    if unit.is_dummy:
        raise Refusal("A12.11", "refusal.no-fp", unit=unit.name)
    if not unit.marks.isdisjoint(_CANNOT_FIRE):
        mark = next(mark for mark in _CANNOT_FIRE if unit.has(mark))
        raise Refusal(_CANNOT_FIRE[mark], "refusal.marked", unit=unit.name, mark=say(f"mark.{mark}"))
    if unit.aboard and unit.buttoned_up:
        raise Refusal("D6.61", "refusal.buttoned-up", unit=unit.name)
    return first_kind(position, unit)


def firers_of(position: Position, side: str, order: Fire) -> tuple[Unit, ...]:
    units = position.on_board(side, order.units)
    at = position.existing(order.at)
    for unit in units:
        check_able(position, unit)
        for weapon in unit.weapons:
            if isinstance(weapon.counter, ManualWeapon) and weapon.goes_by(order.weapon or "?"):
                raise Refusal("", "refusal.manual", unit=weapon.type)
    named = [weapon for unit in units for weapon in unit.weapons if weapon.goes_by(order.weapon or "?")]
    if named and all(isinstance(weapon.counter, Dismantled) for weapon in named):
        raise Refusal("A9.8", "refusal.dismantled", weapon=named[0].type)
    if len(units) > 1:
        if len({(unit.at, unit.has(Mark.PILLBOX)) for unit in units}) > 1:
            raise Refusal("E1.75", "refusal.fire-group")
        if any(unit.is_vehicle for unit in units):
            raise Refusal("D3.5", "refusal.vehicle-group")
    if in_a_window(position, side):
        if not position.movers:
            raise Refusal("A8.1", "refusal.no-mover")
        if position.movers[0].at != at:
            raise Refusal("A8.1", "refusal.mover-elsewhere", hex=at, mover=position.movers[0].at)
    firer = units[0]
    for foe in position.foes_at(firer.at, side) if at != firer.at and not firer.has(Mark.PILLBOX) else ():
        if foe.armed and not (foe.concealed or foe.has(Mark.PILLBOX)) and sees(position, firer, foe):
            raise Refusal("A7.212", "refusal.enemy-here", unit=firer.name)
    return units


def in_a_window(position: Position, side: str) -> bool:
    return side != position.attacker and position.phase is Phase.MOVEMENT


def fires_apart(unit: Unit) -> bool:
    """It is in no fire group with the rest of its hex (D3.5, A2.8)."""
    return unit.is_vehicle or unit.has(Mark.PILLBOX)


def check_shots_left(
    position: Position, firers: tuple[Unit, ...], target: Location, ordnance: bool, repeat: bool
) -> None:
    """A Location fires as one at one target, but for a weapon that keeps its ROF (A7.55)."""
    firer = firers[0]
    if in_a_window(position, firer.side):
        _check_shots_at_mover(position, firers, ordnance)
    elif not (ordnance or repeat or fires_apart(firer)):
        earlier = {(shot.origin, shot.at) for shot in position.fire.shots if not shot.ordnance}
        if (firer.at, target) in earlier:
            raise Refusal("A7.55", "refusal.must-combine", hex=firer.at)


def _check_shots_at_mover(position: Position, firers: tuple[Unit, ...], ordnance: bool) -> None:
    """One for each whole MF or MP spent in the Location (A9.2, C6.17)."""
    assert position.move is not None
    firer, spent = firers[0], position.move.spent_here
    allowed = max(1, math.floor(spent))
    if any(one.reaction == spent and not set(one.units).isdisjoint(ids(firers)) for one in position.move.shots):
        raise Refusal("D7.2", "refusal.after-reaction", unit=firer.name)
    alike = [earlier for earlier in position.move.shots if earlier.ordnance == ordnance]
    # A squad has a hand for a Panzerfaust beside its own FP; anyone else has had its shot with one.
    counted = position.move.shots if all(hands(unit) == 1 for unit in firers) else alike
    if sum(not set(earlier.units).isdisjoint(ids(firers)) for earlier in counted) >= allowed:
        raise Refusal("C6.17" if ordnance else "A9.2", "refusal.shots", spent=spent)
    if ordnance or fires_apart(firer):
        return
    from_here = (earlier for earlier in alike if earlier.origin == firer.at)
    if sum(not any(map(fires_apart, position.present(earlier.units))) for earlier in from_here) >= allowed:
        raise Refusal("A7.55", "refusal.must-combine", hex=firer.at)


def check_may_direct(leader: Unit, directed: tuple[Unit, ...]) -> None:
    """A leader directs one unit or group in a Player Turn, as often as it fires (A7.53)."""
    if not leader.can_lead:
        raise Refusal("A7.831", "refusal.pinned-leader", unit=leader.name)
    if leader.firing.directed:
        elsewhere = not set(ids(directed)) <= set(leader.firing.directed)
    else:  # if a scenario starts him under a fire marker, he has directed only those that have fired too
        elsewhere = leader.firing.inherent and not all(unit.firing.phase for unit in directed)
    if elsewhere or leader.firing.checks or any(weapon.used for weapon in leader.weapons):
        raise Refusal("A7.53", "refusal.leader-busy", unit=leader.name)


def firers_drm(position: Position, firers: tuple[Unit, ...], leader: Unit | None) -> Reasons:
    """Any member's penalty applies to the whole attack (A7.52)."""
    reasons = (
        [plus(leader.leadership, "drm.leader", "A7.531", Cause.LEADER, type=leader.counter.type)] if leader else []
    )
    marks = frozenset().union(*(unit.marks for unit in (*firers, leader) if unit))
    reasons += [reason for mark, reason in _PENALTIES.items() if mark in marks]
    company = position.company(firers[0])
    if over := excess(company) + max(0, sum(unit.is_vehicle for unit in company) - 1):  # A5.2
        reasons.append(plus(over, "drm.firer-overstacked", "A5.12"))
    if position.fire.tweak.drm:
        reasons.append(plus(position.fire.tweak.drm, "drm.agreed", ""))
    return tuple(reasons)


def may_fire(position: Position, unit: Unit) -> bool:
    return passes(check_able, position, unit)
