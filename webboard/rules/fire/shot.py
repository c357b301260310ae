"""A shot of small arms and MGs: worked out, as its preview needs it, and then fired (A7, A8)."""

import math
from collections.abc import Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from webboard.board import Location
from webboard.model import Mark, Position, Reason, Reasons, Refusal, Unit, ids, plus
from webboard.model.counters import MachineGun
from webboard.model.orders import Fire, Manner
from webboard.model.position.fire import Lane
from webboard.model.reasons import times
from webboard.model.rolls import DR
from webboard.model.steps import Check, Step
from webboard.model.units import inexperienced
from webboard.rules.fire import attack, cover, ift, lanes, permission, residual, turret
from webboard.rules.fire.aftermath import after_firing, count_shot
from webboard.rules.fire.attack import TargetAttack, watch_leaders
from webboard.rules.fire.cover import LineOfFire
from webboard.rules.fire.encirclement import BY_THE_STAIRS
from webboard.rules.fire.exposure import dashes_past
from webboard.rules.fire.firepower import Aim, Share, reaching, shares, units_firing
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.targets import phantom, sight_of, sight_of_hexside, targets_in
from webboard.rules.fire.turret import Swing, swing
from webboard.rules.kernel import Play
from webboard.rules.sight.visibility import Seen, Sight
from webboard.words.say import Say, say

_LEADER_NEEDED_BEYOND = 16  # A9.4
_MANNERS = frozenset({Manner.SNAP, Manner.LANE, Manner.PIVOT})


class LocationFire(Struct, frozen=True):
    """The fire on one Location. Spraying Fire has two."""

    line: LineOfFire
    shares: tuple[Share, ...]


class Shot(Struct, frozen=True):
    order: Fire
    leader: Unit | None
    locations: tuple[LocationFire, ...]
    attacks: tuple[TargetAttack, ...]
    drm: Reasons  # the firers' own
    cowers: int  # the columns lost on doubles
    swing: Swing | None = None
    lane: Lane | None = None
    loader: Unit | None = None  # the second man at a leader's MG

    @property
    def shares(self) -> tuple[Share, ...]:
        return self.locations[0].shares

    @property
    def line(self) -> LineOfFire:
        return self.locations[0].line

    @property
    def firers(self) -> tuple[Unit, ...]:
        return units_firing(self.shares)

    @property
    def kind(self) -> FireKind:
        return max((share.kind for share in self.shares), key=list(FireKind).index)


def aim(position: Position, side: str, order: Fire) -> Shot:
    firers, leader, loader = _roles(permission.firers_of(position, side, order))
    firer, places = firers[0], _places(position, order)
    aimed_at = places[0]
    sights = [_sight(position, firer, order, at) for at in places]
    if second := leader or loader:
        permission.check_may_direct(second, firers)
    wanted = Aim(aimed_at, order.weapon, helped=loader is not None, spraying=order.spray is not None)
    wanted = replace(wanted, pivots=Manner.PIVOT in order.manner)
    fired = tuple(share for unit in firers for share in shares(position, unit, wanted))
    again = all(share.weapon and share.weapon.used for share in fired)
    for at in places:
        permission.check_shots_left(position, firers, at, ordnance=False, repeat=again)
    if firer.hex.range_to(order.hex) > _LEADER_NEEDED_BEYOND and leader is None and not firer.is_vehicle:
        raise Refusal("A9.4", "refusal.needs-leader")

    turned = swing(position, firer, [share.mg for share in fired if share.mg], order)
    own = (*permission.firers_drm(position, firers, leader), *(turned.drm if turned else ()))
    own += _of_the_group(fired, loader)
    locations = []
    for at, sight in zip(places, sights, strict=True):
        there = fired if at == aimed_at else tuple(reaching(position, one, replace(wanted, at=at)) for one in fired)
        line = cover.line_of_fire(position, firer, at, sight, snap=Manner.SNAP in order.manner)
        locations.append(LocationFire(line, there))
    lane = lanes.lay(position, fired, aimed_at) if Manner.LANE in order.manner else None
    shot = Shot(order, leader, tuple(locations), (), own, _cowers(position, firers, leader), turned, lane, loader)
    return replace(shot, attacks=_attacks(position, shot))


def check_worthwhile(shot: Shot) -> None:
    """A shot that its firer can tell would do nothing is refused, not wasted."""
    open_to_it = [one for one in shot.attacks if not one.harmless]
    if not open_to_it and shot.attacks[0].proof:
        raise Refusal("B30.113", "refusal.concrete")
    if not open_to_it:
        raise Refusal("A7.307", "refusal.armour")
    if not open_to_it[0].column():
        raise Refusal("A7.3", "refusal.too-weak", fp=open_to_it[0].fp)


def fire(play: Play, shot: Shot) -> None:
    """The shot is as its firer knows it. It falls on the truth."""
    firers, side = shot.firers, shot.firers[0].side
    for one in shot.locations:
        attack.claim_cover(play, side, one.line.at, shot.order.target)
    dice, seen, effects = attack.resolve(play, side, partial(_attacks, shot=shot), _headline(shot), _rule(shot))
    shot, shift = replace(shot, attacks=tuple(seen)), shot.cowers * dice.doubles

    cowering = _cower(play, shot) if shift else []
    if shot.swing:
        turret.turn(play, firers[0], shot.swing)
    second = shot.leader or shot.loader
    spent = after_firing(
        play, shot.shares, dice, target=shot.order.hex, leader=second, finished=cowering, lane=shot.lane
    )
    for one in shot.locations:
        at = one.line.at
        residual.leave(play, at, residual_of(play.position, shot, one, spent, shift))
        threat = any(each.threatens() for each in seen if each.at.hex == at.hex)
        encircles = threat and not any(share.at_long_range for share in one.shares)
        count_shot(play, firers, shot.kind, at, (one.line.sight.line.enters or BY_THE_STAIRS) if encircles else ())
    if shot.lane:
        lanes.open_up(play, shot.lane)
    play.then(*effects, *_protective_fire_checks(shot, dice))


def residual_of(position: Position, shot: Shot, fire: LocationFire, leaving: Iterable[Share], shift: int = 0) -> int:
    """What these of its shares leave behind in the Location, by the highest column that they have used (A8.2)."""
    arms = {(share.unit.id, share.slot) for share in leaving}
    fp = sum(share.fp for share in fire.shares if (share.unit.id, share.slot) in arms)
    fp *= max((_product(one.factors) for one in shot.attacks if one.at.hex == fire.line.at.hex), default=1)
    return residual.left_by(position, fire.line, ift.column_for(fp, shift), shot.drm)


def _attacks(position: Position, shot: Shot) -> tuple[TargetAttack, ...]:
    """On whomever this position has in the target hexes. A hex that shows no counter may still hide someone."""
    side, attacks = shot.shares[0].unit.side, []
    for one in shot.locations:
        targets = targets_in(position, side, one.line.at, shot.order.target)
        if not (targets or permission.in_a_window(position, side)):
            targets = [phantom(position, side, one.line.at)]
        attacks += attack.gathered(_attack_on(position, shot, one, target) for target in targets)
    return tuple(attacks)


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
    # A heroic leader directs where his modifier is the best and helps, and otherwise fires as a hero (A15.21).
    leaders = [one for one in leaders if not one.is_hero or (one is leaders[0] and one.leadership < 0 and units[1:])]
    troops = tuple(unit for unit in units if unit not in leaders)
    if not troops:
        gunner, *others = sorted(leaders, key=lambda unit: -len(unit.working(MachineGun)))
        return (gunner,), None, others[0] if others else None
    if (
        len(units) == 2
        and leaders
        and leaders[0].leadership >= 0
        and troops[0].is_hero
        and troops[0].working(MachineGun)
    ):
        return troops, None, leaders[0]  # he does more good at a hero's MG (A15.23)
    gunners = tuple(unit for unit in leaders[1:] if unit.working(MachineGun))
    return troops + gunners, leaders[0] if leaders else None, None


def _of_the_group(fired: tuple[Share, ...], loader: Unit | None) -> Reasons:
    heroes = [share for share in fired if share.unit.is_hero and not share.at_long_range]
    reasons = tuple(plus(-1, "kind.hero", "A15.24") for _ in heroes)
    alone = loader is None and any(share.unit.is_hero and share.mg for share in fired)
    return (*reasons, plus(1, "drm.hero-alone", "A15.23")) if alone else reasons


def _attack_on(position: Position, shot: Shot, fire: LocationFire, target: Unit) -> TargetAttack:
    drm = (*cover.on_the_ift(position, target, fire.line), *shot.drm)
    factors = _halvings(position, fire.line, target)
    factor = _product(factors)
    fp = sum(share.fp_at(factor) for share in fire.shares)
    if bonus := fp - sum(share.fp for share in fire.shares) * factor:
        factors.append(plus(bonus, "fp.assault-fire", "A7.36"))
    if position.fire.tweak.fp:
        factors.append(plus(position.fire.tweak.fp, "drm.agreed", ""))
    proof = cover.behind_concrete(position, target, fire.line.firer.hex)
    return TargetAttack((target,), max(0, fp + position.fire.tweak.fp), drm, tuple(factors), proof, shot.cowers)


def _halvings(position: Position, line: LineOfFire, target: Unit) -> list[Reason]:
    reasons = []
    far = line.firer.hex.range_to(target.hex) > _LEADER_NEEDED_BEYOND
    if (target.concealed and not target.has(Mark.PILLBOX)) or far:  # B30.7
        reasons.append(times(0.5, "fp.concealed", "A12.13"))
    elif line.sight.seen is Seen.FLASH:
        reasons.append(times(0.5, "fp.gunflash", "E1.81"))
    if line.snap:
        reasons.append(times(0.5, "fp.snap", "A8.15"))
    elif dashes_past(position, line.firer, target):
        reasons.append(times(0.5, "fp.dash", "A4.63"))
    return reasons


def _product(factors: Iterable[Reason]) -> float:
    return math.prod(reason.value for reason in factors if reason.factor)


def _cowers(position: Position, firers: tuple[Unit, ...], leader: Unit | None) -> int:
    """A7.9: any leader's direction prevents it."""
    troops = _may_cower(firers)
    if leader or not troops:
        return 0
    return 2 if any(inexperienced(unit, position.company(unit)) for unit in troops) else 1


def _may_cower(firers: Iterable[Unit]) -> list[Unit]:
    return [unit for unit in firers if unit.is_mmc and not unit.has(Mark.BERSERK, Mark.FANATIC)]


def _headline(shot: Shot) -> Say:
    kind = say("fire.spraying") if shot.order.spray else say(f"fire.{shot.kind}")
    return say("event.fire", kind=kind, origin=shot.firers[0].at, target=shot.order.at)


def _rule(shot: Shot) -> str:
    return "A9.5" if shot.order.spray else "A8.15" if Manner.SNAP in shot.order.manner else shot.kind.rule


def _cower(play: Play, shot: Shot) -> list[Unit]:
    """Random Selection says who in a group it was (A7.9)."""
    cowering = play.select(_may_cower(shot.firers))
    attacking = shot.firers[0].side == play.position.attacker
    play.report(cowering, "event.cowers-prep" if attacking else "event.cowers", "A7.9")
    return cowering


def _protective_fire_checks(shot: Shot, dice: DR) -> list[Step]:
    """The attack's own Original DR is a NMC on those who used FPF, and on their leader (A8.31)."""
    units = units_firing(share for share in shot.shares if share.kind is FireKind.PROTECTIVE)
    if not units:
        return []
    leaders = [shot.leader] if shot.leader else []
    checks = [Check(unit.id, "FPF", helpers=ids(leaders), dice=dice) for unit in (*leaders, *units)]
    return [*checks, watch_leaders([*leaders, *units])]
