"""The panels of the seat, not the units: standing orders, and talk across the table."""

from webboard.games.game import BOTH, Game
from webboard.games.standing import Choice
from webboard.render.ink import Parts
from webboard.view.desk import Desk
from webboard.view.view import Asked
from webboard.web.panels import fragment
from webboard.words.speaker import Speaker


def table_panels(game: Game, role: str, desk: Desk, speak: Speaker) -> Parts:
    view, position, found = desk.view, desk.position, {}
    if view.side and view.asked is not Asked.OVER:
        standing = game.standing(role)
        defending = role in (BOTH, position.defender)
        barred = (
            [] if defending and position.movers else [Choice.LET_PASS] if defending else [Choice.LET_PASS, Choice.HOLD]
        )
        found["panel/standing"] = fragment(
            "standing",
            t=speak,
            choices=list(Choice),
            chosen=standing.choice(position),
            barred=barred,
            standing=standing,
        )
    return found
