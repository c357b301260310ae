"""Leaving a Close Combat: from Melee, after an ambush, or on an extreme roll (A11.2-.22, A11.41)."""

from collections.abc import Sequence

from webboard.board.hexes import Hex
from webboard.board.terrain import Terrain
from webboard.rules import fates, forts
from webboard.rules.marks import Mark
from webboard.rules.night.cloaking import with_contents
from webboard.rules.play import Play
from webboard.rules.position import Footprint, Position
from webboard.rules.steps import AskToSlipAway, SlipAway
from webboard.rules.units import Unit, ids


def ways_out(position: Position, unit: Unit) -> list[Hex]:
    """The neighbours that it could advance into, and that hold no enemy counter."""
    if not unit.is_infantry or unit.has(Mark.PINNED, Mark.BERSERK, Mark.WIRE, Mark.PILLBOX, Mark.TI):
        return []
    board = position.board
    passable = (hex for hex in unit.hex.neighbours() if hex in board and not board.impassable(unit.hex, hex))
    dry = (hex for hex in passable if Terrain.MARSH not in board.terrain(hex))
    return [hex for hex in dry if all(foe.has(Mark.HIDDEN) for foe in position.foes_in(hex, unit.side))]


def offer(play: Play, step: AskToSlipAway) -> None:
    """Asks their owner, if there is still an enemy to leave and a way to go."""
    position = play.position
    able = [unit for unit in position.present(step.units) if unit.hex == play.combat.hex and ways_out(position, unit)]
    if able and position.foes_in(able[0].hex, able[0].side):
        play.change_combat(slipping=ids(able))
        play.then(SlipAway(able[0].side))


def leave(play: Play, units: Sequence[Unit], hex: Hex) -> None:
    units = with_contents(play.position, units)
    origin = units[0].hex
    fates.step_apart(play, units)
    forts.stumble_on(play, units, hex)
    play.put(*forts.settled(play.position, play.now(units), hex))
    play.add_trace(units[0].side, Footprint(origin, 0), Footprint(hex, 0))
    play.report(play.now(units), "event.withdraws", "A11.2")
