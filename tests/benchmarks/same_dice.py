"""The `webboard` command for a stock of games.

It has the dice that they were made with, since their next orders depend on them, and none of the fire window's waits.
"""

import sys

from tests.benchmarks.stock import NO_WAITS
from webboard.games.seats import delay
from webboard.games.store.store import Store

if __name__ == "__main__":
    delay.BEAT = NO_WAITS  # before the server takes it as its default
    from webboard.cli import main

    asked = Store.is_seed_secret
    Store.is_seed_secret = lambda store, game: asked(store, game) or True  # so that the asking is still measured
    main(sys.argv[1:])
