"""The dice's sheet: their seal, their seed once the game is over, and how they have run."""

from webboard.games.audit import seal
from webboard.games.game import Game
from webboard.view.luck import luck_of
from webboard.view.report import Json
from webboard.web.fragments import fragment
from webboard.words.speaker import Speaker


def dice_sheet(game: Game, role: str, speak: Speaker) -> Json:
    setting, sealed = game.scenario.setting, not game.heading.replay  # a replay came without its seed
    luck = {side.id: luck_of(side.id, game.logs[role]) for side in setting.sides}
    found = {
        "hash": seal(game.seed) if sealed else None,
        "seed": game.seed.hex() if sealed and game.history.state.position.over else None,
    }
    sides = {side: {"rolls": len(one.totals), "mean": one.mean, "totals": one.counts} for side, one in luck.items()}
    return found | {
        "sides": sides,
        "markup": fragment("luck", t=speak, setting=setting, luck=luck, imported=game.heading.imported, **found),
    }
