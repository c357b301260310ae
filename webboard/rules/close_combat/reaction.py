"""CC Reaction Fire (D7.21): infantry fall on a vehicle that drives into their hex or past their house.

It cannot answer.
"""

import math

from webboard.model import Mark, Position, Refusal, Unit, ids
from webboard.model.position.movement import ShotAtMover
from webboard.model.reasons import Reasons, plus
from webboard.model.steps import Check, ReactionFire, Step
from webboard.rules import results
from webboard.rules.close_combat import anti_tank, street
from webboard.rules.fire import attack, cover
from webboard.rules.fire.aftermath import flash, mark_fired
from webboard.rules.fire.attack import TargetAttack
from webboard.rules.fire.kinds import FireKind
from webboard.rules.kernel import Play, Units
from webboard.rules.kernel.order_rule import check_free, check_together
from webboard.rules.results import checks
from webboard.rules.sight.visibility import sees
from webboard.rules.terrain import forts
from webboard.words.say import say

_OUT_OF_IT = (Mark.BROKEN, Mark.PINNED)


def check(position: Position, units: Units, vehicle: Unit) -> None:
    """As often as they could fire, and once for each whole MP that it has spent there (D7.2, A8.14)."""
    move = position.move
    assert move is not None
    check_together(units, "D7.21")
    for unit in units:
        check_free(unit, "D7.21", *_OUT_OF_IT, Mark.TI, Mark.MELEE, Mark.PILLBOX)
        if not unit.is_infantry or not (unit.at == vehicle.at or _is_in_a_house_beside(position, unit, vehicle)):
            raise Refusal("D7.21", "refusal.cannot-fight", unit=unit.name)
        if unit.at != vehicle.at and anti_tank.has_fired(unit):
            raise Refusal("D7.211", "refusal.has-fired", unit=unit.name)
        if sum(unit.id in shot.units for shot in move.shots) >= max(1, math.floor(move.spent_here)):
            raise Refusal("D7.2", "refusal.shots", spent=move.spent_here)


def _is_in_a_house_beside(position: Position, unit: Unit, vehicle: Unit) -> bool:
    near = unit.hex.range_to(vehicle.hex) == 1 and unit.at in street.houses_along(position, vehicle.hex)
    return near and sees(position, unit, vehicle)


def begin(play: Play, units: Units, vehicle: Unit) -> None:
    """After a PAATC, of which one is enough for each AFV. Street fighters then run out into the road (D7.211)."""
    results.reveal(play, units, "D7.21", say("why.attacks"))
    if not all(_dares(play, unit, vehicle) for unit in play.now(units)):
        return
    home = units[0].at if units[0].at != vehicle.at else None
    play.then(ReactionFire(ids(units), vehicle.id, home))
    if home:
        forts.stumble_on(play, units, vehicle.hex)
        play.put(*forts.settled(play.position, play.now(units), vehicle.at, sheltering=False))
        play.report(play.now(units), "event.runs-out", "D7.211")
        play.then(*_meet_residual(play, play.now(units)))


def _dares(play: Play, unit: Unit, vehicle: Unit) -> bool:
    faced = f"paatc {vehicle.alias}"
    if not vehicle.is_afv or faced in unit.chores:
        return True
    play.put(unit.having_done(faced))
    return checks.nerve_holds(play, play.unit(unit.id))


def react(play: Play, step: ReactionFire) -> None:
    """It counts as their fire, gunflash and all. As Final Protective Fire, its DR is also their NMC (D7.212)."""
    position = play.position
    units = [unit for unit in position.present(step.units) if not unit.has(*_OUT_OF_IT)]
    if units and step.vehicle in position.units:
        vehicle, dice = play.unit(step.vehicle), play.roll(units[0].side)
        spent = [unit for unit in units if unit.has(Mark.FINAL_FIRE)]
        units = anti_tank.attack(play, units, vehicle, dice, step.home)
        _mark(play, units, vehicle)
        play.then(*(Check(unit.id, "FPF", 0, ids(position.company(unit)), dice) for unit in spent))
    if step.home and (able := [unit for unit in play.now(units) if not unit.has(*_OUT_OF_IT, Mark.WIRE)]):
        play.put(*(unit.moved_to(*step.home).marked(*unit.marks & {Mark.CC}) for unit in able))
        play.report(play.now(able), "event.runs-back", "D7.211")
        play.then(*_meet_residual(play, play.now(able)))
    if standing := play.now(units):
        flash(play, standing, FireKind.FIRST)


def _mark(play: Play, units: list[Unit], vehicle: Unit) -> None:
    """They and all their weapons (D7.21)."""
    for unit in play.now(units):
        again = unit.has(Mark.FINAL_FIRE) or (unit.has(Mark.FIRST_FIRE) and (unit.firing.inherent or unit.is_smc))
        unit = unit.marked(Mark.CC) if vehicle.id in play.position.units else unit
        mark_fired(play, unit, Mark.FINAL_FIRE if again else Mark.FIRST_FIRE, finished=True)
    by_the_attacker = play.position.setting.side(units[0].side).role == "attacker"
    play.change_night(jitter=True, alarmed=play.position.night.alarmed or by_the_attacker)
    shot = ShotAtMover(vehicle.at, ids(units), ordnance=True, reaction=play.move.spent_here)
    play.change_move(alarm="shot", shots=(*play.move.shots, shot))


def _meet_residual(play: Play, units: Units) -> list[Step]:
    """Residual FP attacks them in the Location that they have just entered, as if by Assault Movement."""
    position, at = play.position, units[0].at
    if not (fp := position.residual_in(at)):
        return []
    attacks = attack.gathered(TargetAttack((unit,), fp, _as_if_moving(position, unit)) for unit in units)
    dice = play.roll_in_earshot(position.attacker)
    return attack.strike(play, attacks, dice, say("event.residual-attack", hex=at), "A8.22")


def _as_if_moving(position: Position, unit: Unit) -> Reasons:
    drm = cover.on_the_ift(position, unit)
    return drm if drm or not cover.open_ground(position, unit) else (plus(-1, "drm.ffmo", "A4.6"),)


STEPS = {ReactionFire: react}
