"""What infantry pay for each leg of a move, at night (A4.13, E1.51)."""

from msgspec.structs import replace

from webboard.board.hexes import Hex, Location
from webboard.board.terrain import Terrain
from webboard.rules import floors
from webboard.rules.marks import Mark
from webboard.rules.movement import bypass, deeds, shelters
from webboard.rules.movement.entry import check_may_exit
from webboard.rules.movement.foot_costs import RATES, climbed, of_barrier, of_crowding, of_marsh, of_night, of_terrain
from webboard.rules.movement.ground import check_next, crossing, held_by_enemy, is_cratered
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import DOWN, EXIT, IN, OUT, PASS_WIRE, STAIRS, UP, Enter, Leg, Skirt
from webboard.rules.reasons import Reason, Refusal, plus, times, total

_STAIRS = plus(1, "cost.stairs", "B23.4")


def price(party: Party, footing: Footing, leg: Leg) -> Outlay:
    if isinstance(leg, Enter):
        if footing.floor:
            return _indoors(party, footing, leg, Location(leg.hex, footing.floor))
        return _enter(party, footing, leg)
    if isinstance(leg, Skirt):
        floors.check_on_the_ground(footing.at, "A4.3")
        return bypass.price(party, footing, leg)
    if footing.bypass:
        raise Refusal("A4.3", "refusal.not-in-bypass")
    if leg in STAIRS:
        if leg == DOWN and not footing.floor:
            raise Refusal("B23.4", "refusal.on-the-ground", hex=footing.hex)
        return _indoors(party, footing, leg, Location(footing.hex, footing.floor + (1 if leg == UP else -1)))
    if leg == IN:
        return shelters.go_in(party, footing)
    if leg == OUT:
        return shelters.come_out(party, footing)
    if leg == PASS_WIRE:
        return shelters.pass_wire(party, footing)
    if leg == EXIT:
        return _exit(party, footing)
    return deeds.price(party, footing, leg)


def on_the_way_out(party: Party, footing: Footing, leg: Leg) -> list[Leg]:
    """What has to come before that leg: getting past wire, or climbing out of a shelter."""
    if footing.fort is None:
        return []
    leaving = isinstance(leg, Enter | Skirt) or leg in (EXIT, *STAIRS)
    if footing.fort is Mark.WIRE:
        return [PASS_WIRE] if leaving or leg == IN else []
    by_trench = isinstance(leg, Enter) and shelters.by_trench(party, footing, leg.hex)
    return [OUT] if leaving and not by_trench else []


def cost_of_ground(party: Party, footing: Footing, there: Hex, slow: bool = False) -> tuple[list[Reason], bool] | None:
    """To cross into a neighbour, and whether that is at the road's rate. None for marsh, which takes all."""
    position, here = party.position, footing.hex
    across = crossing(position, here, there)
    by_trench = shelters.by_trench(party, footing, there)
    by_road = Terrain.ROAD in across and not (slow or footing.bypass)
    if by_trench or by_road:
        reasons = climbed(position, here, there, [RATES[Terrain.TRENCH if by_trench else Terrain.ROAD]])  # B27.54
    elif Terrain.MARSH in position.board.terrain(there) and Terrain.PATH not in across:
        return None
    else:
        rates = [RATES[Terrain.PATH]] if Terrain.PATH in across else of_terrain(position, there, slow)
        reasons = [*climbed(position, here, there, rates), *of_barrier(position, here, there)]
    if not by_trench and here != there:
        reasons += shelters.of_map_trench(party, here, "cost.trench-out")
        reasons += shelters.of_map_trench(party, there, "cost.trench-in")
    if not footing.entered and party.units[0].has(Mark.ENCIRCLED):
        reasons.append(times(2, "mark.encircled", "A7.7"))
    reasons += of_crowding(party, there)
    if not by_road:
        reasons += of_night(party, there)  # last, so that it is never doubled
    return reasons, by_road and not by_trench


def cost_indoors(party: Party, footing: Footing, there: Location) -> list[Reason]:
    """By the stairs, or along an upper floor. Each floor is Concealment Terrain of its own (B23.4, E1.51)."""
    position = party.position
    floors.check_step(position.board, footing.at, there)
    rate = _STAIRS if there.hex == footing.hex else RATES[position.board.main_terrain(there.hex)]
    reasons = climbed(position, there.hex, there.hex, [rate])
    if not footing.entered and party.units[0].has(Mark.ENCIRCLED):
        reasons.append(times(2, "mark.encircled", "A7.7"))
    return [*reasons, *of_crowding(party, *there), *of_night(party, there.hex)]


def _indoors(party: Party, footing: Footing, leg: Leg, there: Location) -> Outlay:
    if isinstance(leg, Enter) and leg.overrun:
        raise Refusal("D7.1", "refusal.vehicles-only", word="overrun")
    if isinstance(leg, Enter) and not footing.hex.direction_to(there.hex):
        raise Refusal("A4.2", "refusal.not-adjacent", hex=there, origin=footing.at)
    reasons = cost_indoors(party, footing, there)
    held = held_by_enemy(party.position, there.hex, party.side, there.floor)
    if held and not party.berserk:
        raise Refusal("A4.14", "refusal.enemy-there", hex=there)
    cost = total(reasons)
    after = footing.onto(there.floor, cost) if leg in STAIRS else footing.into(there.hex, cost)
    return Outlay(leg, tuple(reasons), cost, after, ends_move=held)


def _enter(party: Party, footing: Footing, leg: Enter) -> Outlay:
    position, there = party.position, leg.hex
    going_inside = footing.bypass and there == footing.hex
    if not going_inside:
        check_next(position, footing, there)
        if footing.bypass and not party.straying:
            bypass.check_way_out(position, footing, there)
    held = held_by_enemy(position, there, party.side)
    if held and not party.berserk:
        raise Refusal("A4.14", "refusal.enemy-there", hex=there)
    if leg.overrun:
        raise Refusal("D7.1", "refusal.vehicles-only", word="overrun")
    ground = cost_of_ground(party, footing, there, leg.slow)
    if ground is None:
        marsh = of_marsh(party)
        return Outlay(leg, (marsh,), marsh.value, footing.into(there, marsh.value), ends_move=True)
    reasons, by_road = ground
    cost = total(reasons)
    after = footing.into(there, cost, by_road=by_road)
    if there in position.smoke:
        after = replace(after, off_road=True)  # B3.4
    if is_cratered(position, there) and not leg.slow:
        after = replace(after, by_road=True)  # it is as much in the open as on a road
    if position.forts_in(there):
        after = shelters.on_arrival(party, footing, after)
    return Outlay(leg, tuple(reasons), cost, after, ends_move=held)


def _exit(party: Party, footing: Footing) -> Outlay:
    """At the cost of a mirror image of the edge hex (A2.6)."""
    position, hex = party.position, footing.hex
    floors.check_on_the_ground(footing.at, "A2.6")
    check_may_exit(position, party.units[0], hex)
    held = position.board.terrain(hex)
    if Terrain.ROAD in held:
        reasons = [RATES[Terrain.ROAD]]
    elif Terrain.MARSH in held:
        reasons = [of_marsh(party)]
    else:
        reasons = [*of_terrain(position, hex), *of_night(party, hex)]
    after = replace(footing.paying(total(reasons)), off_road=footing.off_road or Terrain.ROAD not in held)
    return Outlay(EXIT, tuple(reasons), total(reasons), after, ends_move=True)
