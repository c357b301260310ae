"""Looking back at a game. While it runs, a role sees only what it knew then."""

from typing import NamedTuple

from webboard.games.game import Game
from webboard.games.seats.roles import BOTH
from webboard.games.seats.seating import looking_on
from webboard.games.store.history import knowers
from webboard.model import Event, Refusal
from webboard.view.view import View


class Moment(NamedTuple):
    knower: str
    at: int  # among that knower's moments
    last: int
    record: int  # its place on the line
    view: View
    log: list[Event]


def lenses(game: Game, role: str) -> tuple[str, ...]:
    """Whose knowledge the role may look back with."""
    free = role == BOTH or game.history.state.position.over
    return knowers(game.scenario.setting) if free else (game.metadata.knower(role),)


def look_back(game: Game, role: str, at: int | None, knower: str | None, before: Moment | None) -> Moment:
    """With no `at`, the same point of the game as `before`, or else the latest."""
    allowed = lenses(game, role)
    if knower and knower not in allowed:
        raise Refusal("", "refusal.lens")
    knower = knower or (before.knower if before and before.knower in allowed else game.metadata.knower(role))
    moments = game.history.moments(knower)
    if at is None:
        at = sum(record <= before.record for record in moments) - 1 if before else len(moments)
    at = max(0, min(at, len(moments) - 1))
    then = game.history.up_to(moments[at] + 1)
    return Moment(knower, at, len(moments) - 1, moments[at], looking_on(then.state, knower), then.logs[knower])
