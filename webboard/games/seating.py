"""What each seat is shown at a decision, and whether the game takes that decision for it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from webboard.games.deputy import Deputy
from webboard.games.history import BOTH, History
from webboard.games.store import Heading
from webboard.rules import table_talk
from webboard.rules.knowledge import known_to
from webboard.rules.orders import Order
from webboard.rules.scenario import Scenario
from webboard.view.view import Asked, View, view_of


class Seating(NamedTuple):
    views: dict[str, View]  # by role
    due: Order | None  # to be given for the decider, after a beat


def seating(scenario: Scenario, history: History, heading: Heading, is_connected: Callable[[str], bool]) -> Seating:
    state, head = history.state, history.head
    truth, views, due = state.position, {}, None
    proposal = table_talk.pending(state)
    for role, seat in heading.seats.items():
        view = view_of(state, (state.decider or truth.attacker) if role == BOTH else role)
        if view.mine:
            public = None if role == BOTH else known_to(truth, None)
            due = Deputy(scenario, seat.standing, view, public, heading.scripted, not is_connected(role)).order()
        if view.mine and due:
            # One who plays both sides stays with the ATTACKER, or the map would flicker.
            view = replace(view_of(state, truth.attacker) if role == BOTH else view, asked=Asked.WAIT)
        elif head.undoable and view.side == head.side:
            view = replace(view, may_undo=True)
        views[role] = replace(view, proposal=proposal.told_to(truth, view.side)) if proposal else view
    return Seating(views, due)
