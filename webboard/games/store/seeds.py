"""A game's chain of seeds. One that may be known outside this server rolls no more dice, and a new one follows it.

A database that has been copied back looks like any other, so a server trusts only the seeds that it drew itself.
"""

import hashlib
import secrets
from collections.abc import Sequence

from webboard.games.store.store import Seed, Store

_SEED_BYTES = 32


def new_secret() -> bytes:
    return secrets.token_bytes(_SEED_BYTES)


def seals(chain: Sequence[Seed]) -> list[str]:
    """A hash for each seed. A later one also fixes all that came before, and the die at which it took over."""
    found = [hashlib.sha256(chain[0].secret).hexdigest()]
    for seed in chain[1:]:
        found.append(hashlib.sha256(f"{found[-1]} {seed.first_die} {seed.secret.hex()}".encode()).hexdigest())
    return found


class Seeds:
    """Of a live game, whose lock guards it."""

    def __init__(self, game: str, store: Store, chain: tuple[Seed, ...]) -> None:
        self._game, self._store = game, store
        self.chain = chain

    def renew(self, next_die: int) -> bool:
        """If the last seed is no secret any more. The store is asked each time, since the host's commands tell it."""
        if self._store.is_seed_secret(self._game):
            return False
        seed = Seed(new_secret(), next_die)
        self._store.add_seed(self._game, seed)
        self.chain += (seed,)
        return True

    def for_die(self, next_die: int) -> bytes:
        self.renew(next_die)
        return self.chain[-1].secret

    def disclose(self) -> tuple[Seed, ...]:
        return self._store.disclose_seeds(self._game)
