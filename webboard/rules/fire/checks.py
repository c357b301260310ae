"""Rolls that a leader may help with, told so that one under a "?" does not show by his modifier."""

from collections.abc import Iterable

from webboard.rules.events import Event
from webboard.rules.play import Play
from webboard.rules.rolls import DR
from webboard.rules.units import Unit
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
