"""A shot on the IFT, worked out but not yet fired. The preview and the attack both use it."""

from collections import Counter
from typing import NamedTuple

from webboard.rules.fire import cover, ift, window
from webboard.rules.fire.firepower import FireKind, Share, shares, units_firing
from webboard.rules.hindrances import SMOKE, hindrances
from webboard.rules.night.sight import Sight
from webboard.rules.orders import Fire
from webboard.rules.position import Position
from webboard.rules.reasons import Reason, Reasons, Refusal, modifier, plus, times
from webboard.rules.rolls import DR, EVERY_DR
from webboard.rules.stacking import excess
from webboard.rules.units import Unit, inexperienced

_LEADER_NEEDED_BEYOND = 16  # A9.4


class Blow(NamedTuple):
    """The attack as it falls on those targets that share a column and a DRM (A12.13)."""

    targets: tuple[Unit, ...]
    fp: float
    drm: Reasons
    halved: Reason | None = None

    def column(self, shift: int = 0) -> int:
        return ift.column_for(self.fp, shift)

    def result(self, dice: DR, shift: int = 0) -> str:
        target = self.targets[0]
        if target.buttoned_up:
            return ift.NO_EFFECT
        table = ift.result_on_a_truck if target.is_vehicle and not target.is_afv else ift.result
        return table(self.column(shift), dice.original + modifier(self.drm))


class Shot(NamedTuple):
    shares: tuple[Share, ...]
    leader: Unit | None
    sight: Sight
    blows: tuple[Blow, ...]
    cowers: int  # the columns lost on doubles
    residual_shift: int

    @property
    def firers(self) -> tuple[Unit, ...]:
        return units_firing(self.shares)

    @property
    def kind(self) -> FireKind:
        return max((share.kind for share in self.shares), key=list(FireKind).index)

    def shift(self, dice: DR) -> int:
        return self.cowers if dice.doubles else 0

    def odds(self, blow: Blow) -> list[tuple[str, int]]:
        """Each result with its chances in 36, the worst for the target first."""

        counts = Counter(blow.result(dice, self.shift(dice)) for dice in EVERY_DR)
        return sorted(counts.items(), key=lambda item: ift.severity(item[0]))

    def residual(self, shares: tuple[Share, ...], shift: int = 0) -> int:
        """What these of its shares leave behind."""
        halved = all(blow.halved for blow in self.blows)
        fp = sum(share.fp for share in shares) / (2 if halved else 1)
        return ift.residual(ift.column_for(fp, shift), self.residual_shift)


def aim(position: Position, order: Fire) -> Shot:
    units = window.firers_of(position, order)
    firer = units[0]
    sight = window.sight_of_mover(position, firer)
    firers, leader = _roles(units)
    if leader:
        window.check_may_direct(leader, firers)
    helped = len(firers) < len(units) and leader is None
    fired = _shares(position, firers, order, helped)
    window.check_shots_left(position, firers, panzerfaust=False)
    far = firer.hex.range_to(order.hex) > _LEADER_NEEDED_BEYOND
    if far and leader is None:
        raise Refusal("A9.4", "refusal.needs-leader")
    if all(target.buttoned_up and not target.concealed for target in position.movers):
        raise Refusal("A7.307", "refusal.armour")

    hindered = hindrances(position, firer.hex, order.hex, sight.line)
    own = window.firers_drm(firers, leader)
    if over := excess(position.company(firer)):
        own += (plus(over, "drm.firer-overstacked", "A5.12"),)
    fp = sum(share.fp for share in fired)
    blows: list[Blow] = []
    for target in sorted(position.movers, key=lambda unit: unit.concealed):
        drm = (*_against(position, firer, target, sight, hindered), *own)
        halved = times(0.5, "fp.concealed", "A12.13") if target.concealed or far else None
        if halved is None and window.counts_as_concealed(target, sight):
            halved = times(0.5, "fp.gunflash", "E1.81")
        blows = gathered(blows, Blow((target,), fp / 2 if halved else fp, drm, halved))
    if not blows[0].column():
        raise Refusal("A7.3", "refusal.too-weak", fp=blows[0].fp)

    barrier = cover.tem_of_barrier(position, firer, position.movers[0], sight)
    outside = [reason for reason in (*hindered, *own, barrier) if reason and reason.value > 0]
    shift = modifier(outside) - SMOKE * position.burns(order.hex)  # the target's own smoke is not from outside
    return Shot(fired, leader, sight, tuple(blows), _cowers(position, firers, leader), shift)


def gathered(blows: list[Blow], new: Blow) -> list[Blow]:
    for index, blow in enumerate(blows):
        if blow[1:] == new[1:]:
            return [*blows[:index], blow._replace(targets=blow.targets + new.targets), *blows[index + 1 :]]
    return [*blows, new]


def crew_cover(target: Unit, tem: Reason | None) -> Reason | None:
    """An exposed crew has +2 in place of any smaller TEM (D5.31)."""
    return plus(2, "drm.ce", "D5.31") if target.is_afv and (tem is None or tem.value < 2) else tem


def _roles(units: tuple[Unit, ...]) -> tuple[tuple[Unit, ...], Unit | None]:
    """The best leader among them directs. Leaders with no squad to direct fire a MG themselves (A9.12)."""
    leaders = sorted((unit for unit in units if unit.is_leader), key=lambda unit: unit.leadership)
    troops = tuple(unit for unit in units if not unit.is_leader)
    if not troops:
        return (max(leaders, key=lambda unit: len(unit.weapons)),), None
    gunners = tuple(unit for unit in leaders[1:] if unit.weapons)
    return troops + gunners, leaders[0] if leaders else None


def _shares(position: Position, firers: tuple[Unit, ...], order: Fire, helped: bool) -> tuple[Share, ...]:
    return tuple(share for unit in firers for share in shares(position, unit, order.hex, order.weapon, helped))


def _against(position: Position, firer: Unit, target: Unit, sight: Sight, hindered: Reasons) -> Reasons:
    tem = crew_cover(target, cover.tem(position, firer, target, sight))
    return (
        *((tem,) if tem else ()),
        *hindered,
        *cover.for_moving(position, target, sheltered=bool(tem or hindered)),
        *cover.for_crowding(position, target),
        *cover.for_night(position, firer.hex, target.hex),
    )


def _cowers(position: Position, firers: tuple[Unit, ...], leader: Unit | None) -> int:
    """A7.9: any leader's direction prevents it, and a leader himself never cowers."""
    troops = [unit for unit in firers if unit.is_mmc]
    if leader or not troops:
        return 0
    return 2 if any(inexperienced(unit, position.company(unit)) for unit in troops) else 1
