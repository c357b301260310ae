"""What becomes of those inside a stricken vehicle: survival, bailing out, and shock (D5.5-.6, D6.9, C7.42)."""

from collections.abc import Callable

from msgspec.structs import replace

from webboard.model import Mark, Phase, Unit
from webboard.model.counters import CREW
from webboard.model.units import HAZARDOUS, Progress
from webboard.rules import results
from webboard.rules.kernel import Hooks, Play
from webboard.words.say import say


def suffer(play: Play, vehicle: Unit, result: str, rule: str) -> None:
    """One of "burns", "wrecked" and "immobilised", by fire."""
    results.reveal(play, [vehicle], "A12.14", say("why.hurt"))
    vehicle = play.unit(vehicle.id)
    if result == "burns":
        results.wreck(play, vehicle, rule, burning=True)
    elif result == "wrecked":
        bail_out(play, vehicle, lambda lost: results.wreck(play, lost, rule, burning=False))
    else:
        if not vehicle.has(Mark.IMMOBILISED):
            results.immobilise(play, vehicle, rule)
        for stuck in play.now([vehicle]):
            lose_nerve(play, stuck)


def bail_out(play: Play, vehicle: Unit, destroy: Callable[[Unit], None]) -> None:
    """The crew and each passenger unit live on a DR no higher than the CS#."""
    results.reveal(play, [vehicle], "A12.14", say("why.hurt"))
    vehicle = play.unit(vehicle.id)
    crew_lives = vehicle.is_afv and _survives(play, vehicle, vehicle, (not vehicle.unbroken) + vehicle.has(Mark.SHAKEN))
    for rider in play.position.passengers(vehicle):
        if _survives(play, vehicle, rider, rider.has(Mark.BROKEN)):
            play.put(_scrambling(rider))
    if crew_lives:
        _crew_gets_out(play, vehicle)
    destroy(play.unit(vehicle.id))


def lose_nerve(play: Play, vehicle: Unit) -> None:
    """The crew of a vehicle that cannot move leaves it on a failed task check (D5.5)."""
    if vehicle.unbroken and vehicle.is_afv and not task_check(play, vehicle, "D5.5"):
        abandon(play, vehicle, "D5.5")


def abandon(play: Play, vehicle: Unit, rule: str) -> None:
    """Nobody comes back to it, so it counts as a wreck."""
    results.reveal(play, [vehicle], "A12.14", say("why.hurt"))
    vehicle = play.unit(vehicle.id)
    play.report([vehicle], "event.abandoned", rule)
    play.put(*map(_scrambling, play.position.passengers(vehicle)))
    _crew_gets_out(play, vehicle)
    results.wreck(play, vehicle, rule, burning=False)


def task_check(play: Play, vehicle: Unit, rule: str) -> bool:
    dice, drm = play.roll_in_earshot(vehicle.side), int(vehicle.has(Mark.SHAKEN))
    passed = dice.original + drm <= vehicle.morale
    why = say("why.check", roll=dice.original, drm=drm, final=dice.original + drm, morale=vehicle.morale)
    key = "event.check-passed" if passed else "event.check-failed"
    play.confide(vehicle, key, rule, why, dice, check=say("check.TC"))
    return passed


def come_round(play: Play) -> None:
    """As a Rally Phase ends, each shocked crew recovers or is a stage nearer to being given up."""
    for unit in play.position.units.values():
        if not unit.has(Mark.SHOCKED, Mark.UNCONFIRMED):
            continue
        die, first_stage = play.dice.die(), unit.has(Mark.SHOCKED)
        if die <= (2 if first_stage else 3):
            play.report_roll([unit], "event.recovers", "C7.42", [die])
            play.put(unit.unmarked(Mark.SHOCKED, Mark.UNCONFIRMED))
        elif first_stage:
            play.report_roll([unit], "event.unconfirmed", "C7.42", [die])
            play.put(unit.unmarked(Mark.SHOCKED).marked(Mark.UNCONFIRMED))
        else:
            play.report_roll([unit], "event.confirmed", "C7.42", [die])
            results.wreck(play, unit, "C7.42", burning=False)


def _survives(play: Play, vehicle: Unit, unit: Unit, drm: int) -> bool:
    dice, drm = play.roll(unit.side), int(drm)
    lives = dice.original + drm <= vehicle.chassis.survival
    why = say("why.needs", roll=dice.original, drm=drm, final=dice.original + drm, limit=vehicle.chassis.survival)
    who = "crew" if unit is vehicle else "passenger"
    play.report_roll([unit], f"event.{who}-{'survives' if lives else 'dies'}", "D5.6", dice, why)
    return lives


def _crew_gets_out(play: Play, vehicle: Unit) -> None:
    counter = play.counter(vehicle.side, CREW)
    crew = results.join(play, vehicle, counter, f"{vehicle.id}-crew")
    play.put(_scrambling(crew))
    results.score(play, vehicle.side, lost=-results.points(counter))  # the vehicle's VP count its crew


def _scrambling(unit: Unit) -> Unit:
    return replace(unit.on_foot(), progress=Progress(done=True)).having_done(HAZARDOUS)


HOOKS = Hooks(phase_ends=[(Phase.RALLY, come_round)])
