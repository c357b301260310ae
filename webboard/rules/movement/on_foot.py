"""What infantry pay for a hex, at night (A4.13, A4.3, E1.51)."""

from msgspec.structs import replace

from webboard.board.hexes import Hex, turned
from webboard.board.terrain import GRAIN_STANDS, TRAITS, Terrain
from webboard.rules.marks import Mark
from webboard.rules.movement.ground import check_next, going, side_to_skirt, skirting_from
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.night.sight import Seen, sight
from webboard.rules.orders import Enter, Leg, Skirt
from webboard.rules.position import Position
from webboard.rules.reasons import Reason, Reasons, Refusal, plus, times, total
from webboard.rules.stacking import excess
from webboard.rules.units import Bypass
from webboard.words.say import say

_NIGHT = plus(1, "cost.night-terrain", "E1.51")
_UPHILL = times(2, "cost.uphill", "B10.4")
_SMOKE = plus(1, "cost.smoke", "B25.141")
_RATES = {terrain: plus(traits.mf, f"terrain.{terrain}", traits.rule) for terrain, traits in TRAITS.items()}
_OVER = {terrain: plus(1, f"cost.over-{terrain}", "B9.4") for terrain in (Terrain.WALL, Terrain.HEDGE)}


def price(party: Party, footing: Footing, leg: Leg) -> Outlay:
    if isinstance(leg, Enter):
        return _enter(party, footing, leg)
    if isinstance(leg, Skirt):
        return _skirt(party, footing, leg)
    raise Refusal("D2.1", "refusal.vehicles-only", word=leg)


def _enter(party: Party, footing: Footing, leg: Enter) -> Outlay:
    position, here, there = party.position, footing.hex, leg.hex
    board = position.board
    if not (footing.bypass and there == here):
        check_next(position, footing, there)
        if footing.bypass and not party.straying:
            _check_exit(footing, footing.bypass, there)
    if any(unit.side != party.side and not unit.concealed for unit in position.units_in(there)):
        raise Refusal("A4.14", "refusal.enemy-there", hex=there)

    across = board.between(here, there)
    by_road = Terrain.ROAD in across and not leg.slow and not footing.bypass
    if Terrain.TRENCH in across:
        reasons = _climbed(position, here, there, [_RATES[Terrain.TRENCH]])  # B27.54
    elif by_road:
        reasons = _climbed(position, here, there, [_RATES[Terrain.ROAD]])
    elif Terrain.MARSH in board.terrain(there) and Terrain.PATH not in across:
        return _wade(party, footing, leg)
    else:
        rates = [Terrain.PATH] if Terrain.PATH in across else going(position.setting, there) or [Terrain.OPEN]
        reasons = _climbed(position, here, there, [_RATES[terrain] for terrain in rates])
        reasons += _barrier(position, here, there)
    if not by_road and _conceals(position, there):
        reasons.append(_NIGHT)  # last, so that it is never doubled
    if Terrain.TRENCH not in across:
        reasons += _trenches(party, here, there)
    reasons += _crowding(party, there)
    cost = total(reasons)
    after = footing.into(there, cost, by_road=by_road and Terrain.TRENCH not in across)
    return Outlay(leg, tuple(reasons), cost, after._replace(off_road=True) if _SMOKE in reasons else after)


def _skirt(party: Party, footing: Footing, leg: Skirt) -> Outlay:
    """One or two hexsides cost what the open ground does; more cost double (A4.31)."""
    position, hex = party.position, leg.hex
    carrying_on = footing.bypass if hex == footing.hex else None
    if not carrying_on:
        check_next(position, footing, hex)
    if any(unit.side != party.side and not unit.concealed and unit.armed for unit in position.units_in(hex)):
        raise Refusal("A4.3", "refusal.bypass-enemy", hex=hex)
    bypass = carrying_on
    for beside in leg.beside:
        side = side_to_skirt(position, hex, beside, "A4.3")
        if bypass is None:
            bypass = _first_side(footing, hex, side)
        elif side == turned(bypass.sides[-1], 1 if bypass.clockwise else -1) and side not in bypass.sides:
            bypass = replace(bypass, sides=(*bypass.sides, side))
        else:
            raise Refusal("A4.31", "refusal.bypass-gap", hex=hex, beside=beside)
    assert bypass is not None

    origin = (footing.came_from or hex) if carrying_on else footing.hex
    reasons = _bypass_cost(position, origin, hex, bypass)
    if carrying_on:
        more = total(reasons) - total(_bypass_cost(position, origin, hex, carrying_on))
        reasons = [plus(more, "cost.bypass-further", "A4.31")]
    else:
        reasons += [*_barrier(position, origin, hex), *_trenches(party, origin, None)]
    cost = total(reasons)
    return Outlay(leg, tuple(reasons), cost, footing.into(hex, cost, bypass))


def _first_side(footing: Footing, hex: Hex, side: int) -> Bypass:
    """Bypass starts from an end of the hexside crossed, or from the corner where another bypass ended."""
    back = hex.direction_to(footing.hex)
    assert back is not None
    starts = [hex.vertex(turned(back, -1)), hex.vertex(back)]
    if footing.bypass:
        _check_exit(footing, footing.bypass, hex)
        starts = [footing.hex.vertex(footing.bypass.corner)]
    for vertex in starts:
        if (bypass := skirting_from(vertex, hex, side)) and (side != back or footing.bypass):
            return bypass
    raise Refusal("A4.31", "refusal.bypass-gap", hex=hex, beside=hex.step(side))


def _bypass_cost(position: Position, origin: Hex, hex: Hex, bypass: Bypass) -> list[Reason]:
    wooded = any(Terrain.WOODS in position.board.between(hex, hex.step(side)) for side in bypass.sides)
    rate = plus(2, "cost.bypass-woods", "A4.31") if wooded else plus(1, "cost.bypass", "A4.31")
    reasons = _climbed(position, origin, hex, [rate])
    if len(bypass.sides) > 2:
        reasons.append(times(2, "cost.bypass-long", "A4.31"))
    return [*reasons, _NIGHT] if wooded else reasons


def _check_exit(footing: Footing, bypass: Bypass, hex: Hex) -> None:
    exits = bypass.exits(footing.hex)
    if hex not in exits:
        raise Refusal("A4.31", "refusal.bypass-exit", one=exits[0], other=exits[1])


def _wade(party: Party, footing: Footing, leg: Enter) -> Outlay:
    """Marsh takes all of a unit's MF, so it has to be the whole move (B16)."""
    cost = max(party.allowance(), 1)
    return Outlay(leg, (plus(cost, "cost.marsh", "B16"),), cost, footing.into(leg.hex, cost), ends_move=True)


def _climbed(position: Position, here: Hex, there: Hex, rates: list[Reason]) -> list[Reason]:
    """The cost of the terrain, doubled uphill, and of any levels passed on the way (B10.4, B10.51)."""
    rise = position.board.level(there) - position.board.level(here)
    reasons = [*rates, _SMOKE] if position.burns(there) else rates
    if rise > 0:
        reasons.append(_UPHILL)
    if abs(rise) > 1:
        reasons.append(plus((abs(rise) - 1) * (2 if rise > 0 else 1), "cost.levels", "B10.51"))
    return reasons


def _barrier(position: Position, here: Hex, there: Hex) -> Reasons:
    barrier = position.board.barrier(here, there)
    return (_OVER[barrier],) if barrier else ()


def _conceals(position: Position, hex: Hex) -> bool:
    stands = position.setting.month in GRAIN_STANDS
    return any(TRAITS[held].conceals and (stands or held is not Terrain.GRAIN) for held in position.board.terrain(hex))


def _trenches(party: Party, here: Hex, there: Hex | None) -> Reasons:
    """Climbing out or in is free at night unless a Good Order enemy is looking (E1.16)."""
    reasons: Reasons = ()
    for key, hex in (("cost.trench-out", here), ("cost.trench-in", there)):
        if hex and here != there and Terrain.TRENCH in party.position.board.terrain(hex) and _overlooked(party, hex):
            reasons += (plus(1, key, "E1.16"),)
    return reasons


def _overlooked(party: Party, hex: Hex) -> bool:
    """Judged by the counters in plain view, so that a cost betrays nothing."""
    position = party.position
    for enemy in position.enemies_of(party.side):
        if enemy.good_order and not enemy.has(Mark.HIDDEN):
            eyes = enemy.marked(Mark.CE) if enemy.concealed else enemy
            if sight(position, eyes, hex).seen is Seen.SEEN:
                return True
    return False


def _crowding(party: Party, hex: Hex) -> Reasons:
    there = party.position.units_in(hex)
    if not there and len(party.units) <= 3:
        return ()
    stack = {unit.id: unit for unit in (*there, *party.units) if unit.side == party.side}
    over = excess(stack.values())
    return (Reason(over, say("cost.overstacked"), "A5.11"),) if over else ()
