"""What a vehicle pays to start, turn, stop and enter a hex, at night (D2, E1.52)."""

from webboard.board.hexes import Hex, turned
from webboard.board.terrain import BUILDINGS, DEPRESSIONS, OBSTACLES, TRAITS, Terrain
from webboard.rules.counters import Chassis, Drive
from webboard.rules.forts import known_forts
from webboard.rules.marks import Mark
from webboard.rules.movement.bog import risk_in, risk_of_forts, risk_of_leaving
from webboard.rules.movement.entry import check_may_exit
from webboard.rules.movement.ground import check_next, crossing, going, side_to_skirt, skirting_from
from webboard.rules.movement.outlay import BogRisk, Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import (
    DELAY,
    EXIT,
    IN,
    OUT,
    PASS_WIRE,
    SEARCH,
    STOP,
    Enter,
    Handle,
    Leg,
    Shift,
    Skirt,
    Smoke,
    Traverse,
    Turn,
)
from webboard.rules.reasons import Reason, Refusal, plus, times, total
from webboard.rules.units import Gear
from webboard.rules.vehicles.overrun import check_may_overrun
from webboard.rules.vehicles.passengers import getting_off, quarter
from webboard.words.say import say

# MP for a tracked vehicle, a halftrack and a truck; None where it may not go.
_CHART: dict[Terrain, tuple[int | None, int | None, int | None]] = {
    Terrain.OPEN: (1, 1, 4),
    Terrain.ORCHARD: (1, 1, 4),
    Terrain.BRUSH: (2, 2, 6),
    Terrain.GRAIN: (1, 1, 5),
    Terrain.MARSH: (None, None, None),
    Terrain.GULLY: (2, 3, 6),  # this and the rest add to the hex's other terrain
    Terrain.STREAM: (2, 3, 6),
    Terrain.WALL: (1, None, None),
    Terrain.HEDGE: (1, 2, None),
}
_RATES = {
    (drive, terrain): plus(mp, f"terrain.{terrain}", TRAITS[terrain].rule)
    for terrain, row in _CHART.items()
    for drive, mp in zip(Drive, row, strict=True)
    if mp is not None
}
_NIGHT = plus(1, "cost.night-hexside", "E1.52")
_TURN = plus(1, "cost.turn", "D2.11")
_ROAD = plus(0.5, "terrain.road", "D2.16")
_ROAD_BUTTONED_UP = plus(1, "cost.road-buttoned-up", "D2.16")


def price(party: Party, footing: Footing, leg: Leg) -> Outlay:
    chassis = party.vehicle
    assert chassis is not None
    if leg != STOP and party.units[0].has(Mark.TI):
        raise Refusal("E1.53", "refusal.only-stop")
    if isinstance(leg, Handle) and leg.word in ("ce", "bu"):
        return _work_hatch(party, chassis, footing, leg)
    if isinstance(leg, Traverse) and chassis.turret != "NT":  # D3.12
        assert footing.facing is not None
        return Outlay(leg, (), 0, footing._replace(turret=(leg.corner - footing.facing) % 6))
    if isinstance(leg, Shift) and leg.word == "unload":
        return _unload(party, chassis, footing, leg)
    if isinstance(leg, Traverse | Smoke | Shift) or leg in (IN, OUT, PASS_WIRE, SEARCH):
        raise Refusal("D2.1", "refusal.not-for-it", word=leg)
    if leg != STOP and _buttoned_up(chassis, footing) and party.position.nvr // 2 == 0:
        raise Refusal("E1.52", "refusal.blind")
    if leg == DELAY:
        if footing.gear is not Gear.STOPPED:
            raise Refusal("D2.17", "refusal.stop-first")
        return Outlay(leg, (plus(1, "cost.delay", "D2.17"),), 1, footing.paying(1))
    if isinstance(leg, Handle) and leg != EXIT:
        return _change_gear(party, footing, leg)
    if footing.gear is Gear.STOPPED:
        raise Refusal("D2.12", "refusal.not-started")
    if isinstance(leg, Handle):
        return _exit(party, chassis, footing)
    if isinstance(leg, Turn):
        return _turn(party, chassis, footing, leg)
    return _enter(party, chassis, footing, leg) if isinstance(leg, Enter) else _skirt(party, chassis, footing, leg)


def heading(footing: Footing) -> int:
    """The corner toward which it rolls."""
    assert footing.facing is not None
    return turned(footing.facing, 3) if footing.gear is Gear.REVERSE else footing.facing


def corner_ahead(footing: Footing) -> int:
    """The corner of its own hex that it comes to next."""
    if footing.bypass is None:
        return heading(footing)
    return footing.bypass.corner if footing.bypass.heading == heading(footing) else footing.bypass.first_corner


def hexes_ahead(footing: Footing) -> list[Hex]:
    """The two hexes beside that corner; from bypass, only the one straight on (D2.11, D2.33)."""
    corner = corner_ahead(footing)
    sides = [side for side in (corner, turned(corner, 1)) if not (footing.bypass and side in footing.bypass.sides)]
    return [footing.hex.step(side) for side in sides]


def _work_hatch(party: Party, chassis: Chassis, footing: Footing, leg: Handle) -> Outlay:
    exposed = leg.word == "ce"
    if chassis.front is None:
        raise Refusal("D5.2", "refusal.no-hatch")
    if exposed == footing.exposed:
        return Outlay(leg, (), 0, footing)
    if footing.hatch_used:
        raise Refusal("D5.33", "refusal.hatch-once")
    if party.units[0].has(Mark.PINNED):
        raise Refusal("A7.82", "refusal.hatch-pinned")
    if party.units[0].firing.bounded:
        raise Refusal("D5.33", "refusal.has-fired", unit=party.units[0].name)
    return Outlay(leg, (), 0, footing._replace(exposed=exposed, hatch_used=True))


def _change_gear(party: Party, footing: Footing, leg: Handle) -> Outlay:
    gear = {"start": Gear.FORWARD, "reverse": Gear.REVERSE, "stop": Gear.STOPPED}[leg.word]
    if gear is footing.gear:
        if gear is Gear.STOPPED:
            raise Refusal("D2.13", "refusal.already-stopped")
        return Outlay(leg, (), 0, footing)  # free to one already under way (D2.12)
    if Gear.STOPPED not in (gear, footing.gear):
        raise Refusal("D2.23", "refusal.stop-first")
    reason = plus(1, f"cost.{leg.word}", "D2.13" if gear is Gear.STOPPED else "D2.12")
    return Outlay(leg, (reason,), 1, footing._replace(gear=gear, spent=footing.spent + 1))


def _unload(party: Party, chassis: Chassis, footing: Footing, leg: Shift) -> Outlay:
    """A quarter of its MP, which it must still have (D6.5)."""
    getting_off(party.position, party.units[0], leg.name)
    if footing.gear is not Gear.STOPPED or footing.bypass:
        raise Refusal("D6.5", "refusal.stop-first")
    cost = quarter(chassis)
    return Outlay(leg, (plus(cost, "cost.unload", "D6.5"),), cost, footing.paying(cost))


def _exit(party: Party, chassis: Chassis, footing: Footing) -> Outlay:
    """At the cost of a mirror image of the edge hex (A2.6)."""
    position, hex = party.position, footing.hex
    check_may_exit(position, party.units[0], hex)
    if all(ahead in position.board for ahead in hexes_ahead(footing)):
        raise Refusal("D2.11", "refusal.exit-not-ahead")
    if Terrain.ROAD in position.board.terrain(hex):
        reasons = [_ROAD_BUTTONED_UP if _buttoned_up(chassis, footing) else _ROAD]
    else:
        reasons = _terrain(party, chassis, footing, hex)
    reasons += [*_reverse(chassis, footing), _NIGHT]
    return Outlay(EXIT, tuple(reasons), total(reasons), footing.paying(total(reasons)), ends_move=True)


def _turn(party: Party, chassis: Chassis, footing: Footing, leg: Turn) -> Outlay:
    if footing.bypass:
        raise Refusal("D2.33", "refusal.turn-in-bypass")
    held = party.position.board.terrain(footing.hex)
    reason = plus(2, "cost.turn-in-obstacle", "D2.11") if held & OBSTACLES else _TURN
    risk = None if Terrain.ROAD in held else risk_in(party.position, chassis, footing.hex)
    after = footing._replace(facing=leg.corner, spent=footing.spent + reason.value)
    return Outlay(leg, (reason,), reason.value, after, (risk,) if risk else ())


def _enter(party: Party, chassis: Chassis, footing: Footing, leg: Enter) -> Outlay:
    position, here, there = party.position, footing.hex, leg.hex
    board = position.board
    check_next(position, footing, there)
    if there not in hexes_ahead(footing):
        raise Refusal("D2.11", "refusal.not-ahead", hex=there)
    by_road = Terrain.ROAD in crossing(position, here, there) and not footing.bypass
    obstacles = frozenset() if by_road else board.terrain(there) & OBSTACLES
    # A tank may crash through woods at half its MP; any other vehicle needs them all (B13.41-.42).
    all_mp = obstacles == {Terrain.WOODS} and (leg.slow or chassis.drive is not Drive.TRACKED)
    risks: list[BogRisk | None] = []
    if by_road:
        reasons = [_ROAD_BUTTONED_UP if _buttoned_up(chassis, footing) else _ROAD]
    else:
        reasons = [*_terrain(party, chassis, footing, there), *_barrier(party, chassis, here, there)]
        risks = [risk_of_leaving(position, chassis, here, there), risk_in(position, chassis, there, here, not all_mp)]
    if position.forts_in(there):
        reasons += _fortified(party, chassis, there, by_road)
        risks.append(risk_of_forts(position, chassis, there, by_road))
    reasons += [*_climb(party, here, there, by_road), *_traffic(party, there, by_road), *_reverse(chassis, footing)]
    if all_mp:
        # All but the night's MP and the stop, and the start unless it began in Motion.
        reasons = [plus(chassis.mp - 2 - min(footing.spent, 1), "cost.all-mp", "D2.7")]
    reasons.append(_NIGHT)
    if leg.overrun:
        check_may_overrun(position, party.units[0], there, footing.gear)
        reasons.append(plus(quarter(chassis), "cost.overrun", "D7.1"))
    cost = total(reasons)
    after = footing.into(there, cost, by_road=by_road)
    return Outlay(leg, tuple(reasons), cost, after, tuple(filter(None, risks)), all_mp=all_mp)


def _skirt(party: Party, chassis: Chassis, footing: Footing, leg: Skirt) -> Outlay:
    """Along one hexside, with the turn that it takes to follow on from another (D2.3)."""
    position, here, hex = party.position, footing.hex, leg.hex
    if hex != here:
        check_next(position, footing, hex)
    (beside,) = leg.beside
    side = side_to_skirt(position, hex, beside, "D2.3")
    bypass = skirting_from(here.vertex(corner_ahead(footing)), hex, side)
    veer = (bypass.heading - heading(footing)) % 6 if bypass else 0
    if bypass is None or veer not in ((1, 5) if footing.bypass else (0,)):
        raise Refusal("D2.33", "refusal.bypass-not-ahead", hex=hex, beside=beside)
    if Terrain.WOODS in position.board.between(hex, beside) or _side_taken(party, hex, beside):
        raise Refusal("D2.3", "refusal.bypass-barred", hex=hex, beside=beside)

    rate = _RATES[chassis.drive, Terrain.OPEN]
    reasons = [rate, *_climb(party, here, hex, by_road=False), times(2, "cost.bypass", "D2.31")]
    reasons += [*_barrier(party, chassis, here, hex), *_reverse(chassis, footing), _NIGHT]
    if veer:
        reasons.append(_TURN)
    assert footing.facing is not None
    after = footing.into(hex, total(reasons), bypass)._replace(facing=turned(footing.facing, veer))
    risk = risk_of_leaving(position, chassis, here, hex) if hex != here else None
    return Outlay(leg, tuple(reasons), total(reasons), after, (risk,) if risk else ())


def _terrain(party: Party, chassis: Chassis, footing: Footing, hex: Hex) -> list[Reason]:
    held = going(party.position.setting, hex)
    if DEPRESSIONS.issuperset(held):
        held.insert(0, Terrain.OPEN)
    if Terrain.TRENCH in party.position.board.terrain(hex) and chassis.drive is not Drive.TRACKED:
        raise _barred(Terrain.TRENCH, hex)
    reasons = []
    for terrain in held:
        if terrain in BUILDINGS and (chassis.drive is not Drive.TRACKED or chassis.open_top or footing.exposed):
            raise Refusal("B23.41", "refusal.building", hex=hex)
        if terrain in OBSTACLES:
            reasons.append(
                plus(chassis.mp / 2, "cost.half-mp", TRAITS[terrain].rule, terrain=say(f"terrain.{terrain}"))
            )
        else:
            reasons.append(_rate(chassis, terrain, hex))
    return reasons


def _fortified(party: Party, chassis: Chassis, hex: Hex, by_road: bool) -> list[Reason]:
    """What wire and foxholes add, and whom a trench stops (B26.42, B27.43, B27.55)."""
    tracked, reasons = chassis.drive is Drive.TRACKED, []
    for fort in known_forts(party.position, hex, party.side):
        if fort.kind == "wire":
            reasons.append(plus(2 if tracked else 4, "fort.wire", "B26.42"))
        elif fort.kind == "trench" and not (tracked or by_road):
            raise _barred(Terrain.TRENCH, hex)
        elif fort.kind == "foxhole" and chassis.drive is Drive.TRUCK and not by_road:
            reasons.append(plus(4, "fort.foxhole", "B27.43"))
    return reasons


def _barrier(party: Party, chassis: Chassis, here: Hex, there: Hex) -> list[Reason]:
    barrier = party.position.board.barrier(here, there)
    return [plus(_rate(chassis, barrier, there).value, f"cost.over-{barrier}", "B9.4")] if barrier else []


def _rate(chassis: Chassis, terrain: Terrain, hex: Hex) -> Reason:
    if (chassis.drive, terrain) not in _RATES:
        raise _barred(terrain, hex)
    return _RATES[chassis.drive, terrain]


def _barred(terrain: Terrain, hex: Hex) -> Refusal:
    return Refusal(TRAITS[terrain].rule, "refusal.impassable", cause=say(f"block.{terrain}"), hex=hex)


def _climb(party: Party, here: Hex, there: Hex, by_road: bool) -> list[Reason]:
    board = party.position.board
    rise = board.level(there) - board.level(here) if here in board else 0
    reasons = [plus(2 if by_road else 4, "cost.uphill", "B10.4")] if rise > 0 else []
    if abs(rise) > 1:
        reasons.append(plus((abs(rise) - 1) * (4 if rise > 0 else 2), "cost.levels", "B10.51"))
    return reasons


def _traffic(party: Party, hex: Hex, by_road: bool) -> list[Reason]:
    """Each wreck, and each vehicle that the driver can know of (D2.14)."""
    position = party.position
    others = [unit for unit in position.units_in(hex) if unit.is_vehicle and unit.id != party.units[0].id]
    count = sum(unit.side == party.side or not unit.concealed for unit in others) + len(position.wrecks_in(hex))
    smoke = [plus(1, "cost.smoke", "B25.141")] if hex in position.smoke else []
    if not count:
        return smoke
    each = (2 if by_road else 1) * (2 if Terrain.WOODS in position.board.terrain(hex) else 1)
    return [plus(count * each, "cost.traffic", "D2.14"), *smoke]


def _side_taken(party: Party, hex: Hex, beside: Hex) -> bool:
    position = party.position
    for one, other in ((hex, beside), (beside, hex)):
        hulks = [wreck.bypass for wreck in position.wrecks_in(one)]
        hulks += [unit.bypass for unit in position.units_in(one) if unit.id != party.units[0].id]
        if any(bypass and one.step(bypass.sides[-1]) == other for bypass in hulks):
            return True
    return False


def _reverse(chassis: Chassis, footing: Footing) -> list[Reason]:
    factor = 3 if chassis.drive is Drive.TRUCK else 4
    return [times(factor, "cost.in-reverse", "D2.21")] if footing.gear is Gear.REVERSE else []


def _buttoned_up(chassis: Chassis, footing: Footing) -> bool:
    return chassis.front is not None and not footing.exposed
