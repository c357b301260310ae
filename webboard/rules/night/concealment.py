"""Losing "?" at night (E1.3)."""

import math
from collections.abc import Iterable

from webboard.rules import fates
from webboard.rules.night.sight import watched
from webboard.rules.play import Play
from webboard.rules.stacking import excess
from webboard.rules.units import Unit
from webboard.words.say import say


def after_moving(play: Play, in_trench: bool) -> None:
    """Infantry keep "?" in the dark, even running past the enemy. A vehicle loses it wherever it is seen (E1.31)."""
    position = play.position
    mover = position.movers[0]
    if not any(unit.concealed for unit in position.company(mover)):
        return
    if mover.is_vehicle and watched(position, mover):
        fates.reveal(play, position.movers, "A12.2", say("why.seen-moving"))
    elif mover.hex in position.lit and not mover.progress.assault and not in_trench and watched(position, mover):
        fates.reveal(play, position.movers, "E1.31", say("why.ran-in-light"))
    if excess(position.company(mover)) and watched(position, mover, math.inf):
        fates.reveal(play, play.position.company(mover), "A12.14", say("why.overstacked"))


def after_firing(play: Play, firers: Iterable[str]) -> None:
    units = play.position.present(firers)
    fates.reveal(play, [unit for unit in units if watched(play.position, unit)], "A12.14", say("why.seen-firing"))
    fates.come_out_of_hiding(play, play.position.present(unit.id for unit in units), "A12.3")


def after_a_result(play: Play, targets: Iterable[Unit]) -> None:
    """A PTC or worse costs the "?" in a Good Order enemy's sight, at any range."""
    seen = [unit for unit in targets if unit.concealed and watched(play.position, unit, math.inf)]
    fates.reveal(play, seen, "A12.14", say("why.under-fire"))
