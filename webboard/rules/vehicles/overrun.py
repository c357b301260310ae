"""Overrun (D7.1): a vehicle attacks the hex that it has just driven into."""

from functools import partial

from webboard.board import Hex, Location
from webboard.model import Gear, Mark, Position, Reasons, Refusal, Unit, plus
from webboard.model.counters import Gun
from webboard.model.reasons import times, total
from webboard.model.steps import Overrun
from webboard.rules.fire import attack, cover
from webboard.rules.fire.aftermath import after_firing, count_shot, flash, mark_fired
from webboard.rules.fire.attack import TargetAttack, gathered
from webboard.rules.fire.firepower import jitter_shares
from webboard.rules.fire.kinds import FireKind
from webboard.rules.fire.permission import firers_drm
from webboard.rules.fire.targets import phantom
from webboard.rules.kernel import Play
from webboard.words.say import say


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
        attack.claim_cover(play, vehicle.side, vehicle.at)
        headline = say("event.overrun", hex=vehicle.hex)
        dice, _seen, effects = attack.resolve(play, vehicle.side, partial(_attacks, vehicle=vehicle), headline, "D7.1")
        if shares := jitter_shares(vehicle, moving=True):
            after_firing(play, shares, dice, finished=[vehicle])
        else:
            mark_fired(play, play.unit(vehicle.id), Mark.BOUNDING_FIRE, finished=True)
            flash(play, [vehicle], FireKind.BOUNDING)
        count_shot(play, [vehicle], FireKind.BOUNDING, vehicle.at, ())
        play.then(*effects)


def _attacks(position: Position, vehicle: Unit) -> list[TargetAttack]:
    there = position.foes_at(vehicle.at, vehicle.side)
    foes = [unit for unit in there if not unit.has(Mark.PILLBOX) and (unit.concealed or not unit.buttoned_up)]
    targets = foes or [phantom(position, vehicle.side, vehicle.at)]
    return gathered(_attack_on(position, vehicle, target) for target in targets)


def _attack_on(position: Position, vehicle: Unit, target: Unit) -> TargetAttack:
    factors = (times(0.5, "fp.concealed", "A12.13"),) if target.concealed else ()
    fp = max(0, total((*firepower(vehicle), *factors)) + position.fire.tweak.fp)
    drm = (*cover.against_overrun(position, target), *firers_drm(position, (vehicle,), None))
    return TargetAttack((target,), fp, drm, factors, overrun=True)


STEPS = {Overrun: overrun}
