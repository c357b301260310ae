"""Overrun (D7.1): a vehicle attacks the hex that it has just driven into."""

from webboard.board.hexes import Hex, Location
from webboard.board.terrain import Terrain
from webboard.model.counters import Gun
from webboard.model.marks import Mark
from webboard.model.position import Position
from webboard.model.reasons import Cause, Reasons, Refusal, plus, times, total
from webboard.model.steps import Overrun
from webboard.model.units import Gear, Unit
from webboard.rules.fire import cover
from webboard.rules.fire.aftermath import after_firing, flash, mark_fired
from webboard.rules.fire.attack import count_shot, strike, targets_under_fire
from webboard.rules.fire.firepower import jitter_shares
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.permission import firers_drm
from webboard.rules.fire.shot import TargetAttack, gathered
from webboard.rules.fire.targets import phantom
from webboard.rules.kernel.knowledge import known_to
from webboard.rules.kernel.play import Play
from webboard.rules.terrain import forts
from webboard.words.say import say

_DUG_IN = 4  # the TEM of a foxhole or trench against an overrun (B27.3)


def check_may_overrun(position: Position, vehicle: Unit, hex: Hex, gear: Gear) -> None:
    foes = [
        unit for unit in position.foes_at(Location(hex), vehicle.side) if not (unit.has(Mark.HIDDEN) or unit.aboard)
    ]
    spent = vehicle.has(Mark.BOUNDING_FIRE, Mark.RECALLED) or vehicle.firing.phase
    if gear is Gear.REVERSE or spent or all(unit.is_afv and not unit.concealed for unit in foes):
        raise Refusal("D7.1", "refusal.no-overrun", hex=hex)


def firepower(vehicle: Unit) -> Reasons:
    base = plus(4 if vehicle.working(Gun) else 2 if vehicle.is_afv else 1, "kind.vehicle", "D7.11")
    mgs = (share.mg for share in jitter_shares(vehicle, moving=True) if share.mg)
    return (base, *(plus(1.5 * mg.fp, "text", "D7.11", text=mg.type) for mg in mgs))


def overrun(play: Play, _: Overrun) -> None:
    """After the DEFENDER's fire, if the vehicle has come through it."""
    for vehicle in play.position.movers:
        if not vehicle.unbroken:
            continue
        forts.claim_cover(play, targets_under_fire(play.position, vehicle.side, vehicle.at, None))
        blows, seen = _blows(play.position, vehicle), _blows(known_to(play.position, vehicle.side), vehicle)
        dice = play.roll_in_earshot(vehicle.side)
        effects = strike(play, blows, dice, say("event.overrun", hex=vehicle.hex), "D7.1", seen=seen)
        if shares := jitter_shares(vehicle, moving=True):
            after_firing(play, shares, dice, finished=[vehicle])
        else:
            mark_fired(play, play.unit(vehicle.id), Mark.BOUNDING_FIRE, finished=True)
            flash(play, [vehicle], FireKind.BOUNDING)
        count_shot(play, [vehicle], FireKind.BOUNDING, vehicle.at, ())
        play.then(*effects)


def _blows(position: Position, vehicle: Unit) -> list[TargetAttack]:
    there = position.foes_at(vehicle.at, vehicle.side)
    foes = [unit for unit in there if not unit.has(Mark.PILLBOX) and (unit.concealed or not unit.buttoned_up)]
    targets = foes or [phantom(position, vehicle.side, vehicle.at)]
    return gathered(_blow(position, vehicle, target) for target in targets)


def _blow(position: Position, vehicle: Unit, target: Unit) -> TargetAttack:
    factors = (times(0.5, "fp.concealed", "A12.13"),) if target.concealed else ()
    fp = max(0, total((*firepower(vehicle), *factors)) + position.fire.tweak.fp)
    drm = (*_ground(position, target), *firers_drm(position, (vehicle,), None))
    return TargetAttack((target,), fp, drm, factors)


def _ground(position: Position, target: Unit) -> Reasons:
    """The TEM of the hex, or -1 in the open."""
    tem = cover.crew_cover(position, target, cover.tem_in_hex(position, target))
    if tem:
        return (tem._replace(value=_DUG_IN) if tem.kind in (Cause.ENTRENCHMENT, Terrain.TRENCH) else tem,)
    return (plus(-1, "drm.overrun-open", "D7.15"),) if cover.open_ground(position, target) else ()


STEPS = {Overrun: overrun}
