"""Encirclement (A7.7): consecutive attacks on one Location from opposite sides."""

from itertools import takewhile

from webboard.board import Location
from webboard.board.hexes import DIRECTIONS, turned
from webboard.model import Mark
from webboard.rules.kernel import Play


def check(play: Play, side: str, at: Location) -> None:
    """After an attack that has just been counted. It already tells on that attack's morale checks."""
    run = takewhile(lambda shot: shot.at == at and shot.enters, reversed(play.position.fire.shots))
    ways = {frozenset(shot.enters) for shot in run}
    opposite = any(frozenset(turned(one, 3) for one in way) in ways for way in ways)
    all_round = any(all(frozenset({turned(first, by)}) in ways for by in (0, 2, 4)) for first in DIRECTIONS[:2])
    # A vehicle under a "?" takes the marker too, since it would show by going without.
    foes = (unit for unit in play.position.foes_at(at, side) if unit.is_infantry or unit.concealed)
    victims = [unit for unit in foes if not unit.has(Mark.ENCIRCLED, Mark.PILLBOX)]
    if victims and (opposite or all_round):
        play.put(*(unit.marked(Mark.ENCIRCLED) for unit in victims))
        play.report(victims, "event.encircled", "A7.7")
