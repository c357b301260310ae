"""A hidden unit keeps quiet, unless its owner has put it on watch. One under a "?" may be told to keep quiet.

The book lets him decide as the enemy acts (A12.14, A12.32). A question then would betray the unit, so he decides
beforehand. To count, a hidden unit has to be shown, and is never hidden again (A12.31).
"""

from msgspec.structs import replace

from webboard.rules import fates
from webboard.rules.duty import Break, Call, Duty, Moment
from webboard.rules.marks import Mark
from webboard.rules.night.sight import watches
from webboard.rules.phases import PLAYER_TURN, Phase
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.units import Unit
from webboard.words.say import say

_MOMENTS: tuple[Moment, ...] = (Phase.SETUP, *PLAYER_TURN, Break.WINDOW)


def challenge(play: Play, unit: Unit, within: float, rule: str) -> bool:
    """The nearest hidden enemy on watch that sees the unit goes under a "?". Whether there was one."""
    position = play.position
    hidden = (enemy for enemy in position.enemies_of(unit.side) if enemy.has(Mark.HIDDEN) and enemy.may_watch)
    able = [enemy for enemy in hidden if enemy.on_watch and watches(position, enemy, unit, within)]
    if able:
        nearest = min(able, key=lambda enemy: (enemy.hex.range_to(unit.hex), enemy.is_smc))
        fates.come_out_of_hiding(play, [nearest], rule, say("why.on-watch"))
    return bool(able)


def _check(_: Position, call: Call) -> None:
    for unit in call.units:
        if not unit.may_watch:
            raise Refusal("A12.14", "refusal.cannot-watch", unit=unit.name)
    if all(unit.keeps_quiet == (call.task.verb == "quiet") for unit in call.units):
        raise Refusal("A12.14", f"refusal.already-{call.task.verb}", unit=call.unit.name)


def _set(play: Play, call: Call) -> None:
    on_watch = call.task.verb == "watch"
    for unit in call.units:
        play.put(replace(unit, on_watch=on_watch))
        play.confide(unit, "event.on-watch" if on_watch else "event.keeps-quiet", "A12.14")


DUTIES = dict.fromkeys(("watch", "quiet"), Duty("A12.14", _MOMENTS, _check, _set, chore=True))
