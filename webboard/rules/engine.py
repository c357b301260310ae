"""The engine is a function: a state, an order and dice give a new state and its events."""

from collections.abc import Callable
from typing import Any, NamedTuple

from webboard.rules import sequence, steps
from webboard.rules.dice import Dice
from webboard.rules.events import Event
from webboard.rules.fire import attack, chances, morale, rocket_attack
from webboard.rules.fire.shot import Shot
from webboard.rules.knowledge import known_to
from webboard.rules.movement import moving
from webboard.rules.movement.expenditure import end_move
from webboard.rules.movement.plan import check_may_end, plan
from webboard.rules.night import jitter, straying
from webboard.rules.night.no_move import free_watchers
from webboard.rules.orders import END, HALT, NEXT, PASS, Choose, Fire, Move, Order
from webboard.rules.play import Play
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Scenario
from webboard.rules.state import State

_AUTOMATIC: dict[type[steps.Step], Callable[[Play, Any], None]] = {
    steps.GoOn: moving.go_on,
    steps.MovementDR: straying.roll_movement_dr,
    steps.JitterFire: jitter.consult_table,
    steps.StrayOn: straying.stray_on,
    steps.ResidualAttack: attack.residual_attack,
    steps.AfterWindow: moving.after_window,
    steps.Effect: morale.take_effect,
    steps.Check: morale.take_check,
    steps.LeaderLoss: morale.mourn_leaders,
    steps.CheckVictory: sequence.check_victory,
}


class Outcome(NamedTuple):
    state: State
    events: tuple[Event, ...]
    revealed: bool = False


def begin(scenario: Scenario) -> Outcome:
    play = sequence.opening(scenario)
    return Outcome(play.state, tuple(play.events))


def give(state: State, side: str, order: Order, dice: Dice) -> Outcome:
    """Plays an order up to the next decision. It is judged by what its giver knows, before any die is rolled."""
    if state.decision is None:
        raise Refusal("A3", "refusal.game-over")
    if side != state.decider:
        raise Refusal("A8.1" if isinstance(order, Fire) else "A3.3", "refusal.not-yours")
    play = Play(state, dice)
    _decide(play, state.decision, order, known_to(state.position, side))
    free_watchers(play)
    while play.stack and not isinstance(play.stack[-1], steps.Decision):
        step = play.stack.pop()
        _AUTOMATIC[type(step)](play, step)
        free_watchers(play)  # an enemy seen at any moment counts (E1.21)
    return Outcome(play.state, tuple(play.events), play.revealed)


def _decide(play: Play, decision: steps.Decision, order: Order, known: Position) -> None:
    match decision, order:
        case steps.Phase(), Move():
            moving.begin(play, plan(known, order))
        case steps.Phase(), _ if order == NEXT:
            check_may_end(known)
            sequence.end_phase(play)
        case steps.Phase() | steps.Reconsider(), _ if order == END and known.movers:
            check_may_end(known, staying=play.move.waiting)
            _close(play, decision)
            end_move(play)

        case steps.FireWindow(), Fire():
            chances.aim(known, order)  # refused by what the firer knows, resolved on the truth
            aimed = chances.aim(play.position, order)
            if isinstance(aimed, Shot):
                attack.fire(play, aimed)
            else:
                rocket_attack.fire(play, aimed)
        case steps.FireWindow(), _ if order == PASS:
            _close(play, decision)

        case steps.Reconsider(), Move() if all(
            unit in known.movers for unit in known.named(known.attacker, order.units)
        ):
            _close(play, decision)
            moving.begin(play, plan(known, order))
        case steps.Reconsider(), _ if order == PASS:
            _close(play, decision)
            play.then(steps.GoOn())
        case steps.Reconsider(), _ if order == HALT:
            _close(play, decision)
            play.change_move(path=())

        case steps.ChooseJitterer(hexes, dice), Choose(hex) if hex in hexes:
            _close(play, decision)
            jitter.defenders_fire(play, hex, dice)
        case steps.ChooseWayRound(hexes), Choose(hex) if hex in hexes:
            _close(play, decision)
            straying.go_round(play, hex)

        case steps.ChooseJitterer(hexes) | steps.ChooseWayRound(hexes), _:
            rule = "E1.551" if isinstance(decision, steps.ChooseJitterer) else "E1.53"
            raise Refusal(rule, "refusal.must-choose", hexes=", ".join(map(str, hexes)))
        case steps.FireWindow(), _:
            raise Refusal("A8.1", "refusal.in-window")
        case steps.Reconsider(), _:
            raise Refusal("A4.2", "refusal.in-move")
        case _:
            raise Refusal("A8.1" if isinstance(order, Fire) else "A3.3", "refusal.in-phase")


def _close(play: Play, decision: steps.Decision) -> None:
    """The phase itself stays on the stack until it is ended."""
    if not isinstance(decision, steps.Phase):
        play.stack.pop()
