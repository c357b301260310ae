"""How much harm a shot may be expected to do. It is no rule: it only ranks shots."""

from functools import cache
from statistics import fmean

from webboard.rules.fates.losses import points
from webboard.rules.fire import ift
from webboard.rules.fire.chances import Aimed
from webboard.rules.fire.shot import Blow, Shot
from webboard.rules.ordnance.to_hit import Round
from webboard.rules.rolls import EVERY_DR
from webboard.rules.units import Unit
from webboard.view.outlook import kill_numbers

_UNKNOWN_POINTS = 1.5  # a "?" may be a squad or a Dummy
_USUAL_MORALE = 7
_SHELL = 0.6  # what a hit does to infantry
_SHARES = {"burns": 1, "wrecked": 1, "immobilised": 0.5, "KIA": 1, "K": 0.8, "PTC": 0.08, ift.NO_EFFECT: 0}
_BROKEN = 0.6  # the share of its worth that a unit loses by breaking


def harm(aimed: Aimed) -> float:
    """In casualty VP."""
    if isinstance(aimed, Shot):
        return sum(_of_a_blow(aimed, blow) for blow in aimed.blows)
    return aimed.chance_ready * aimed.chance_to_hit * _of_a_hit(aimed) * _worth(aimed.target)


@cache
def chance_of_at_most(number: int) -> float:
    return sum(dice.original <= number for dice in EVERY_DR) / len(EVERY_DR)


def _of_a_blow(shot: Shot, blow: Blow) -> float:
    odds = shot.odds(blow)
    return sum(
        _worth(target) * _share(result, target.morale or _USUAL_MORALE) * count / len(EVERY_DR)
        for target in blow.targets
        for result, count in odds
    )


@cache
def _share(result: str, morale: int) -> float:
    kind, number = ift.parts(result)
    return _BROKEN * (1 - chance_of_at_most(morale - number)) + _SHARES["PTC"] if kind == "MC" else _SHARES[kind]


def _of_a_hit(round: Round) -> float:
    numbers = kill_numbers(round)
    return fmean(chance_of_at_most(number) for _, _, number in numbers) if numbers else _SHELL


def _worth(unit: Unit) -> float:
    return points(unit.counter) or _UNKNOWN_POINTS
