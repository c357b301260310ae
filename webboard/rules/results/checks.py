"""Rolls that a leader may help with, told so that one under a "?" does not show by his modifier."""

from collections.abc import Iterable

from webboard.model import Event, Mark, Unit
from webboard.model.rolls import DR
from webboard.model.units import best_leader, inexperienced
from webboard.rules import results
from webboard.rules.kernel import Play
from webboard.words.say import Say, say


def free_to_help(unit: Unit, friends: Iterable[Unit]) -> list[Unit]:
    """Those under a "?" keep out of a check that the enemy forces on a face-up unit (A10.21)."""
    return [friend for friend in friends if unit.concealed or not friend.concealed]


def against_morale(dice: DR, drm: int, morale: int) -> Say:
    return say("why.check", roll=dice.original, drm=drm, final=dice.original + drm, morale=morale)


def tell_roll(
    play: Play, unit: Unit, key: str, rule: str, why: Say, dice: DR, leader: Unit | None = None, **params: object
) -> None:
    """While its leader is under a "?", the figures are his side's alone."""
    if unit.concealed or not (leader and play.unit(leader.id).concealed):
        play.confide(unit, key, rule, why, dice, **params)
    else:
        play.tell_why(Event(say(key, unit=unit.name, hex=unit.at, **params), rule, dice=tuple(dice)), why, unit.side)


def tell_check(
    play: Play, unit: Unit, name: Say, rule: str, why: Say, dice: DR, passed: bool, leader: Unit | None = None
) -> None:
    tell_roll(play, unit, "event.check-passed" if passed else "event.check-failed", rule, why, dice, leader, check=name)


def nerve_holds(play: Play, unit: Unit) -> bool:
    """The PAATC. One that fails it is pinned (A11.6)."""
    if not unit.is_mmc or unit.has(Mark.FANATIC, Mark.BERSERK):
        return True
    company = free_to_help(unit, play.position.company(unit))
    leader = best_leader(company)
    dice = play.roll_in_earshot(unit.side)
    drm = inexperienced(unit, company) + (leader.leadership if leader else 0)
    passed = dice.original + drm <= unit.morale
    why = against_morale(dice, drm, unit.morale)
    tell_check(play, unit, say("check.PAATC"), "A11.6", why, dice, passed)
    if not passed:
        results.pin(play, unit, "A11.6")
    return passed
