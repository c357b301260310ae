"""CC Reaction Fire (D7.21): infantry fall on a vehicle that drives into their Location. It cannot answer."""

from webboard.model import Mark, Refusal, Unit
from webboard.model.marks import FIRE_MARKS
from webboard.rules import results
from webboard.rules.close_combat import anti_tank
from webboard.rules.fire.aftermath import flash, mark_fired
from webboard.rules.fire.kinds import FireKind
from webboard.rules.kernel import Play, Units
from webboard.rules.kernel.order_rule import check_free
from webboard.rules.results import checks
from webboard.words.say import say


def check(unit: Unit, vehicle: Unit) -> None:
    check_free(unit, "D7.21", Mark.BROKEN, Mark.PINNED, Mark.TI, Mark.MELEE, Mark.PILLBOX)
    within_reach = unit.at == vehicle.at and not vehicle.bypass
    if not (unit.is_infantry and within_reach) or "fought" in unit.chores:
        raise Refusal("D7.21", "refusal.cannot-fight", unit=unit.name)


def attack(play: Play, units: Units, vehicle: Unit) -> None:
    """Against an AFV, after a PAATC. It counts as their fire, gunflash and all."""
    play.put(*(unit.having_done("fought") for unit in units))
    results.reveal(play, units, "D7.21", say("why.attacks"))
    if vehicle.is_afv and not all(checks.nerve_holds(play, unit) for unit in play.now(units)):
        return
    anti_tank.attack(play, play.now(units), vehicle)
    for unit in play.now(units):
        again = unit.has(*FIRE_MARKS)
        mark_fired(play, unit.fired(inherent=True), Mark.FINAL_FIRE if again else Mark.FIRST_FIRE, again)
    flash(play, units, FireKind.FIRST)
    by_the_attacker = play.position.setting.side(units[0].side).role == "attacker"
    play.change_night(jitter=True, alarmed=play.position.night.alarmed or by_the_attacker)
    play.change_move(alarm="shot")
