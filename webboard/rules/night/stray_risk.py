"""Whether a mover must roll to stray, and its odds (E1.53, E1.531)."""

from webboard.model.marks import NightClass
from webboard.model.rolls import DR, EVERY_DR

WHITE_DIE_NEEDED = {NightClass.LAX: 1, NightClass.NORMAL: 3, NightClass.STEALTHY: 5}


def strays(night_class: NightClass, dice: DR) -> bool:
    return dice.coloured == 6 and dice.white >= WHITE_DIE_NEEDED[night_class]


def chance_to_stray(night_class: NightClass) -> float:
    return sum(strays(night_class, dice) for dice in EVERY_DR) / len(EVERY_DR)
