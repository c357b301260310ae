"""The sequence of play (A3): what happens by itself as each phase begins and ends."""

from collections.abc import Callable

from msgspec.structs import replace

from webboard.model.events import Event
from webboard.model.marks import FIRE_MARKS, Mark
from webboard.model.phases import PLAYER_TURN, Phase
from webboard.model.steps import BeginCombat, BeginPhase, EndPhase, FireWindow, ForcedMoves, Part, Step
from webboard.model.units import Firing, Progress, Unit
from webboard.rules import victory
from webboard.rules.close_combat import fighting
from webboard.rules.concealment import concealment
from webboard.rules.kernel.play import Play
from webboard.rules.morale import rout
from webboard.rules.movement import advance, moving
from webboard.rules.night import no_move, weather
from webboard.rules.results import crews
from webboard.rules.sight.light import relight
from webboard.words.say import say

_FOR_ONE_TURN = frozenset({Mark.PINNED, Mark.TI, Mark.CC, Mark.STUNNED})
_RULES = dict(zip(PLAYER_TURN, (f"A3.{number}" for number in range(1, 9)), strict=True))


def begin_phase(play: Play, step: BeginPhase) -> None:
    play.change(phase=step.phase)
    play.change_fire(shots=())
    _for_all(play, lambda unit: replace(unit, chores=frozenset()) if unit.chores else unit)
    open_phase(play)
    position = play.position
    if step.phase is Phase.RALLY and position.player_turn != (1, position.setting.sides[0].id):
        weather.roll_for_change(play)
    elif step.phase is Phase.MOVEMENT:
        _for_all(play, lambda unit: _ready_to_move(unit, position.attacker))
        no_move.as_movement_begins(play)
    elif step.phase is Phase.ROUT:
        rout.dismay_the_exposed(play)


def open_phase(play: Play) -> None:
    """Each side's part of it, the ATTACKER's first."""
    position = play.position
    phase, attacker, defender = position.phase, Part(position.attacker), Part(position.defender)
    parts: list[Step] = [attacker]
    if phase is Phase.MOVEMENT:
        parts = [FireWindow(position.defender, opening=True), ForcedMoves(), attacker]
    elif phase is Phase.DEFENSIVE_FIRE:
        parts = [defender]
    elif phase in (Phase.RALLY, Phase.ROUT):
        parts = [attacker, defender]
    nation = position.setting.nation(position.attacker)
    play.tell(Event(say("event.phase", turn=position.turn, nation=nation, phase=say(f"phase.{phase}")), _RULES[phase]))
    play.then(*parts, EndPhase())


def jump_to(play: Play, phase: Phase, attacker: str) -> None:
    """Drops whatever is open, and begins that phase. Markers and light stay as they are."""
    _clear_up(play, Phase.MOVEMENT)
    if play.position.phase is Phase.RALLY:
        _for_all(play, _repairs_over)
    if attacker != play.position.attacker:
        _for_all(play, lambda unit: replace(unit, progress=Progress(was_in_motion=unit.has(Mark.MOTION))))
    _for_all(play, lambda unit: unit.having(advanced=False))
    _for_both(play, mmc_rallied=False, starshell_tries=frozenset())
    play.change(attacker=attacker)
    play.change_close_combat(combat=None, fought=frozenset())
    play.stack[:] = [BeginPhase(phase)]


def end_phase(play: Play, step: EndPhase) -> None:
    """A phase ends only when every Close Combat is fought, and nothing follows one that has won the game."""
    phase = play.position.phase
    if phase is not Phase.CLOSE_COMBAT:
        play.then(BeginPhase(PLAYER_TURN[PLAYER_TURN.index(phase) + 1]))
        _clear_up(play, phase)
    victory.check_conditions(play)
    if phase is not Phase.CLOSE_COMBAT or play.position.over:
        return
    if places := fighting.unfought(play.position):
        play.then(BeginCombat(places[0]), step)
    else:
        _end_player_turn(play)


def _clear_up(play: Play, phase: Phase) -> None:
    match phase:
        case Phase.RALLY:  # at night DM stays (E1.54)
            crews.come_round(play)
            _for_all(play, _repairs_over)
            _for_both(play, mmc_rallied=False)
        case Phase.PREP_FIRE | Phase.DEFENSIVE_FIRE:
            _for_both(play, starshell_tries=frozenset())
        case Phase.MOVEMENT:
            moving.close(play)
            play.change_movement(move=None)
            play.change_fire(residual=(), lanes=())
            play.change_ground(grenades=frozenset())
        case Phase.ADVANCING_FIRE:  # at night the DEFENDER's markers last until now too (E1.8)
            _for_all(play, _fire_over)
            _only_melees_flash(play)
        case Phase.ADVANCE:
            advance.bring_on_the_late(play)


def _end_player_turn(play: Play) -> None:
    position = play.position
    _for_all(play, _turn_over)
    victory.check_conditions(play)
    if play.position.over:
        return
    _only_melees_flash(play)
    concealment.gain(play, position.attacker)
    if position.night.starshells or position.night.rounds:
        play.change_night(starshells=(), rounds=())
        relight(play)
        play.tell(Event(say("event.starshells-out"), "E1.923"))
    _for_both(play, battery_fired=False)
    last = position.attacker == position.setting.sides[1].id
    if last and position.turn == position.setting.turns:
        victory.at_the_last(play)
        return
    play.change(attacker=position.defender, turn=position.turn + last)
    play.change_close_combat(fought=frozenset())
    play.change_fire(
        snipers={side: replace(sniper, pinned=False) for side, sniper in play.position.fire.snipers.items()}
    )
    play.change_movement(
        traces={number: trace for number, trace in position.movement.traces.items() if trace.side == position.attacker}
    )
    play.then(BeginPhase(Phase.RALLY))


def _for_all(play: Play, change: Callable[[Unit], Unit]) -> None:
    """A unit that comes out the same stays the same object, so that nothing looks at it again."""

    def changed(units: dict[str, Unit]) -> dict[str, Unit]:
        return {id: new if (new := change(unit)) is not unit and new != unit else unit for id, unit in units.items()}

    play.change(units=changed(play.position.units), reserve=changed(play.position.reserve))


def _for_both(play: Play, **fields: object) -> None:
    play.change(ledgers={side: replace(ledger, **fields) for side, ledger in play.position.ledgers.items()})


def _only_melees_flash(play: Play) -> None:
    play.change_night(gunflashes=frozenset(unit.at for unit in play.position.marked(Mark.MELEE)))


def _ready_to_move(unit: Unit, attacker: str) -> Unit:
    """CX comes off as its side's next Movement Phase starts, but bars Double Time in that phase (A4.51)."""
    winded = unit.side == attacker and unit.has(Mark.CX)
    unit = unit.unmarked(Mark.CX) if winded else unit
    return replace(unit, progress=Progress(winded=winded, was_in_motion=unit.has(Mark.MOTION)))


def _repairs_over(unit: Unit) -> Unit:
    if not (unit.weapons and any(weapon.used for weapon in unit.weapons)):
        return unit
    return replace(unit, weapons=tuple(replace(weapon, used=False) for weapon in unit.weapons))


def _fire_over(unit: Unit) -> Unit:
    weapons = unit.weapons and tuple([weapon.rested() for weapon in unit.weapons])
    return replace(unit, marks=unit.marks - FIRE_MARKS, weapons=weapons, firing=Firing())


def _turn_over(unit: Unit) -> Unit:
    """What it has spent is kept for the record, until the next Movement Phase."""
    unit = _fire_over(unit.marked(Mark.SHAKEN) if unit.has(Mark.STUNNED) else unit)
    progress = Progress(spent=unit.progress.spent, was_in_motion=unit.has(Mark.MOTION))
    return replace(unit, marks=unit.marks - _FOR_ONE_TURN, progress=progress)
