"""A shot on the IFT, worked out but not yet fired. The preview and the attack both use it."""

import math
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from webboard.board.hexes import Hex, Location
from webboard.model.counters import MachineGun
from webboard.model.marks import Mark
from webboard.model.orders import Fire, Manner
from webboard.model.position import Position
from webboard.model.position.fire import Lane
from webboard.model.reasons import Reason, Reasons, Refusal, modifier, plus, times
from webboard.model.rolls import DR, EVERY_DR
from webboard.model.stacking import excess
from webboard.model.units import Unit, inexperienced
from webboard.rules.fire import cover, ift, lanes, permission
from webboard.rules.fire.firepower import Aim, Share, reaching, shares, units_firing
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.targets import phantom, sight_of, sight_of_hexside, targets_in
from webboard.rules.fire.turret import Swing, swing
from webboard.rules.sight.hindrances import SMOKE, hindrances
from webboard.rules.sight.visibility import Seen, Sight

_LEADER_NEEDED_BEYOND = 16  # A9.4
_MANNERS = frozenset({Manner.SNAP, Manner.LANE})


class TargetAttack(Struct, frozen=True):
    """The attack as it falls on those targets that share a column and a DRM (A12.13)."""

    targets: tuple[Unit, ...]
    fp: float
    drm: Reasons
    factors: Reasons = ()  # what has changed its FP, beyond the firers' own reasons
    proof: bool = False  # against it, by armour or concrete

    @property
    def hex(self) -> Hex:
        return self.targets[0].hex

    @property
    def at(self) -> Location:
        return self.targets[0].at

    @property
    def covered(self) -> bool:
        """Whether it falls only on units that the firer cannot inspect."""
        return self.targets[0].concealed

    def column(self, shift: int = 0) -> int:
        return ift.column_for(self.fp, shift)

    def result(self, dice: DR, shift: int = 0) -> str:
        target = self.targets[0]
        if self.proof or target.buttoned_up:
            return ift.NO_EFFECT
        table = ift.result_on_a_truck if target.is_vehicle and not target.is_afv else ift.result
        return table(self.column(shift), dice.original + modifier(self.drm))

    def threatens(self, cowers: int = 0) -> bool:
        """Whether any DR could score a NMC, which is what DM and encirclement ask (A10.62, A7.7)."""
        best = self.result(DR(1, 1), cowers), self.result(DR(1, 2))
        return any(result not in ("PTC", ift.NO_EFFECT) for result in best)


class LocationFire(Struct, frozen=True):
    """The fire on one Location. Spraying Fire has two."""

    at: Location
    sight: Sight
    shares: tuple[Share, ...]
    hindered: Reasons
    own: Reasons  # the firers' DRM

    @property
    def hex(self) -> Hex:
        return self.at.hex


class Shot(Struct, frozen=True):
    order: Fire
    leader: Unit | None
    bursts: tuple[LocationFire, ...]
    blows: tuple[TargetAttack, ...]
    cowers: int  # the columns lost on doubles
    swing: Swing | None = None
    lane: Lane | None = None
    loader: Unit | None = None  # the second man at a leader's MG

    @property
    def shares(self) -> tuple[Share, ...]:
        return self.bursts[0].shares

    @property
    def sight(self) -> Sight:
        return self.bursts[0].sight

    @property
    def firers(self) -> tuple[Unit, ...]:
        return units_firing(self.shares)

    @property
    def kind(self) -> FireKind:
        return max((share.kind for share in self.shares), key=list(FireKind).index)

    def shift(self, dice: DR) -> int:
        return self.cowers if dice.doubles else 0

    def odds(self, blow: TargetAttack) -> list[tuple[str, int]]:
        """Each result with its chances in 36, the worst for the target first."""
        counts = Counter(blow.result(dice, self.shift(dice)) for dice in EVERY_DR)
        return sorted(counts.items(), key=lambda item: ift.severity(item[0]))


def aim(position: Position, side: str, order: Fire) -> Shot:
    firers, leader, loader = _roles(permission.firers_of(position, side, order))
    firer, places = firers[0], _places(position, order)
    aimed_at = places[0]
    sights = [_sight(position, firer, order, at) for at in places]
    if second := leader or loader:
        permission.check_may_direct(second, firers)
    wanted = Aim(
        order.hex, order.weapon, helped=loader is not None, spraying=order.spray is not None, floor=aimed_at.floor
    )
    fired = tuple(share for unit in firers for share in shares(position, unit, wanted))
    again = all(share.weapon and share.weapon.used for share in fired)
    for at in places:
        permission.check_shots_left(position, firers, at, ordnance=False, repeat=again)
    if firer.hex.range_to(order.hex) > _LEADER_NEEDED_BEYOND and leader is None and not firer.is_vehicle:
        raise Refusal("A9.4", "refusal.needs-leader")

    turned = swing(position, firer, [share.mg for share in fired if share.mg], order.hex) if firer.is_vehicle else None
    own = (*permission.firers_drm(position, firers, leader), *(turned.drm if turned else ()))
    own += _of_the_group(position, fired)
    bursts = []
    for at, sight in zip(places, sights, strict=True):
        at_hex = fired
        if at != aimed_at:
            at_hex = tuple(reaching(position, share, replace(wanted, hex=at.hex)) for share in fired)
        bursts.append(LocationFire(at, sight, at_hex, hindrances(position, firer.at, at, sight.line), own))
    lane = lanes.lay(position, fired, aimed_at) if Manner.LANE in order.manner else None
    shot = Shot(order, leader, tuple(bursts), (), _cowers(position, firers, leader), turned, lane, loader)
    return replace(shot, blows=blows_of(position, shot))


def check_worthwhile(shot: Shot) -> None:
    """A shot that its firer can tell would do nothing is refused, not wasted."""
    open_to_it = [blow for blow in shot.blows if not (blow.proof or blow.targets[0].buttoned_up)]
    if not open_to_it and shot.blows[0].proof:
        raise Refusal("B30.113", "refusal.concrete")
    if not open_to_it:
        raise Refusal("A7.307", "refusal.armour")
    if not open_to_it[0].column():
        raise Refusal("A7.3", "refusal.too-weak", fp=open_to_it[0].fp)


def blows_of(position: Position, shot: Shot) -> tuple[TargetAttack, ...]:
    """On whomever this position has in the target hexes. A hex that shows no counter may still hide someone."""
    side, blows = shot.shares[0].unit.side, list[TargetAttack]()
    for burst in shot.bursts:
        targets = targets_in(position, side, burst.at, shot.order.target)
        if not (targets or permission.in_a_window(position, side)):
            targets = [phantom(position, side, burst.at)]
        blows += gathered(_blow(position, shot, burst, target) for target in targets)
    return tuple(blows)


def residual_of(position: Position, shot: Shot, burst: LocationFire, leaving: Iterable[Share], shift: int = 0) -> int:
    """What these of its shares leave behind in the burst's hex (A8.2, A8.26)."""
    firer = shot.firers[0]
    if Manner.SNAP in shot.order.manner or not permission.in_a_window(position, firer.side):
        return 0
    arms = {(share.unit.id, share.slot) for share in leaving}
    fp = sum(share.fp for share in burst.shares if (share.unit.id, share.slot) in arms)
    fp *= max((_product(blow.factors) for blow in shot.blows if blow.hex == burst.hex), default=1)
    barrier = cover.tem_of_barrier(position, firer, burst.hex, burst.sight)
    across = barrier or cover.tem_of_bridge(position, burst.hex, burst.sight)
    outside = [reason for reason in (*burst.hindered, *burst.own, across) if reason and reason.value > 0]
    own_smoke = SMOKE if burst.hex in position.smoke else 0  # a hindrance, but not from outside
    return ift.residual(ift.column_for(fp, shift), modifier(outside) - own_smoke)


def gathered(singles: Iterable[TargetAttack]) -> list[TargetAttack]:
    """Blows on one unit each, joined where they are alike: on those in plain view first, and the hidden last."""

    def plainness(blow: TargetAttack) -> tuple[bool, bool, bool]:
        target = blow.targets[0]
        return target.concealed, target.has(Mark.HIDDEN), bool(target.aboard)

    blows: list[TargetAttack] = []
    for single in sorted(singles, key=plainness):
        place = next((place for place, blow in enumerate(blows) if _joins(single, blow)), None)
        if place is None:
            blows.append(single)
        else:
            blows[place] = replace(blows[place], targets=blows[place].targets + single.targets)
    return blows


def _joins(single: TargetAttack, blow: TargetAttack) -> bool:
    """A vehicle's results are of another kind. A hidden unit would show in a Random Selection among face-up ones."""
    one, other = single.targets[0], blow.targets[-1]
    if one.is_vehicle or other.is_vehicle or one.buttoned_up != other.buttoned_up:
        return False
    if one.has(Mark.HIDDEN) and not other.concealed:
        return False
    return (single.fp, modifier(single.drm), single.proof) == (blow.fp, modifier(blow.drm), blow.proof)


def _places(position: Position, order: Fire) -> tuple[Location, ...]:
    if odd := set(order.manner) - _MANNERS:
        raise Refusal("A7.1", "refusal.manner", word=min(odd))
    if order.spray is None:
        return (order.at,)
    if not order.hex.direction_to(position.on_map(order.spray)) or order.manner:
        raise Refusal("A9.5", "refusal.spray-hexes")
    return order.at, position.existing(order.at._replace(hex=order.spray))


def _sight(position: Position, firer: Unit, order: Fire, at: Location) -> Sight:
    if Manner.SNAP not in order.manner:
        return sight_of(position, firer, at, targets_in(position, firer.side, at, order.target))
    if not permission.in_a_window(position, firer.side) or Manner.LANE in order.manner:
        raise Refusal("A8.15", "refusal.no-snap")
    return sight_of_hexside(position, firer)


def _roles(units: tuple[Unit, ...]) -> tuple[tuple[Unit, ...], Unit | None, Unit | None]:
    """The firers, their leader and a loader. The best leader directs; with nobody to direct, he fires a MG (A9.12)."""
    leaders = sorted((unit for unit in units if unit.is_leader), key=lambda unit: unit.leadership)
    troops = tuple(unit for unit in units if not unit.is_leader)
    if not troops:
        gunner, *others = sorted(leaders, key=lambda unit: -len(unit.working(MachineGun)))
        return (gunner,), None, others[0] if others else None
    gunners = tuple(unit for unit in leaders[1:] if unit.working(MachineGun))
    return troops + gunners, leaders[0] if leaders else None, None


def _of_the_group(position: Position, fired: tuple[Share, ...]) -> Reasons:
    firer = fired[0].unit
    heroes = [share for share in fired if share.unit.is_hero and not share.at_long_range]
    reasons = [plus(-1, "kind.hero", "A15.24") for _ in heroes]
    if not (firer.is_vehicle or firer.aboard) and (over := excess(position.company(firer))):
        reasons.append(plus(over, "drm.firer-overstacked", "A5.12"))
    return tuple(reasons)


def _blow(position: Position, shot: Shot, burst: LocationFire, target: Unit) -> TargetAttack:
    firer, snap = shot.shares[0].unit, Manner.SNAP in shot.order.manner
    tem = None if snap else cover.crew_cover(position, target, cover.tem(position, firer, target, burst.sight))
    drm = (
        *((tem,) if tem else ()),
        *burst.hindered,
        *(() if snap else cover.for_moving(position, target, sheltered=bool(tem or burst.hindered))),
        *cover.for_crowding(position, target),
        *cover.for_night(position, firer.at, target.hex),
        *burst.own,
    )
    factors = _halvings(position, firer, target, burst.sight, snap)
    factor = _product(factors)
    fp = sum(share.fp_at(factor) for share in burst.shares)
    if bonus := fp - sum(share.fp for share in burst.shares) * factor:
        factors.append(plus(bonus, "fp.assault-fire", "A7.36"))
    if position.fire.tweak.fp:
        factors.append(plus(position.fire.tweak.fp, "drm.agreed", ""))
    proof = cover.behind_concrete(position, target, firer.hex)
    return TargetAttack((target,), max(0, fp + position.fire.tweak.fp), drm, tuple(factors), proof)


def _halvings(position: Position, firer: Unit, target: Unit, sight: Sight, snap: bool) -> list[Reason]:
    reasons = []
    far = firer.hex.range_to(target.hex) > _LEADER_NEEDED_BEYOND
    if (target.concealed and not target.has(Mark.PILLBOX)) or far:  # B30.7
        reasons.append(times(0.5, "fp.concealed", "A12.13"))
    elif sight.seen is Seen.FLASH:
        reasons.append(times(0.5, "fp.gunflash", "E1.81"))
    if snap:
        reasons.append(times(0.5, "fp.snap", "A8.15"))
    elif target.progress.dash and target.progress.entered == 1 and cover.is_moving(position, target):
        reasons.append(times(0.5, "fp.dash", "A4.63"))
    return reasons


def _product(factors: Iterable[Reason]) -> float:
    return math.prod(reason.value for reason in factors if reason.factor)


def _cowers(position: Position, firers: tuple[Unit, ...], leader: Unit | None) -> int:
    """A7.9: any leader's direction prevents it."""
    troops = may_cower(firers)
    if leader or not troops:
        return 0
    return 2 if any(inexperienced(unit, position.company(unit)) for unit in troops) else 1


def may_cower(firers: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in firers if unit.is_mmc and not unit.has(Mark.BERSERK, Mark.FANATIC)]
