"""Leaving the game, and the VP that it is worth (A26.2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from webboard.model import Kind, Mark, Unit
from webboard.model.counters import Counter
from webboard.model.position.ground import Dropped
from webboard.model.position.victory import Score
from webboard.rules.kernel import Play
from webboard.rules.results.unveiling import reveal, shown_up
from webboard.words.say import say

_POINTS = {Kind.SQUAD: 2, Kind.CREW: 2, Kind.HALF_SQUAD: 1}  # A26.211


def points(counter: Counter) -> int:
    if counter.kind is Kind.LEADER:
        return 1 + max(0, -counter.leadership)
    return counter.chassis.points if counter.chassis else _POINTS.get(counter.kind, counter.points)


def score(play: Play, side: str, lost: int = 0, exited: int = 0) -> None:
    old = play.position.victory.scores[side]
    play.change_victory(scores=play.position.victory.scores | {side: Score(old.exited + exited, old.lost + lost)})


def eliminate(play: Play, unit: Unit, rule: str, key: str = "event.eliminated") -> None:
    """Infantry leave their weapons where they fall. A vehicle takes its passengers with it."""
    for shown in shown_up(play, unit):
        for rider in play.position.passengers(shown):
            eliminate(play, rider, rule)
        for _ in shown.weapons if shown.is_infantry else ():
            drop(play, play.unit(shown.id), 0)
        _remove(play, play.unit(shown.id))
        score(play, shown.side, lost=points(shown.counter))
        play.report([shown], key, rule)


def leave_map(play: Play, units: Sequence[Unit]) -> None:
    """They show themselves as they go, so that both sides can keep the score (A2.6, A26.23)."""
    reveal(play, units, "A2.6", say("why.exits"))
    riders = [rider for vehicle in play.now(units) for rider in play.position.passengers(vehicle)]
    for unit in play.now([*riders, *units]):
        earned = points(unit.counter) if unit.unbroken and not unit.has(Mark.RECALLED) else 0
        _remove(play, unit, Mark.EXITED)
        score(play, unit.side, exited=earned)
        play.report([unit], "event.exits", "A2.6", points=earned)


def drop(play: Play, unit: Unit, slot: int) -> None:
    """It loses its fire marker, since nothing clears that off a weapon on the ground."""
    weapon = unit.weapons[slot].rested()
    owner = play.position.setting.enemy_of(unit.side) if weapon.captured else unit.side
    play.put(unit.with_weapon(slot, None))
    play.change_ground(dropped=(*play.position.ground.dropped, Dropped(unit.at, weapon, owner)))


def _remove(play: Play, unit: Unit, *marks: Mark) -> None:
    play.take(unit)
    play.change(fallen=play.position.fallen | {unit.id: replace(unit, marks=frozenset(marks), aboard="")})
