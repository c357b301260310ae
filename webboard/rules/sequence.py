"""The sequence of play: a game's opening, each Movement Phase with its clean-up, and the end."""

from collections.abc import Iterable

from msgspec.structs import replace

from webboard.board.hexes import Location
from webboard.rules import fates
from webboard.rules.dice import Dice
from webboard.rules.events import Event
from webboard.rules.fire.firepower import hands
from webboard.rules.fire.panzerfaust import shots_allowed
from webboard.rules.marks import FIRE_MARKS, Mark
from webboard.rules.movement.expenditure import end_move, finish
from webboard.rules.night.light import lit_hexes
from webboard.rules.night.no_move import free_watchers
from webboard.rules.play import Play
from webboard.rules.position import Position, Wreck
from webboard.rules.scenario import Placement, Scenario
from webboard.rules.state import State
from webboard.rules.steps import CheckVictory, FireWindow, Phase
from webboard.rules.units import Firing, Gear, Progress, Unit, Weapon
from webboard.words.say import say

_FOR_ONE_TURN = FIRE_MARKS | {Mark.PINNED, Mark.TI, Mark.CC, Mark.STUNNED}


def opening(scenario: Scenario) -> Play:
    """The first side's Movement Phase, about to begin."""
    setting, start = scenario.setting, scenario.start
    units = [_unit(placement) for placement in scenario.units]
    wrecks = (*map(Wreck, start.wrecks), *(Wreck(hex, burning=True) for hex in start.burning_wrecks))
    position = Position(
        setting=setting,
        attacker=setting.sides[0].id,
        nvr=scenario.nvr,
        units={unit.id: unit for unit in units},
        jitter=start.jitter,
        starshells=start.starshells,
        wrecks=wrecks,
        lit=lit_hexes(setting, start.starshells, wrecks),
        gunflashes=frozenset({*map(Location, start.gunflashes), *(unit.at for unit in units if unit.has(*FIRE_MARKS))}),
        panzerfausts={
            side.id: shots_allowed(setting, (unit for unit in units if unit.side == side.id))
            for side in setting.sides
            if side.nation == "german"
        },
    )
    play = Play(State(position, (), {}), Dice())
    _give_aliases(play)
    free_watchers(play)
    _open_phase(play)
    return play


def end_phase(play: Play) -> None:
    """Until the other phases are played, the Movement Phase is followed by their clean-up alone."""
    if play.position.move:
        end_move(play)
        finish(play, play.move.waiting)
    position = play.position
    # One that was stopped in bypass has only now got inside.
    if _arrived(position, (unit for unit in position.units.values() if unit.progress.entered)):
        _end_game(play, position.attacker)
        return
    last = position.attacker == position.setting.sides[1].id
    play.change(
        units={id: _rested(unit, position.defender) for id, unit in position.units.items()},
        move=None,
        traces={number: trace for number, trace in position.traces.items() if trace.side == position.attacker},
        residual=(),
        gunflashes=frozenset(),
        starshells=(),
        lit=lit_hexes(position.setting, (), position.wrecks),
    )
    if position.starshells:
        play.tell(Event(say("event.starshells-out"), "E1.923"))
    if last and position.turn == position.setting.turns:
        victory = position.setting.victory
        _end_game(play, position.setting.enemy_of(victory.side) if victory else None)
        return
    play.change(attacker=position.defender, turn=position.turn + last)
    play.stack.clear()
    _open_phase(play)


def check_victory(play: Play, _: CheckVictory) -> None:
    """A hex is reached once the DEFENDER has had its shot at the unit entering it."""
    if _arrived(play.position, play.position.movers):
        _end_game(play, play.position.attacker)


def _arrived(position: Position, units: Iterable[Unit]) -> bool:
    victory = position.setting.victory
    return victory is not None and any(
        unit.side == victory.side and unit.is_mmc and unit.good_order and not unit.bypass and unit.hex in victory.reach
        for unit in units
    )


def _open_phase(play: Play) -> None:
    position = play.position
    nation = position.setting.nation(position.attacker)
    play.tell(Event(say("event.turn", turn=position.turn, nation=nation), "A3.3"))
    play.then(FireWindow(opening=True), Phase())


def _end_game(play: Play, winner: str | None) -> None:
    play.stack.clear()
    play.change(over=True, winner=winner, move=None)
    nation = play.position.setting.nation(winner) if winner else None
    play.tell(Event(say("event.won", nation=nation) if nation else say("event.over"), "A26", play.position.verdict))


def _unit(placement: Placement) -> Unit:
    marks = frozenset(placement.marks)
    marker = next(iter(sorted(marks & FIRE_MARKS)), None)
    rolling = Mark.MOTION in marks
    unit = Unit(
        placement.id,
        placement.side,
        placement.counter,
        Location(placement.at),
        marks=marks,
        weapons=tuple(Weapon(gun, marker) for gun in placement.carries),
        night_class=placement.night_class,
        facing=placement.facing,
        gear=Gear.FORWARD if rolling else Gear.STOPPED,
        progress=Progress(was_in_motion=rolling),
    )
    # One that starts with a fire marker has fired all that it could.
    return replace(unit, firing=Firing(inherent=True, checks=hands(unit) - 1)) if marker else unit


def _give_aliases(play: Play) -> None:
    """One to each unit in plain view, and one to all that a side has under "?" in a Location."""
    covers: dict[tuple[str, Location], str] = {}
    for unit in fates.in_plain_order(play.position.units.values()):
        if unit.has(Mark.CONCEALED):
            if (unit.side, unit.at) not in covers:
                covers[unit.side, unit.at] = play.new_alias(unit.side)
            play.put(replace(unit, alias=covers[unit.side, unit.at]))
        elif not unit.has(Mark.HIDDEN):
            play.put(replace(unit, alias=play.new_alias(unit.side)))


def _rested(unit: Unit, next_to_move: str) -> Unit:
    """CX comes off as its side's next Movement Phase starts, but bars Double Time in that phase (A4.51)."""
    winded = unit.side == next_to_move and unit.has(Mark.CX)
    marks = unit.marks - _FOR_ONE_TURN - ({Mark.CX} if winded else set())
    return replace(
        unit,
        marks=marks | {Mark.SHAKEN} if unit.has(Mark.STUNNED) else marks,
        weapons=tuple(Weapon(weapon.gun, malfunctioned=weapon.malfunctioned) for weapon in unit.weapons),
        progress=Progress(winded=winded, was_in_motion=unit.has(Mark.MOTION)),
        firing=Firing(),
    )
