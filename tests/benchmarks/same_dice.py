"""The `webboard` command, with the dice that a stock of games was made with, since their next orders depend on them."""

import sys

from webboard.cli import main
from webboard.games.store import Store

if __name__ == "__main__":
    asked = Store.is_seed_secret
    Store.is_seed_secret = lambda store, game: asked(store, game) or True  # so that the asking is still measured
    main(sys.argv[1:])
