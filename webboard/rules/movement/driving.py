"""What a vehicle pays for each leg of a move, at night (D2, E1.52)."""

from msgspec.structs import replace

from webboard.board.hexes import Hex, turned
from webboard.board.terrain import CRAMPED, OBSTACLES, Terrain
from webboard.rules.counters import Chassis, Drive
from webboard.rules.marks import Mark
from webboard.rules.movement import controls
from webboard.rules.movement.bog import risk_of_entering, risk_of_leaving, risk_of_turning
from webboard.rules.movement.entry import check_may_exit
from webboard.rules.movement.ground import check_next, crossing, side_to_skirt, skirting_from
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.movement.steering import corner_ahead, heading, hexes_ahead
from webboard.rules.movement.vehicle_costs import (
    buttoned_up,
    of_barrier,
    of_climb,
    of_forts,
    of_reverse,
    of_road,
    of_terrain,
    of_traffic,
    rate,
)
from webboard.rules.orders import EXIT, STOP, Enter, Handle, Leg, Shift, Skirt, Traverse, Turn
from webboard.rules.reasons import Refusal, plus, times, total
from webboard.rules.units import Gear
from webboard.rules.vehicles.overrun import check_may_overrun
from webboard.rules.vehicles.passengers import quarter

_NIGHT = plus(1, "cost.night-hexside", "E1.52")
_TURN = plus(1, "cost.turn", "D2.11")


def price(party: Party, footing: Footing, leg: Leg) -> Outlay:
    chassis = party.vehicle
    assert chassis is not None
    if leg != STOP and party.units[0].has(Mark.TI):
        raise Refusal("E1.53", "refusal.only-stop")
    if isinstance(leg, Shift) and leg.word == "unload":
        return controls.unload(party, chassis, footing, leg)
    party.check_may_go()
    match leg:
        case Enter() | Skirt() | Turn() | Handle("exit"):
            _check_not_blind(party, chassis, footing)
            return _roll_on(party, chassis, footing, leg)
        case Handle("start" | "reverse"):
            _check_not_blind(party, chassis, footing)
            return controls.change_gear(footing, leg)
        case Handle("stop"):
            return controls.change_gear(footing, leg)
        case Handle("delay"):
            _check_not_blind(party, chassis, footing)
            return controls.delay(footing)
        case Handle("ce" | "bu"):
            return controls.work_hatch(party, chassis, footing, leg)
        case Traverse() if chassis.turret != "NT":
            return controls.traverse(footing, leg)
    raise Refusal("D2.1", "refusal.not-for-it", word=leg)


def _check_not_blind(party: Party, chassis: Chassis, footing: Footing) -> None:
    """Buttoning up halves its NVR, and with none it may only stop."""
    if buttoned_up(chassis, footing) and party.position.nvr // 2 == 0:
        raise Refusal("E1.52", "refusal.blind")


def _roll_on(party: Party, chassis: Chassis, footing: Footing, leg: Leg) -> Outlay:
    if footing.gear is Gear.STOPPED:
        raise Refusal("D2.12", "refusal.not-started")
    match leg:
        case Enter():
            return _enter(party, chassis, footing, leg)
        case Skirt():
            return _skirt(party, chassis, footing, leg)
        case Turn():
            return _turn(party, chassis, footing, leg)
    return _exit(party, chassis, footing)


def _enter(party: Party, chassis: Chassis, footing: Footing, leg: Enter) -> Outlay:
    position, here, there = party.position, footing.hex, leg.hex
    check_next(position, footing, there)
    if there not in hexes_ahead(footing):
        raise Refusal("D2.11", "refusal.not-ahead", hex=there)
    by_road = Terrain.ROAD in crossing(position, here, there) and not footing.bypass
    if by_road:
        reasons = [of_road(chassis, footing)]
    else:
        reasons = [*of_terrain(party, chassis, footing, there), *of_barrier(party, chassis, here, there)]
    reasons += [*of_forts(party, chassis, there, by_road), *of_climb(party, here, there, by_road)]
    reasons += [*of_traffic(party, there, by_road), *of_reverse(chassis, footing)]

    # A tank may crash through woods at half its MP; any other vehicle needs them all (B13.41-.42).
    into_woods = not by_road and position.board.terrain(there) & OBSTACLES == {Terrain.WOODS}
    all_mp = into_woods and (leg.slow or chassis.drive is not Drive.TRACKED)
    if all_mp:
        # All but the night's MP and the stop, and the start unless it began in Motion.
        reasons = [plus(chassis.mp - 2 - min(footing.spent, 1), "cost.all-mp", "D2.7")]
    reasons.append(_NIGHT)
    if leg.overrun:
        check_may_overrun(position, party.units[0], there, footing.gear)
        reasons.append(plus(quarter(chassis), "cost.overrun", "D7.1"))

    leaving = None if by_road else risk_of_leaving(position, chassis, here, there)
    entering = risk_of_entering(position, chassis, here, there, by_road=by_road, at_half_mp=not all_mp)
    cost = total(reasons)
    after = footing.into(there, cost, by_road=by_road)
    return Outlay(leg, tuple(reasons), cost, after, tuple(filter(None, (leaving, entering))), all_mp=all_mp)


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
    if Terrain.WOODS in position.board.astride(hex, beside) or _side_taken(party, hex, beside):
        raise Refusal("D2.3", "refusal.bypass-barred", hex=hex, beside=beside)

    reasons = [rate(chassis, Terrain.OPEN, hex), *of_climb(party, here, hex, by_road=False)]
    reasons.append(times(2, "cost.bypass", "D2.31"))
    reasons += [*of_barrier(party, chassis, here, hex), *of_reverse(chassis, footing), _NIGHT]
    if veer:
        reasons.append(_TURN)
    assert footing.facing is not None
    after = replace(footing.into(hex, total(reasons), bypass), facing=turned(footing.facing, veer))
    risk = risk_of_leaving(position, chassis, here, hex) if hex != here else None
    return Outlay(leg, tuple(reasons), total(reasons), after, (risk,) if risk else ())


def _turn(party: Party, chassis: Chassis, footing: Footing, leg: Turn) -> Outlay:
    if footing.bypass:
        raise Refusal("D2.33", "refusal.turn-in-bypass")
    held = party.position.board.terrain(footing.hex)
    reason = plus(2, "cost.turn-in-obstacle", "D2.11") if held & CRAMPED else _TURN
    risk = risk_of_turning(party.position, chassis, footing.hex)
    after = replace(footing, facing=leg.corner, spent=footing.spent + reason.value)
    return Outlay(leg, (reason,), reason.value, after, (risk,) if risk else ())


def _exit(party: Party, chassis: Chassis, footing: Footing) -> Outlay:
    """At the cost of a mirror image of the edge hex (A2.6)."""
    position, hex = party.position, footing.hex
    check_may_exit(position, party.units[0], hex)
    if all(ahead in position.board for ahead in hexes_ahead(footing)):
        raise Refusal("D2.11", "refusal.exit-not-ahead")
    by_road = Terrain.ROAD in position.board.terrain(hex)
    reasons = [of_road(chassis, footing)] if by_road else of_terrain(party, chassis, footing, hex)
    reasons += [*of_reverse(chassis, footing), _NIGHT]
    return Outlay(EXIT, tuple(reasons), total(reasons), footing.paying(total(reasons)), ends_move=True)


def _side_taken(party: Party, hex: Hex, beside: Hex) -> bool:
    position = party.position
    for one, other in ((hex, beside), (beside, hex)):
        hulks = [wreck.bypass for wreck in position.wrecks_in(one)]
        hulks += [unit.bypass for unit in position.units_in(one) if unit.id != party.units[0].id]
        if any(bypass and one.step(bypass.sides[-1]) == other for bypass in hulks):
            return True
    return False
