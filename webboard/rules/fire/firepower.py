"""What a unit may fire in the enemy's Movement Phase, and with how much FP (A7.2, A7.35, A8, A9)."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from webboard.board.hexes import Hex
from webboard.board.terrain import OBSTACLES, Terrain
from webboard.rules.counters import Kind
from webboard.rules.marks import Mark
from webboard.rules.night.sight import known_enemies
from webboard.rules.orders import INHERENT
from webboard.rules.position import Position
from webboard.rules.reasons import Reasons, Refusal, plus, times, total
from webboard.rules.units import Unit, Weapon
from webboard.words.say import say


class FireKind(StrEnum):
    FIRST = "first"
    SUBSEQUENT = "subsequent"
    PROTECTIVE = "protective"


RULES = {FireKind.FIRST: "A8.1", FireKind.SUBSEQUENT: "A8.3", FireKind.PROTECTIVE: "A8.31"}


class Share(NamedTuple):
    """A unit's own FP, or one of its MGs, in an attack."""

    unit: Unit
    gun: int | None  # which of its weapons
    kind: FireKind
    reasons: Reasons = ()

    @property
    def weapon(self) -> Weapon | None:
        return None if self.gun is None else self.unit.weapons[self.gun]

    @property
    def fp(self) -> float:
        return total(self.reasons)


def units_firing(shares: Iterable[Share]) -> tuple[Unit, ...]:
    return tuple({share.unit.id: share.unit for share in shares}.values())


def hands(unit: Unit) -> int:
    """How many things it can fire, its own FP among them (A7.351-.352)."""
    return 2 if unit.counter.kind is Kind.SQUAD else 1


def hands_free(unit: Unit) -> int:
    return hands(unit) - unit.firing.inherent - unit.firing.checks - sum(weapon.used for weapon in unit.weapons)


def shares(position: Position, unit: Unit, target: Hex, weapon: str | None, helped: bool) -> list[Share]:
    """All that the unit may fire, or just the weapon named. A lone leader's MG is `helped` by a second."""
    arms = _arms(unit, weapon)
    if unit.has(Mark.FINAL_FIRE):
        if arms != _arms(unit, None):
            raise Refusal("A8.31", "refusal.fpf-all")
        if unit.hex.range_to(target) > 1:
            raise Refusal("A8.31", "refusal.fpf-range", unit=unit.name)
        return _fired(position, unit, target, arms, FireKind.PROTECTIVE, helped)

    fresh = [arm for arm in arms if _is_fresh(unit, arm)]
    # Marked First Fire with its own FP gone, it fires again as a whole, unless a MG is named for its ROF.
    if fresh and (weapon or None in fresh or not unit.has(Mark.FIRST_FIRE)):
        return _fired(position, unit, target, fresh, FireKind.FIRST, helped)
    try:
        _check_subsequent(position, unit, target, helped)
        return _fired(position, unit, target, arms, FireKind.SUBSEQUENT, helped)
    except Refusal:
        if not fresh:
            raise
        return _fired(position, unit, target, fresh, FireKind.FIRST, helped)


def jitter_shares(unit: Unit) -> list[Share]:
    """Small arms and one MG; of a vehicle, its MGs (E1.551)."""
    kind = FireKind.SUBSEQUENT if unit.has(Mark.FIRST_FIRE) else FireKind.FIRST
    if chassis := unit.counter.chassis:
        manned = chassis.bow_mg or chassis.coaxial_mg or (chassis.aa_mg and unit.has(Mark.CE))
        return [Share(unit, None, kind)] if manned else []
    guns = sorted(_working(unit), key=lambda gun: -unit.weapons[gun].gun.fp)[:1]
    arms: list[int | None] = [*guns, None] if unit.is_mmc else [*guns]
    return [Share(unit, arm, kind) for arm in arms[: hands(unit)]]


def _working(unit: Unit) -> list[int]:
    return [gun for gun, weapon in enumerate(unit.weapons) if not weapon.malfunctioned]


def _arms(unit: Unit, weapon: str | None) -> list[int | None]:
    """None stands for its own FP."""
    arms: list[int | None] = [None] if unit.is_mmc and weapon in (None, INHERENT) else []
    arms += [gun for gun in _working(unit) if weapon in (None, unit.weapons[gun].gun.type.lower())]
    if not arms and weapon not in (None, INHERENT):
        raise Refusal("A9", "refusal.no-weapon", unit=unit.name, weapon=str(weapon)[:30].upper())
    if not arms:
        raise Refusal("A10.7", "refusal.no-fp", unit=unit.name)
    return arms


def _is_fresh(unit: Unit, arm: int | None) -> bool:
    if arm is None:
        return not unit.firing.inherent and hands_free(unit) > 0
    weapon = unit.weapons[arm]
    return weapon.marker is None and (weapon.used or hands_free(unit) > 0)


def _check_subsequent(position: Position, unit: Unit, target: Hex, helped: bool) -> None:
    if unit.is_leader and not helped:
        raise Refusal("A9.3", "refusal.leader-sustained")
    distance = unit.hex.range_to(target)
    for enemy in known_enemies(position, [unit]):
        if enemy.armed and unit.hex.range_to(enemy.hex) < distance:
            raise Refusal("A8.3", "refusal.closer-enemy", unit=unit.name, hex=enemy.hex)


def _fired(
    position: Position, unit: Unit, target: Hex, arms: list[int | None], kind: FireKind, helped: bool
) -> list[Share]:
    """The strongest of these arms that reach the target, as many as it has hands for."""
    able: list[Share] = []
    refusals: list[Refusal] = []
    for arm in arms:
        try:
            share = Share(unit, arm, kind)
            able.append(share._replace(reasons=_firepower(position, share, target, helped)))
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        raise refusals[0]
    able.sort(key=lambda share: -share.fp)
    if kind is FireKind.FIRST:
        manned = [share for share in able if share.weapon and share.weapon.used]
        chosen = manned + [share for share in able if share not in manned][: hands_free(unit)]
    else:
        chosen = able[: hands(unit)]
    return sorted(chosen, key=lambda share: share.gun is not None)


def _firepower(position: Position, share: Share, target: Hex, helped: bool) -> Reasons:
    unit, weapon, board = share.unit, share.weapon, position.board
    printed = weapon.gun if weapon else unit.counter
    name = say("text", text=printed.type) if weapon else say(f"counter.{unit.counter.kind}", type=printed.type)
    reasons = [plus(printed.fp, "fp.of", "A9" if weapon else "A1.21", name=name)]
    distance = unit.hex.range_to(target)
    if distance > 2 * printed.range:
        raise Refusal("A7.22", "refusal.out-of-range", name=name, range=distance)
    if distance > printed.range:
        if share.kind is FireKind.SUBSEQUENT:
            raise Refusal("A8.3", "refusal.subsequent-range", name=name, range=distance)
        reasons.append(times(0.5, "fp.long-range", "A7.22"))
    elif distance == 0:
        reasons.append(times(3, "fp.same-hex", "A7.21"))
    elif distance == 1 and board.level(target) - board.level(unit.hex) < 2:
        reasons.append(times(2, "fp.point-blank", "A7.21"))
    if share.kind is not FireKind.FIRST:
        reasons.append(times(0.5, f"fire.{share.kind}", RULES[share.kind]))
    if unit.has(Mark.PINNED):
        reasons.append(times(0.5, "fp.pinned", "A7.8"))
    if unit.is_leader and not helped:
        reasons.append(times(0.5, "fp.lone-leader", "A9.12"))
    heavy = weapon is not None and weapon.gun.type != "LMG"
    if wading(position, unit):
        if heavy:
            raise Refusal("B16", "refusal.mg-in-water", name=name)
        reasons.append(times(0.5, "fp.wading", "A7.23"))
    if weapon and weapon.arcs and set(weapon.arcs).isdisjoint(unit.hex.arcs_to(target)):
        raise Refusal("A9.21", "refusal.mg-arc", name=name)
    return tuple(reasons)


def wading(position: Position, unit: Unit) -> bool:
    held = position.board.terrain(unit.hex)
    return Terrain.MARSH in held or (Terrain.STREAM in held and position.board.sunken(unit.hex))


def fixes_its_arc(position: Position, unit: Unit, weapon: Weapon) -> bool:
    """A MMG or HMG in woods or a building keeps to the arc of its first shot (A9.21)."""
    return weapon.gun.type != "LMG" and bool(position.board.terrain(unit.hex) & OBSTACLES)
