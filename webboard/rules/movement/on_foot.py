"""What infantry pay for a hex, at night (A4.13, A4.3, E1.51)."""

from msgspec.structs import replace

from webboard.board.hexes import Hex, turned
from webboard.board.terrain import TRAITS, Terrain, concealing
from webboard.rules.forts import along_trench, has_room, shelter_in, wire_in
from webboard.rules.marks import Mark
from webboard.rules.movement import deeds
from webboard.rules.movement.entry import check_may_exit
from webboard.rules.movement.ground import bars_infantry, check_next, crossing, going, side_to_skirt, skirting_from
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.night.sight import Seen, as_shown, sight
from webboard.rules.orders import EXIT, IN, OUT, PASS_WIRE, Enter, Leg, Skirt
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
    if footing.bypass:
        raise Refusal("A4.3", "refusal.not-in-bypass")
    if leg in (IN, OUT):
        return _in_or_out(party, footing, leg)
    if leg == PASS_WIRE:
        return _pass_wire(party, footing)
    if leg == EXIT:
        return _exit(party, footing)
    return deeds.price(party, footing, leg)


def on_the_way_out(party: Party, footing: Footing, leg: Leg) -> list[Leg]:
    """What has to come before that leg: getting past wire, or climbing out of a shelter."""
    if footing.fort is None:
        return []
    if footing.fort is Mark.WIRE:
        return [PASS_WIRE] if isinstance(leg, Enter | Skirt) or leg in (IN, EXIT) else []
    by_trench = isinstance(leg, Enter) and _by_trench(party, footing, leg.hex)
    return [OUT] if (isinstance(leg, Enter | Skirt) or leg == EXIT) and not by_trench else []


def cost_of_ground(party: Party, footing: Footing, there: Hex, slow: bool = False) -> tuple[list[Reason], bool] | None:
    """To cross into a neighbour, and whether that is at the road's rate. None for marsh, which takes all."""
    position, here = party.position, footing.hex
    across = crossing(position, here, there)
    by_trench = _by_trench(party, footing, there)
    by_road = Terrain.ROAD in across and not (slow or footing.bypass)
    if by_trench or by_road:
        reasons = _climbed(position, here, there, [_RATES[Terrain.TRENCH if by_trench else Terrain.ROAD]])  # B27.54
    elif Terrain.MARSH in position.board.terrain(there) and Terrain.PATH not in across:
        return None
    else:
        rates = [Terrain.PATH] if Terrain.PATH in across else going(position.setting, there) or [Terrain.OPEN]
        reasons = _climbed(position, here, there, [_RATES[terrain] for terrain in rates])
        reasons += _barrier(position, here, there)
    if not by_road:
        reasons += _by_night(party, there)  # last, so that it is never doubled
    if not by_trench:
        reasons += _trenches(party, here, there)
    if not footing.entered and party.units[0].has(Mark.ENCIRCLED):
        reasons.append(times(2, "mark.encircled", "A7.7"))
    return [*reasons, *_crowding(party, there)], by_road and not by_trench


def _enter(party: Party, footing: Footing, leg: Enter) -> Outlay:
    position, there = party.position, leg.hex
    if not (footing.bypass and there == footing.hex):
        check_next(position, footing, there)
        if footing.bypass and not party.straying:
            _check_exit(footing, footing.bypass, there)
    held = any(unit.side != party.side and bars_infantry(unit) for unit in position.units_in(there))
    if held and not party.berserk:
        raise Refusal("A4.14", "refusal.enemy-there", hex=there)
    if leg.overrun:
        raise Refusal("D7.1", "refusal.vehicles-only", word="overrun")
    ground = cost_of_ground(party, footing, there, leg.slow)
    if ground is None:
        return _wade(party, footing, leg)
    reasons, by_road = ground
    cost = total(reasons)
    after = footing.into(there, cost, by_road=by_road)
    if position.forts_in(there):
        after = _among_forts(party, footing, after)
    return Outlay(
        leg, tuple(reasons), cost, after._replace(off_road=True) if _SMOKE in reasons else after, ends_move=held
    )


def _among_forts(party: Party, footing: Footing, after: Footing) -> Footing:
    position = party.position
    if _by_trench(party, footing, after.hex):
        return after._replace(fort=Mark.ENTRENCHED) if shelter_in(position, after.hex, party.side) else after
    return after._replace(fort=Mark.WIRE, off_road=True) if wire_in(position, after.hex, party.side) else after


def _by_trench(party: Party, footing: Footing, there: Hex) -> bool:
    return along_trench(party.position, party.side, footing.hex, there, footing.fort is Mark.ENTRENCHED)


def _in_or_out(party: Party, footing: Footing, leg: Leg) -> Outlay:
    """Free at night, unless a Good Order enemy is looking (E1.16)."""
    fort = shelter_in(party.position, footing.hex, party.side)
    if fort is None or (footing.fort is fort.mark) == (leg == IN):
        raise Refusal("B27.4", "refusal.no-shelter" if leg == IN else "refusal.not-sheltered", hex=footing.hex)
    if leg == IN and not has_room(party.position, fort, party.units):
        raise Refusal("B27.44", "refusal.shelter-full", fort=fort.name, hex=footing.hex)
    seen = int(_overlooked(party, footing.hex))
    reasons = (plus(1, f"cost.fort-{leg}", "E1.16", fort=fort.name),) if seen else ()
    return Outlay(leg, reasons, seen, footing.paying(seen)._replace(fort=fort.mark if leg == IN else None))


def _pass_wire(party: Party, footing: Footing) -> Outlay:
    """It costs a dr of MF, so this is only the least that it may come to (B26.4)."""
    if footing.fort is not Mark.WIRE:
        raise Refusal("B26.4", "refusal.not-on-wire")
    if any(unit.progress.double_time for unit in party.units) and not party.straying:
        raise Refusal("B26.46", "refusal.wire-double-time")
    return Outlay(PASS_WIRE, (plus(1, "cost.wire-least", "B26.4"),), 1, footing.paying(1)._replace(fort=None))


def _exit(party: Party, footing: Footing) -> Outlay:
    """At the cost of a mirror image of the edge hex (A2.6)."""
    position, hex = party.position, footing.hex
    check_may_exit(position, party.units[0], hex)
    by_road = Terrain.ROAD in position.board.terrain(hex)
    rates = [Terrain.ROAD] if by_road else going(position.setting, hex) or [Terrain.OPEN]
    reasons = (*(_RATES[terrain] for terrain in rates), *(() if by_road else _by_night(party, hex)))
    after = footing.paying(total(reasons))._replace(off_road=footing.off_road or not by_road)
    return Outlay(EXIT, reasons, total(reasons), after, ends_move=True)


def _skirt(party: Party, footing: Footing, leg: Skirt) -> Outlay:
    """One or two hexsides cost what the open ground does; more cost double (A4.31)."""
    position, hex = party.position, leg.hex
    carrying_on = footing.bypass if hex == footing.hex else None
    if not carrying_on:
        check_next(position, footing, hex)
    if any(unit.side != party.side and bars_infantry(unit) for unit in position.units_in(hex)):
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
    reasons = _bypass_cost(party, origin, hex, bypass)
    if carrying_on:
        more = total(reasons) - total(_bypass_cost(party, origin, hex, carrying_on))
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


def _bypass_cost(party: Party, origin: Hex, hex: Hex, bypass: Bypass) -> list[Reason]:
    position = party.position
    wooded = any(Terrain.WOODS in position.board.between(hex, hex.step(side)) for side in bypass.sides)
    rate = plus(2, "cost.bypass-woods", "A4.31") if wooded else plus(1, "cost.bypass", "A4.31")
    reasons = _climbed(position, origin, hex, [rate])
    if len(bypass.sides) > 2:
        reasons.append(times(2, "cost.bypass-long", "A4.31"))
    return [*reasons, *_by_night(party, hex)] if wooded else reasons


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
    rise = position.board.level(there) - position.board.level(here) if here in position.board else 0
    reasons = [*rates, _SMOKE] if there in position.smoke else rates
    if rise > 0:
        reasons.append(_UPHILL)
    if abs(rise) > 1:
        reasons.append(plus((abs(rise) - 1) * (2 if rise > 0 else 1), "cost.levels", "B10.51"))
    return reasons


def _barrier(position: Position, here: Hex, there: Hex) -> Reasons:
    barrier = position.board.barrier(here, there)
    return (_OVER[barrier],) if barrier else ()


def _by_night(party: Party, hex: Hex) -> Reasons:
    """A Cloaking counter pays what it would by day (E1.421)."""
    position = party.position
    return (_NIGHT,) if concealing(position.board.terrain(hex), position.setting.month) and not party.cloaked else ()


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
        near = hex in position.lit or enemy.hex.range_to(hex) <= position.nvr
        looking = near and (enemy.good_order or enemy.concealed) and not enemy.has(Mark.HIDDEN)
        if looking and sight(position, as_shown(position, enemy), hex).seen is Seen.SEEN:
            return True
    return False


def _crowding(party: Party, hex: Hex) -> Reasons:
    there = party.position.units_in(hex)
    if not there and len(party.units) <= 3:
        return ()
    stack = {unit.id: unit for unit in (*there, *party.units) if unit.side == party.side}
    over = excess(stack.values())
    return (Reason(over, say("cost.overstacked"), "A5.11"),) if over else ()
