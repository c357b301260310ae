"""What each seat is shown at a decision, and whether the game takes that decision for it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from webboard.games import take_back
from webboard.games.deputy import Deputy
from webboard.games.heading import Heading
from webboard.games.history import History
from webboard.games.recording import ACCEPT
from webboard.games.roles import BOTH, CLASS
from webboard.rules import table_talk
from webboard.rules.events import REFEREE
from webboard.rules.knowledge import known_to
from webboard.rules.orders import Order
from webboard.rules.scenario import Scenario
from webboard.rules.state import State
from webboard.view.view import Asked, View, view_of


class Seating(NamedTuple):
    views: dict[str, View]  # by role
    due: Order | None  # to be given for the decider, after a beat


def seating(scenario: Scenario, history: History, heading: Heading, is_connected: Callable[[str], bool]) -> Seating:
    state, head = history.state, history.head
    truth, side = state.position, state.decider or state.position.attacker
    if heading.replay:  # its positions are one role's already
        return Seating(dict.fromkeys(heading.seats, looking_on(state, REFEREE)), None)
    acting, views = view_of(state, side), {}
    due = _due(scenario, state, acting, heading, is_connected) if acting.mine and not heading.paused else None
    proposal, lesson = table_talk.pending(state), heading.lesson
    to_be_moved = lesson and lesson.asking and lesson.coming and lesson.coming.wanted
    for role in heading.seats:
        view = acting if role in (side, BOTH, *CLASS) else view_of(state, role)
        if role in CLASS or (role == BOTH and lesson and not to_be_moved):
            view = looking_on(state, heading.knower(role))
        elif view.mine and due:
            # One who plays both sides stays with the ATTACKER, or the map would flicker.
            view = replace(view_of(state, truth.attacker) if role == BOTH else view, asked=Asked.WAIT)
        elif head.undoable and view.side == head.side:
            view = replace(view, may_undo=True)
        views[role] = replace(view, proposal=take_back.told_to(proposal, history, view.side)) if proposal else view
    return Seating(views, due)


def looking_on(state: State, knower: str) -> View:
    """With that knowledge, and nothing to decide."""
    view = view_of(state, knower)
    return replace(view, asked=Asked.WAIT, decision=None) if view.mine else view


def _due(
    scenario: Scenario, state: State, view: View, heading: Heading, is_connected: Callable[[str], bool]
) -> Order | None:
    """By the standing orders of the side's own seat, or else of whoever plays both."""
    role = view.side if view.side in heading.seats else BOTH
    seat = heading.seats[role]
    if seat.bot and view.asked is Asked.PROPOSAL:
        return ACCEPT
    # A bot learns nothing from how soon a phase ends, and one who plays both sides knows it all.
    opponent = heading.seats.get(scenario.setting.enemy_of(view.side or ""))
    unobserved = bool(opponent.bot) if opponent else role == BOTH
    public = None if unobserved else known_to(state.position, None)
    return Deputy(scenario, seat.standing, view, public, heading.scripted, not is_connected(role)).order()
