"""Following a worked example: which of its orders comes next."""

from typing import NamedTuple

from webboard.rules.notation import read_order
from webboard.rules.orders import Enter, Fire, Move, Order, Skirt
from webboard.rules.position import Position
from webboard.rules.scenario import Script, Text
from webboard.view.view import Asked, View


class Hint(NamedTuple):
    """What the example has to say to a viewer now: its author's words, or else a message key."""

    text: Text | None = None
    key: str = ""
    order: str = ""  # to lay out on request
    finished: bool = False


def next_cue(script: Script | None, cue: int, order: Order, after: Position) -> int:
    """A move counts by any path to the same hex, and once it has strayed."""
    if script is None or cue >= len(script.cues):
        return cue
    wanted = read_order(script.cues[cue].order)
    if isinstance(wanted, Fire):
        return cue + (isinstance(order, Fire) and (order.units, order.hex) == (wanted.units, wanted.hex))
    if not (isinstance(wanted, Move) and isinstance(order, Move) and set(order.units) == set(wanted.units)):
        return cue
    strays = after.move is not None and after.move.straying is not None
    return cue + (strays or _goal(order) == _goal(wanted))


def hint(script: Script, cue: int, view: View) -> Hint | None:
    position = view.position
    if cue >= len(script.cues):
        return Hint(script.moral, finished=True) if view.asked is not Asked.FIRE else Hint(key="script.no-more-fire")
    wanted, prompt = read_order(script.cues[cue].order), script.cues[cue].prompt
    if view.asked is Asked.FIRE:
        due = isinstance(wanted, Fire) and any(unit.hex == wanted.hex for unit in position.movers)
        return Hint(prompt, order=str(wanted)) if due else Hint(key="script.no-fire")
    if view.asked is Asked.MOVE:
        due = isinstance(wanted, Move) and set(wanted.units) <= {unit.id for unit in view.movable}
        return Hint(prompt, order=str(wanted)) if due else Hint(key="script.left", finished=True)
    return None


def _goal(order: Move) -> object:
    return next((leg.hex for leg in reversed(order.path) if isinstance(leg, Enter | Skirt)), None)
