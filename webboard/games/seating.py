"""What each seat is shown at a decision, and whether the game takes that decision for it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from webboard.games import take_back
from webboard.games.deputy import Deputy, Handling
from webboard.games.heading import Heading
from webboard.games.history import History
from webboard.games.recording import ACCEPT
from webboard.games.roles import BOTH, CLASS, WATCHERS
from webboard.rules import table_talk
from webboard.rules.events import REFEREE
from webboard.rules.knowledge import known_to
from webboard.rules.scenario import Scenario
from webboard.rules.state import State
from webboard.view.view import Asked, View, view_of


class Seating(NamedTuple):
    views: dict[str, View]  # by role
    handling: Handling  # of the decision


def seating(scenario: Scenario, history: History, heading: Heading, is_connected: Callable[[str], bool]) -> Seating:
    state, head = history.state, history.head
    truth, side = state.position, state.decider or state.position.attacker
    if heading.replay:  # its positions are one role's already
        return Seating(dict.fromkeys(heading.seats, looking_on(state, REFEREE)), Handling())
    acting, views = view_of(state, side), {}
    live = acting.mine and not heading.paused
    handling = _handling(scenario, state, acting, heading, is_connected) if live else Handling()
    proposal, lesson = table_talk.pending(state), heading.lesson
    to_be_moved = lesson and lesson.asking and lesson.coming and lesson.coming.wanted
    for role in heading.seats:
        view = acting if role in (side, BOTH, *CLASS) else view_of(state, role)
        if role in CLASS or (role == BOTH and lesson and not to_be_moved):
            view = looking_on(state, heading.knower(role))
        elif view.mine and handling.offered:
            view = replace(view, on_the_clock=True)
        elif view.mine and handling.due:
            # One who plays both sides stays with the ATTACKER, or the map would flicker.
            view = view_of(state, truth.attacker) if role == BOTH else view
            view = replace(view, asked=Asked.WAIT, on_the_clock=handling.clock)
        elif head.undoable and view.side == head.side:
            view = replace(view, may_undo=True)
        views[role] = replace(view, proposal=take_back.told_to(proposal, history, view.side)) if proposal else view
    return Seating(views, handling)


def looking_on(state: State, knower: str) -> View:
    """With that knowledge, and nothing to decide."""
    view = view_of(state, knower)
    return replace(view, asked=Asked.WAIT, decision=None) if view.mine else view


def seat_of(side: str, heading: Heading) -> str:
    """The side's own, or else that of whoever plays both."""
    return side if side in heading.seats else BOTH


def is_watched(side: str, heading: Heading, is_connected: Callable[[str], bool]) -> bool:
    """By one who does not know that side's secrets."""
    return any(is_connected(role) and heading.knower(role) not in (side, REFEREE) for role in WATCHERS)


def _handling(
    scenario: Scenario, state: State, view: View, heading: Heading, is_connected: Callable[[str], bool]
) -> Handling:
    side = view.side or ""
    role = seat_of(side, heading)
    seat = heading.seats[role]
    if seat.bot and view.asked is Asked.PROPOSAL:
        return Handling(ACCEPT)
    # A bot learns nothing from the pace, and one who plays both sides knows it all. A watcher may do neither.
    opponent = heading.seats.get(scenario.setting.enemy_of(side))
    opposed = not opponent.bot if opponent else role != BOTH
    public = known_to(state.position, None) if opposed or is_watched(side, heading, is_connected) else None
    away = not is_connected(role)
    deputy = Deputy(scenario, seat.standing, view, public, heading.scripted, away, bool(seat.bot), heading.hotseat)
    return deputy.handling()
