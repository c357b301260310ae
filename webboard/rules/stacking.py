"""How much one Location holds (A5)."""

import math
from collections.abc import Iterable

from webboard.rules.counters import Kind
from webboard.rules.units import Unit

_SQUADS_ALLOWED = 3


def squad_equivalents(units: Iterable[Unit]) -> float:
    """Four leaders are free; five count as a half-squad (A5.5)."""
    kinds = [unit.counter.kind for unit in units]
    return kinds.count(Kind.SQUAD) + (kinds.count(Kind.HALF_SQUAD) + kinds.count(Kind.LEADER) // 5) / 2


def excess(units: Iterable[Unit]) -> int:
    """The squads over the limit, rounded up."""
    return max(0, math.ceil(squad_equivalents(units) - _SQUADS_ALLOWED))
