"""Heat of Battle (A15): an Original 2 on a morale check or a rally changes a man."""

from webboard.model import Kind, Mark, Position, Reasons, Unit, plus
from webboard.model.counters import HERO
from webboard.model.reasons import modifier
from webboard.model.units import inexperienced
from webboard.rules import results
from webboard.rules.kernel import Play
from webboard.rules.sight.visibility import known_enemies
from webboard.words.say import say

_SHAKEN_OFF = (Mark.BROKEN, Mark.DM, Mark.DISRUPTED, Mark.PINNED)


def roll(play: Play, unit: Unit) -> None:
    if unit.counter.kind not in (Kind.SQUAD, Kind.HALF_SQUAD, Kind.LEADER) or unit.has(Mark.BERSERK):
        return
    dice, drm = play.roll(unit.side), modifier(_drm(play.position, unit))
    final = dice.original + drm
    play.confide(unit, "event.heat", "A15.1", say("why.rolled", roll=dice.original, drm=drm, final=final), dice)
    if final <= 6:
        _breed_a_hero(play, unit)
    if 5 <= final <= 8:
        _harden(play, play.unit(unit.id))
    elif 9 <= final <= 11 or (final >= 12 and unit.has(Mark.FANATIC)):
        _go_berserk(play, unit)
    elif final >= 12:  # it would surrender, but at night nobody does outside Close Combat (E1.54)
        if not unit.has(Mark.BROKEN):
            results.break_unit(play, unit, "A15.5")
        results.disrupt(play, play.unit(unit.id), "A15.5")


def _drm(position: Position, unit: Unit) -> Reasons:
    return (
        plus(-(unit.counter.quality == "elite"), "drm.elite", "A15.1"),
        plus(unit.has(Mark.BROKEN), "mark.broken", "A15.1"),
        plus(inexperienced(unit, position.company(unit)), "mf.inexperienced", "A15.1"),
        plus(
            position.setting.traits(unit.side).heat_of_battle, "text", "A15.1", text=position.setting.nation(unit.side)
        ),
    )


def _breed_a_hero(play: Play, unit: Unit) -> None:
    """A leader breeds none, but rallies and is Fanatic from then on."""
    if unit.is_leader:
        play.put(unit.marked(Mark.FANATIC).unmarked(*_SHAKEN_OFF))
        play.confide(unit, "event.heroic", "A15.21")
    else:
        play.confide(results.join(play, unit, play.counter(unit.side, HERO), f"{unit.id}-hero"), "event.hero", "A15.21")


def _harden(play: Play, unit: Unit) -> None:
    unit = unit.unmarked(*_SHAKEN_OFF)
    if unit.counter.better:
        results.become(play, unit, unit.counter.better, "event.hardened", "A15.3")
    else:
        play.put(unit.marked(Mark.FANATIC))
        play.confide(unit, "event.fanatic", "A15.3")


def _go_berserk(play: Play, unit: Unit) -> None:
    """With no Known enemy to charge, it is hardened instead (A15.44)."""
    if unit.aboard or not known_enemies(play.position, [unit]):
        _harden(play, unit)
        return
    results.reveal(play, [unit], "A12.14", say("why.berserk"))
    unit = play.unit(unit.id).marked(Mark.BERSERK).unmarked(*_SHAKEN_OFF, Mark.CX, Mark.TI, Mark.NO_MOVE)
    play.put(unit.having(done=True) if unit.progress.spent else unit)
    play.report([unit], "event.berserk", "A15.4")
