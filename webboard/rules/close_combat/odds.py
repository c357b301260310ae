"""An attack on infantry in Close Combat, worked out but not yet made (A11.1-.19)."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from webboard.model import Gear, Kind, Mark, Position, Reason, Reasons, Unit, plus
from webboard.model.counters import MachineGun
from webboard.model.reasons import Cause, modifier
from webboard.model.rolls import EVERY_DR
from webboard.model.stacking import excess
from webboard.model.units import best_leader
from webboard.words.say import say

_RATIOS = ((1, 8), (1, 6), (1, 4), (1, 2), (1, 1), (3, 2), (2, 1), (3, 1), (4, 1), (6, 1), (8, 1), (10, 1))
EVEN = 5  # the kill number at 1-1
_HAMPERED = (Mark.CX, Mark.TI, Mark.WIRE)
_CCV = {Kind.SQUAD: 5, Kind.CREW: 4, Kind.HALF_SQUAD: 3}


class Odds(NamedTuple):
    attack: float
    defence: float
    kill_number: int
    drm: dict[str, Reasons]  # by target

    @property
    def ratio(self) -> str:
        if self.kill_number in (0, len(_RATIOS) + 1):
            return ">10-1" if self.kill_number else "<1-8"
        return "{}-{}".format(*_RATIOS[self.kill_number - 1])

    def chances(self, target: str) -> tuple[float, float]:
        """That it dies, and that the DR gives Casualty Reduction."""
        finals = [dice.original + modifier(self.drm[target]) for dice in EVERY_DR]
        return sum(final < self.kill_number for final in finals) / 36, finals.count(self.kill_number) / 36


def ccv(unit: Unit) -> int:
    """Its Close Combat Value against a vehicle, and in defence against one (A11.5)."""
    return _CCV.get(unit.counter.kind, 2)


def kill_number(attack: float, defence: float) -> int:
    ratio = attack / defence
    return bisect_right([one / other for one, other in _RATIOS], ratio) + (ratio > _RATIOS[-1][0])


def strength(position: Position, unit: Unit) -> float:
    """A vehicle strikes with its CMG, its AAMG and its exposed passengers (A11.62)."""
    if not unit.is_vehicle:
        return 1 if unit.is_smc else unit.counter.fp
    mounts = ("coaxial",) if unit.buttoned_up else ("coaxial", "aa")
    fp = sum(mg.fp for mg in unit.working(MachineGun).values() if mg.mount in mounts)
    riders = (one for one in position.passengers(unit) if unit.is_afv and one.unbroken and not one.buttoned_up)
    return (fp + sum(strength(position, one) for one in riders)) / (1 if unit.gear is Gear.STOPPED else 2)


def work_out(position: Position, units: Sequence[Unit], targets: Sequence[Unit]) -> Odds:
    attack = sum(strength(position, unit) / (2 if unit.has(Mark.PINNED) else 1) for unit in units)
    attack = max(0, attack / (2 if any(target.concealed for target in targets) else 1) + position.fire.tweak.fp)
    defence = sum(ccv(target) if units[0].is_vehicle else strength(position, target) for target in targets)
    common = of_the_attackers(position, units)
    drm = {target.id: (*common, *_of_the_target(position, target)) for target in targets}
    return Odds(attack, defence, kill_number(attack, defence), drm)


def of_the_attackers(position: Position, units: Sequence[Unit]) -> Reasons:
    ambusher = position.combat.ambusher if position.combat else None
    leader = best_leader(units) if len(units) > 1 else None
    directing = leader if leader and leader.leadership < 0 else None  # and so without his heroic DRM (A15.21)
    reasons = [plus(-1, "kind.hero", "A15.24") for unit in units if unit.is_hero and unit is not directing]
    if leader and leader.leadership < 0:  # a bad leader need not direct (A10.72)
        reasons.append(plus(leader.leadership, "drm.leader", "A11.141", Cause.LEADER, type=leader.counter.type))
    for mark in (*_HAMPERED, Mark.SHAKEN):
        if any(unit.has(mark) for unit in units):
            reasons.append(plus(1, f"mark.{mark}", "A11.1"))
    if ambusher:
        own = ambusher == units[0].side
        reasons.append(plus(-1 if own else 1, "drm.ambushing" if own else "drm.ambushed", "A11.4"))
    if over := excess(position.company(units[0])):
        reasons.append(plus(over, "drm.firer-overstacked", "A5.12"))
    if position.fire.tweak.drm:
        reasons.append(plus(position.fire.tweak.drm, "drm.agreed", ""))
    return tuple(reasons)


def _of_the_target(position: Position, target: Unit) -> list[Reason]:
    reasons = [
        plus(-1, "drm.target-marked", "A11.1", mark=say(f"mark.{mark}")) for mark in _HAMPERED if target.has(mark)
    ]
    if target.has(Mark.BROKEN):
        reasons.append(plus(-2, "drm.target-marked", "A11.16", mark=say("mark.broken")))
    leaving = position.combat.withdrawals if position.combat else {}
    if target.id in leaving:
        # One that lies low under "?" covers nobody, or the DRM would count what is there.
        covering = (friend for friend in position.company(target) if friend.is_infantry and not friend.concealed)
        staying = sum(friend.id not in leaving for friend in covering)
        reasons.append(plus(staying - 2, "drm.withdrawing", "A11.2"))
    if over := excess(position.company(target)):
        reasons.append(plus(-over, "drm.target-overstacked", "A5.131"))
    return reasons
