"""Leaving a Close Combat: from Melee, after an ambush, or on an extreme roll (A11.2-.22, A11.41)."""

from collections.abc import Sequence

from webboard.board import Location, Terrain
from webboard.model import Mark, Position, Unit, floors, ids
from webboard.model.position.movement import Footprint
from webboard.model.steps import AskToSlipAway, SlipAway
from webboard.rules import results
from webboard.rules.concealment.cloaks import with_contents
from webboard.rules.kernel import Play
from webboard.rules.terrain import forts


def ways_out(position: Position, unit: Unit) -> list[Location]:
    """The Locations that it could advance into, and that hold no enemy counter."""
    if not unit.is_infantry or unit.has(Mark.PINNED, Mark.BERSERK, Mark.WIRE, Mark.PILLBOX, Mark.TI):
        return []
    board = position.board
    passable = (at for at in floors.next_to(board, unit.at) if not board.impassable(unit.hex, at.hex))
    dry = (at for at in passable if Terrain.MARSH not in board.terrain(at.hex))
    return [at for at in dry if all(foe.has(Mark.HIDDEN) for foe in position.foes_at(at, unit.side))]


def declare(play: Play, goals: dict[str, Location]) -> None:
    """Where these units will go once the attacks are made."""
    play.change_combat(withdrawals=play.combat.withdrawals | goals)


def offer(play: Play, step: AskToSlipAway) -> None:
    """Asks their owner, if there is still an enemy to leave and a way to go."""
    position = play.position
    able = [unit for unit in position.present(step.units) if unit.at == play.combat.at and ways_out(position, unit)]
    if able and position.foes_at(able[0].at, able[0].side):
        play.change_combat(slipping=ids(able))
        play.then(SlipAway(able[0].side))


def leave(play: Play, units: Sequence[Unit], at: Location) -> None:
    units = with_contents(play.position, units)
    origin = units[0].hex
    results.step_apart(play, units)
    forts.stumble_on(play, units, at.hex)
    play.put(*forts.settled(play.position, play.now(units), at))
    play.add_trace(units[0].side, Footprint(origin, 0), Footprint(at.hex, 0))
    play.report(play.now(units), "event.withdraws", "A11.2")


STEPS = {AskToSlipAway: offer, SlipAway: lambda play, _: play.change_combat(slipping=())}
