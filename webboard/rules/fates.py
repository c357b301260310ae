"""What can befall a unit. Each change has one function, which tells its event."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webboard.rules.events import Event
from webboard.rules.marks import Mark
from webboard.rules.night.light import lit_hexes
from webboard.rules.play import Play
from webboard.rules.position import Wreck
from webboard.rules.units import Gear, Unit
from webboard.words.say import Say, say


def in_plain_order(units: Iterable[Unit]) -> list[Unit]:
    """Sorted by what an onlooker sees, so that the order of aliases tells nothing."""
    return sorted(
        units,
        key=lambda unit: (unit.at, unit.concealed, () if unit.concealed else (unit.counter.type, sorted(unit.marks))),
    )


def reveal(play: Play, units: Iterable[Unit], rule: str, why: Say) -> None:
    for unit in in_plain_order(unit.unmarked(Mark.CONCEALED, Mark.HIDDEN) for unit in units if unit.concealed):
        play.put(replace(unit, alias=play.new_alias(unit.side)))
        play.revealed = True
        play.report([unit], "event.revealed", rule, why)


def come_out_of_hiding(play: Play, units: Iterable[Unit], rule: str) -> None:
    """Hidden units of one Location go on the board under one "?"."""
    hidden = [unit.unmarked(Mark.HIDDEN).marked(Mark.CONCEALED) for unit in units if unit.has(Mark.HIDDEN)]
    if hidden:
        alias = play.new_alias(hidden[0].side)
        play.put(*(replace(unit, alias=alias) for unit in hidden))
        play.revealed = True
        play.report(hidden, "event.unhidden", rule)


def pin(play: Play, unit: Unit, rule: str, why: Say | None = None) -> None:
    if unit.has(Mark.PINNED):
        return
    shown_already = any(other.alias == unit.alias and other.has(Mark.PINNED) for other in play.position.company(unit))
    play.put(unit.marked(Mark.PINNED))
    if shown_already:  # on its "?": to tell it again would count what is underneath
        play.tell_owner(unit, Event(say("event.pinned", unit=unit.name, hex=unit.hex), rule, why))
    else:
        play.report([unit], "event.pinned", rule, why)
    chassis = unit.counter.chassis
    if chassis and not chassis.open_top:
        play.put(play.unit(unit.id).unmarked(Mark.CE))  # A7.82


def exhaust(play: Play, units: Iterable[Unit], key: str, rule: str) -> None:
    fresh = [unit for unit in units if not unit.has(Mark.CX)]
    if fresh:
        play.put(*(unit.marked(Mark.CX) for unit in fresh))
        play.report(fresh, key, rule)


def catch_at_close_quarters(play: Play, units: Sequence[Unit], rule: str) -> None:
    play.put(*(unit.marked(Mark.CC) for unit in units))
    play.report(units, "event.stuck", rule)


def make_ti(play: Play, units: Sequence[Unit], rule: str, why: Say) -> None:
    play.put(*(unit.marked(Mark.TI).unmarked(Mark.CX) for unit in units))  # A4.51
    play.report(units, "event.ti", rule, why)


def break_unit(play: Play, unit: Unit, rule: str) -> None:
    unit = _shown(play, unit)
    play.put(unit.marked(Mark.BROKEN, Mark.DM).unmarked(Mark.PINNED, Mark.CX, Mark.TI).having(assault=False))
    play.report([unit], "event.broken", rule)


def reduce(play: Play, unit: Unit, rule: str) -> None:
    """Casualty Reduction (A7.302)."""
    unit = _shown(play, unit)
    if unit.is_leader:
        _wound(play, unit)
    elif unit.counter.half:
        play.put(replace(unit, counter=unit.counter.half))
        play.report([unit], "event.reduced", rule, type=unit.counter.half.type)
    else:
        eliminate(play, unit, rule)


def eliminate(play: Play, unit: Unit, rule: str, key: str = "event.eliminated") -> None:
    unit = _shown(play, unit)
    play.change(
        units={id: other for id, other in play.position.units.items() if id != unit.id},
        fallen=play.position.fallen | {unit.id: replace(unit, marks=frozenset())},
    )
    play.report([unit], key, rule)


def wreck(play: Play, unit: Unit, rule: str, burning: bool) -> None:
    eliminate(play, unit, rule, "event.burns" if burning else "event.wrecked")
    wrecks = (*play.position.wrecks, Wreck(unit.hex, burning, unit.bypass))
    play.change(wrecks=wrecks, lit=lit_hexes(play.position.setting, play.position.starshells, wrecks))


def bog(play: Play, unit: Unit) -> None:
    play.put(_halted(unit).marked(Mark.BOGGED))
    play.report([unit], "event.bogged", "D8.2")


def immobilise(play: Play, unit: Unit, rule: str) -> None:
    play.put(_halted(unit).marked(Mark.IMMOBILISED).unmarked(Mark.BOGGED, Mark.MIRED))
    play.report([unit], "event.immobilised", rule)
    if not unit.armed:
        wreck(play, play.unit(unit.id), "D8.1", burning=False)  # an empty truck is of no more use


def stun(play: Play, unit: Unit, recall: bool) -> None:
    """D5.34: a second stun is a recall too."""
    unit = _shown(play, unit)
    recall = recall or unit.has(Mark.STUNNED, Mark.SHAKEN)
    play.put(_halted(unit).marked(Mark.RECALLED if recall else Mark.STUNNED).unmarked(Mark.CE))
    play.report([unit], "event.recalled" if recall else "event.stunned", "D5.341" if recall else "D5.34")


def _wound(play: Play, leader: Unit) -> None:
    die = play.dice.die()
    mortal = die + leader.has(Mark.WOUNDED) >= 5
    play.report_roll([leader], "event.wound-mortal" if mortal else "event.wounded", "A17.11", [die])
    if mortal:
        eliminate(play, leader, "A17.11")
    else:
        play.put(leader.marked(Mark.WOUNDED))


def _shown(play: Play, unit: Unit) -> Unit:
    """Breaking and casualties always cost the "?" (A12.14)."""
    reveal(play, [unit], "A12.14", say("why.hurt"))
    return play.unit(unit.id)


def _halted(unit: Unit) -> Unit:
    return replace(unit, gear=Gear.STOPPED).unmarked(Mark.MOTION)
