"""Where a mover can get to, and the cheapest way there."""

import heapq
import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from webboard.board.hexes import DIRECTIONS, Hex, turned
from webboard.board.terrain import OBSTACLES
from webboard.rules.movement.driving import hexes_ahead
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.movement.plan import Plan, afford, price
from webboard.rules.orders import START, Enter, Leg, Skirt, Turn
from webboard.rules.reasons import Refusal
from webboard.rules.units import Gear

_BOG_AVERSION = 100  # a way with no Bog DR is preferred, however long
_BYPASS_AVERSION = 0.01  # of two ways that cost the same, the plainer


class Route(NamedTuple):
    path: tuple[Leg, ...]
    spent: float
    minimum_move: bool = False


def routes(plan: Plan) -> dict[Hex, Route]:
    """The best way on from the plan's end to each hex in reach."""
    found: dict[Hex, Route] = {}
    if not plan.open_ended:
        return found
    party, tiebreak = plan.party, count()
    queue: list[tuple[float, int, Footing, tuple[Leg, ...], Outlay | None]] = [(0, -1, plan.end, (), None)]
    cheapest: dict[object, float] = {}
    while queue:
        weight, _, footing, path, last = heapq.heappop(queue)
        key = _key(party, footing)
        if key in cheapest and (cheapest[key] <= footing.spent or not party.vehicle):
            continue
        cheapest[key] = footing.spent
        if last and isinstance(last.leg, Enter):
            found.setdefault(footing.hex, Route(path, footing.spent, last.minimum_move))
        if last and last.ends_move:
            del cheapest[key]
            continue
        for outlay in _outlays(party, footing, cheapest):
            extra = _BOG_AVERSION * (len(outlay.bogs) + outlay.minimum_move) + _BYPASS_AVERSION * bool(
                outlay.after.bypass
            )
            step = (weight + outlay.cost + extra, next(tiebreak), outlay.after, (*path, outlay.leg), outlay)
            heapq.heappush(queue, step)
    return found


def next_outlays(plan: Plan) -> list[Outlay]:
    """Every single leg that could follow the plan."""
    return list(_outlays(plan.party, plan.end, {})) if plan.open_ended else []


def _key(party: Party, footing: Footing) -> object:
    return footing.hex, footing.bypass, footing.facing, footing.gear, footing.off_road or bool(party.vehicle)


def _outlays(party: Party, footing: Footing, reached: dict[object, float]) -> Iterator[Outlay]:
    if footing.entered and footing.spent >= party.allowance(footing.off_road) and not footing.bypass:
        return
    for leg in _legs(party, footing):
        # Pricing is the slow part, so skip what cannot be bettered.
        key = (leg.hex, None, footing.facing, footing.gear, True) if isinstance(leg, Enter) else None
        if footing.off_road and reached.get(key, math.inf) <= footing.spent:
            continue
        try:
            yield afford(party, footing, price(party, footing, leg))
        except Refusal:
            continue


def _legs(party: Party, footing: Footing) -> Iterator[Leg]:
    hex, board = footing.hex, party.position.board
    if footing.facing is None:
        ahead = list(hex.neighbours())
        if footing.bypass:
            corner = footing.bypass.corner
            ahead = [hex, hex.step(corner), hex.step(turned(corner, 1))]
    elif footing.gear is Gear.STOPPED:
        yield START
        return
    else:
        ahead = hexes_ahead(footing)
        if footing.bypass:
            ahead += [hex, hex.step(footing.bypass.sides[-1])]
        else:
            yield from (Turn(turned(footing.facing, by)) for by in (-1, 1))
    for there in ahead:
        if there in board:
            yield Enter(there)
            if board.terrain(there) & OBSTACLES:
                yield from (Skirt(there, (there.step(side),)) for side in _sides(footing, there))


def _sides(footing: Footing, hex: Hex) -> tuple[int, ...]:
    """The hexsides along which a bypass of that hex might start."""
    back = hex.direction_to(footing.hex)
    if back is None:
        return DIRECTIONS
    return (turned(back, -1), turned(back, 1), back) if footing.bypass else (turned(back, -1), turned(back, 1))
