"""Infantry against a vehicle at close quarters (A11.5-.62, D7.21)."""

from collections.abc import Sequence
from typing import NamedTuple

from webboard.model import Event, Gear, Kind, Mark, Phase, Position, Reasons, Refusal, Unit, plus
from webboard.model.counters import MachineGun
from webboard.model.marks import FIRE_MARKS
from webboard.model.position.fire import Tweak
from webboard.model.reasons import modifier
from webboard.model.rolls import EVERY_DR
from webboard.model.units import inexperienced
from webboard.rules import results
from webboard.rules.close_combat.odds import ccv, of_the_attackers
from webboard.rules.fire import ift
from webboard.rules.fire.attack import result_name
from webboard.rules.kernel import Play
from webboard.words.say import say


class Attempt(NamedTuple):
    value: Reasons  # the CCV
    drm: Reasons

    def result(self, original: int) -> str:
        return ift.result_on_a_vehicle(modifier(self.value), original + modifier(self.drm))

    @property
    def chance(self) -> float:
        """Of at least immobilising it."""
        return sum(self.result(dice.original) != ift.NO_EFFECT for dice in EVERY_DR) / len(EVERY_DR)


def work_out(position: Position, units: Sequence[Unit], vehicle: Unit) -> Attempt:
    """By one unit, which one single man may join."""
    lead, *others = sorted(units, key=lambda unit: -ccv(unit))
    if lead.is_vehicle or len(others) > 1 or not all(unit.is_smc for unit in others):
        raise Refusal("A11.5", "refusal.one-against-vehicle")
    reacting = position.phase is Phase.MOVEMENT
    value = (
        plus(ccv(lead), f"kind.{lead.counter.kind}", "A11.5"),
        plus(len(others), "drm.joined", "A11.5"),
        plus(-inexperienced(lead, position.company(lead)), "mf.inexperienced", "A11.5"),
        plus(-lead.has(Mark.PINNED), "fp.pinned", "A11.5"),
        plus(-(reacting and lead.has(*FIRE_MARKS)), "drm.has-fired", "D7.213"),
    )
    drm = (*_of_the_vehicle(position, vehicle), *of_the_attackers(position, units))
    return Attempt(tuple(one for one in value if one.value), tuple(one for one in drm if one.value))


def _of_the_vehicle(position: Position, vehicle: Unit) -> Reasons:
    """Those that do not apply are 0."""
    armoured, open_top, exposed = vehicle.is_afv, vehicle.chassis.open_top, not vehicle.buttoned_up
    exposed |= vehicle.has(Mark.ABANDONED)  # D10.1
    has_mg = vehicle.unbroken and any(exposed or mg.mount != "aa" for mg in vehicle.working(MachineGun).values())
    return (
        plus(-3 * (not armoured), "drm.unarmoured", "A11.51"),
        plus(-2 * open_top, "drm.open-top", "A11.61"),
        plus(-(armoured and exposed and not open_top), "drm.ce", "A11.61"),
        plus(-(armoured and not vehicle.mobile), "drm.immobile", "A11.61"),
        plus(-(not has_mg), "drm.no-mg", "A11.51"),
        plus(2 * (vehicle.gear is not Gear.STOPPED), "fp.under-way", "A11.51"),
        plus(sum(map(_as_escort, position.company(vehicle))), "drm.escort", "A11.51"),
    )


def _as_escort(unit: Unit) -> int:
    """One that lies low under "?" guards nothing."""
    if not unit.is_mmc or unit.has(Mark.BROKEN, Mark.PINNED) or unit.buttoned_up or unit.concealed:
        return 0
    return 2 if unit.counter.kind is Kind.SQUAD else 1


def attack(play: Play, units: Sequence[Unit], vehicle: Unit) -> None:
    """Armour is no help, and those inside die with it."""
    trying, dice = work_out(play.position, units, vehicle), play.roll(units[0].side)
    result, drm = trying.result(dice.original), modifier(trying.drm)
    play.change_fire(tweak=Tweak())
    if dice.original == 2 and result != "burns":
        die = play.dice.die()
        play.tell(Event(say("event.unlikely-kill"), "A11.501", dice=(die,)))
        result = min(result, ift.UNLIKELY_KILLS.get(die, ift.NO_EFFECT), key=ift.severity)
    why = say("why.ccv", ccv=modifier(trying.value), roll=dice.original, drm=drm, final=dice.original + drm)
    play.report_roll(units, "event.cc-vehicle", "A11.5", dice, why, target=vehicle.name, result=result_name(result))
    if result == "immobilised" and not vehicle.has(Mark.IMMOBILISED):
        results.immobilise(play, vehicle, "A11.5")
    elif result in ("burns", "wrecked"):
        results.wreck(play, vehicle, "A11.5", burning=result == "burns")
    if dice.original == 12 and vehicle.is_afv and vehicle.unbroken:
        for unit in play.select(play.now(units)):
            results.reduce(play, unit, "A11.621")
