"""What can befall a unit. Each change has one function, which tells its event."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from webboard.rules.counters import Counter, Kind
from webboard.rules.events import Event
from webboard.rules.marks import FORT_MARKS, UNSEEN_MARKS, Mark
from webboard.rules.night.light import relight
from webboard.rules.play import Play
from webboard.rules.position import Dropped, Score, Wreck
from webboard.rules.units import Gear, Unit
from webboard.words.say import Say, say

_POINTS = {Kind.SQUAD: 2, Kind.CREW: 2, Kind.HALF_SQUAD: 1}  # A26.211


def points(counter: Counter) -> int:
    if counter.kind is Kind.LEADER:
        return 1 + max(0, -counter.leadership)
    return counter.chassis.points if counter.chassis else _POINTS.get(counter.kind, 0)


def score(play: Play, side: str, lost: int = 0, exited: int = 0) -> None:
    old = play.position.scores[side]
    play.change(scores=play.position.scores | {side: Score(old.exited + exited, old.lost + lost)})


def in_plain_order(units: Iterable[Unit]) -> list[Unit]:
    """Sorted by what an onlooker sees, so that the order of aliases tells nothing."""
    return sorted(
        units,
        key=lambda unit: (
            unit.at,
            unit.concealed,
            unit.has(Mark.CLOAKED),
            () if unit.concealed else (unit.counter.type, sorted(unit.marks - FORT_MARKS)),
        ),
    )


def reveal(play: Play, units: Iterable[Unit], rule: str, why: Say) -> None:
    """All under one Cloaking counter show together (E1.43), as do a vehicle and its passengers. Dummies vanish."""
    found = [unit for unit in play.now(units) if unit.concealed]
    if not found:
        return
    letters = {(unit.side, unit.cloak) for unit in found if unit.cloak}
    vehicles = {unit.aboard or unit.id for unit in found}
    everyone = play.position.units.values()
    found = [unit for unit in everyone if (unit.side, unit.cloak) in letters or (unit.aboard or unit.id) in vehicles]
    vanish(play, [unit for unit in found if unit.is_dummy], rule)
    for unit in in_plain_order(_uncovered(unit) for unit in play.now(found) if unit.concealed):
        play.put(replace(unit, alias=play.new_alias(unit.side)))
        play.revealed = True
        play.report([unit], "event.revealed", rule, why)


def vanish(play: Play, dummies: Sequence[Unit], rule: str) -> None:
    """Others hear of it only as the last thing under a "?" goes."""
    for dummy in dummies:
        play.take(dummy)
        play.change(fallen=play.position.fallen | {dummy.id: replace(dummy, marks=frozenset(), alias="", cloak="")})
        last = bool(dummy.alias) and not play.position.under([dummy.alias])
        play.revealed |= last
        play.tell(Event(say("event.dummy", hex=dummy.hex), rule, only=None if last else dummy.side))


def cover(play: Play, units: Sequence[Unit]) -> None:
    """Puts units of one Location under one new "?"."""
    alias = play.new_alias(units[0].side)
    play.put(*(replace(_uncovered(unit), alias=alias).marked(Mark.CONCEALED) for unit in units))


def come_out_of_hiding(play: Play, units: Iterable[Unit], rule: str) -> None:
    """Hidden units of one Location go on the board under one "?"."""
    hidden = [unit for unit in play.now(units) if unit.has(Mark.HIDDEN)]
    if hidden:
        riders = [rider for unit in hidden for rider in play.position.passengers(unit)]
        cover(play, [*hidden, *riders])
        play.revealed = True
        play.report(play.now(hidden), "event.unhidden", rule)


def step_apart(play: Play, units: Sequence[Unit]) -> None:
    """Those that leave others under their "?" go on under a new one."""
    going = {unit.id for unit in units}
    staying = {unit.alias for unit in play.position.units_in(units[0].hex) if (unit.aboard or unit.id) not in going}
    if leaving := [unit for unit in play.now(units) if unit.alias in staying and unit.has(Mark.CONCEALED)]:
        cover(play, [*leaving, *(rider for unit in leaving for rider in play.position.passengers(unit))])


def pin(play: Play, unit: Unit, rule: str, why: Say | None = None) -> None:
    if unit.is_dummy:
        vanish(play, [unit], "A12.14")
    if unit.has(Mark.PINNED, Mark.BERSERK) or unit.is_hero or unit.is_dummy:  # A15.2, A15.42
        return
    shown_already = any(other.alias == unit.alias and other.has(Mark.PINNED) for other in play.position.company(unit))
    play.put(unit.marked(Mark.PINNED))
    if shown_already:  # on its "?": to tell it again would count what is underneath
        play.confide(unit, "event.pinned", rule, why)
    else:
        play.report([unit], "event.pinned", rule, why)
    if unit.is_vehicle and not unit.chassis.open_top:
        play.put(play.unit(unit.id).unmarked(Mark.CE))  # A7.82


def exhaust(play: Play, units: Iterable[Unit], key: str, rule: str) -> None:
    fresh = [unit for unit in units if not unit.has(Mark.CX)]
    if fresh:
        play.put(*(unit.marked(Mark.CX) for unit in fresh))
        play.report(fresh, key, rule)


def catch_at_close_quarters(play: Play, units: Sequence[Unit], rule: str) -> None:
    if fresh := [unit for unit in units if not unit.has(Mark.CC)]:
        play.put(*(unit.marked(Mark.CC) for unit in fresh))
        play.report(fresh, "event.stuck", rule)


def make_ti(play: Play, units: Sequence[Unit], rule: str, why: Say) -> None:
    play.put(*(unit.marked(Mark.TI).unmarked(Mark.CX) for unit in units))  # A4.51
    play.report(units, "event.ti", rule, why)


def dismay(play: Play, units: Iterable[Unit], why: Say) -> None:
    """DM goes on those that are broken (A10.62)."""
    for unit in play.now(units):
        if unit.has(Mark.BROKEN) and not unit.has(Mark.DM):
            play.put(unit.marked(Mark.DM))
            play.report([unit], "event.dm", "A10.62", why)


def break_unit(play: Play, unit: Unit, rule: str) -> None:
    """A hero is wounded instead, and a berserker reduced (A15.2, A15.42)."""
    if unit.is_hero or unit.has(Mark.BERSERK):
        reduce(play, unit, rule)
        return
    for shown in _shown(play, unit):
        lost = Mark.PINNED, Mark.CX, Mark.TI, Mark.WALL_ADVANTAGE
        play.put(shown.marked(Mark.BROKEN, Mark.DM).unmarked(*lost).having(assault=False))
        play.report([shown], "event.broken", rule)


def disrupt(play: Play, unit: Unit, rule: str) -> None:
    play.put(unit.marked(Mark.DISRUPTED))
    play.report([unit], "event.disrupted", rule)


def become(play: Play, unit: Unit, type: str, key: str, rule: str) -> None:
    """Another counter takes its place."""
    counter = play.counter(unit.side, type)
    play.put(replace(unit, counter=counter))
    play.confide(unit, key, rule, type=counter.type)


def join(play: Play, beside: Unit, counter: Counter, stem: str) -> Unit:
    """A new unit in another's Location, as hidden or as sheltered as it is, and no further on in its turn."""
    marks = beside.marks & (UNSEEN_MARKS | FORT_MARKS | {Mark.NO_MOVE, Mark.MELEE, Mark.CC, Mark.WALL_ADVANTAGE})
    alias = beside.alias if beside.concealed else play.new_alias(beside.side)
    unit = Unit(play.new_id(stem), beside.side, counter, beside.at, alias, marks, cloak=beside.cloak)
    unit = replace(unit, progress=replace(beside.progress, done=True, escorts=()))
    play.put(unit.riding(play.unit(beside.aboard)) if beside.aboard else unit)
    return play.unit(unit.id)


def split(play: Play, squad: Unit, key: str, rule: str) -> None:
    """Into its two half-squads. The first keeps the weapons."""
    assert squad.counter.half is not None
    become(play, squad, squad.counter.half, key, rule)
    first = play.unit(squad.id)
    second = join(play, first, first.counter, f"{squad.id}-b")
    play.put(replace(first, id=second.id, alias=second.alias, weapons=(), progress=second.progress, observer=False))


def reduce(play: Play, unit: Unit, rule: str) -> None:
    """Casualty Reduction (A7.302)."""
    for shown in _shown(play, unit):
        if shown.is_smc:
            wound(play, shown)
        elif shown.counter.half:
            become(play, shown, shown.counter.half, "event.reduced", rule)
            score(play, shown.side, lost=1)
        else:
            eliminate(play, shown, rule)


def wound(play: Play, man: Unit) -> None:
    die = play.dice.die()
    mortal = die + man.has(Mark.WOUNDED) >= 5
    play.report_roll([man], "event.wound-mortal" if mortal else "event.wounded", "A17.11", [die])
    if mortal:
        eliminate(play, man, "A17.11")
    else:
        play.put(man.marked(Mark.WOUNDED))


def eliminate(play: Play, unit: Unit, rule: str, key: str = "event.eliminated") -> None:
    """Infantry leave their weapons where they fall. A vehicle takes its passengers with it."""
    for shown in _shown(play, unit):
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
    weapon = unit.weapons[slot]
    owner = play.position.setting.enemy_of(unit.side) if weapon.captured else unit.side
    play.put(unit.with_weapon(slot, None))
    play.change(dropped=(*play.position.dropped, Dropped(unit.hex, weapon, owner)))


def wreck(play: Play, unit: Unit, rule: str, burning: bool) -> None:
    eliminate(play, unit, rule, "event.burns" if burning else "event.wrecked")
    play.change(wrecks=(*play.position.wrecks, Wreck(unit.hex, burning, unit.bypass)))
    relight(play)


def bog(play: Play, unit: Unit) -> None:
    play.put(halted(unit).marked(Mark.BOGGED))
    play.report([unit], "event.bogged", "D8.2")


def immobilise(play: Play, unit: Unit, rule: str) -> None:
    play.put(halted(unit).marked(Mark.IMMOBILISED).unmarked(Mark.BOGGED, Mark.MIRED))
    play.report([unit], "event.immobilised", rule)
    if not unit.armed:  # a truck is of no more use
        play.put(*(rider.on_foot().having(done=True) for rider in play.position.passengers(unit)))
        wreck(play, play.unit(unit.id), "D8.1", burning=False)


def stun(play: Play, unit: Unit, recall: bool) -> None:
    """D5.34: a second stun is a recall too."""
    for shown in _shown(play, unit):
        recall = recall or shown.has(Mark.STUNNED, Mark.SHAKEN)
        marks = (Mark.STUNNED, Mark.RECALLED) if recall else (Mark.STUNNED,)
        play.put(halted(shown).marked(*marks).unmarked(Mark.CE))
        play.report([shown], "event.recalled" if recall else "event.stunned", "D5.341" if recall else "D5.34")


def shock(play: Play, unit: Unit) -> None:
    play.put(replace(halted(unit), acquired=None).marked(Mark.SHOCKED).unmarked(Mark.CE, Mark.UNCONFIRMED))
    play.report([unit], "event.shocked", "C7.42")


def halted(unit: Unit) -> Unit:
    return replace(unit, gear=Gear.STOPPED).unmarked(Mark.MOTION)


def _remove(play: Play, unit: Unit, *marks: Mark) -> None:
    play.take(unit)
    play.change(fallen=play.position.fallen | {unit.id: replace(unit, marks=frozenset(marks), aboard="")})


def _uncovered(unit: Unit) -> Unit:
    unit = replace(unit.fired(uncloaked=True), cloak="") if unit.cloak else unit
    return unit.unmarked(*UNSEEN_MARKS)


def _shown(play: Play, unit: Unit) -> tuple[Unit, ...]:
    """Breaking and casualties always cost the "?" (A12.14). Of a Dummy nothing is left."""
    reveal(play, [unit], "A12.14", say("why.hurt"))
    return play.now([unit])
