"""What a vehicle does on the spot: gears, hatches, its turret and its passengers (D2.12-.17, D3.12, D5.33, D6.5)."""

from msgspec.structs import replace

from webboard.rules.counters import Chassis
from webboard.rules.marks import Mark
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import DELAY, Handle, Shift, Traverse
from webboard.rules.reasons import Refusal, plus
from webboard.rules.units import Gear
from webboard.rules.vehicles.passengers import getting_off, quarter


def work_hatch(party: Party, chassis: Chassis, footing: Footing, leg: Handle) -> Outlay:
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
    return Outlay(leg, (), 0, replace(footing, exposed=exposed, hatch_used=True))


def change_gear(footing: Footing, leg: Handle) -> Outlay:
    gear = {"start": Gear.FORWARD, "reverse": Gear.REVERSE, "stop": Gear.STOPPED}[leg.word]
    if gear is footing.gear:
        if gear is Gear.STOPPED:
            raise Refusal("D2.13", "refusal.already-stopped")
        return Outlay(leg, (), 0, footing)  # free to one already under way (D2.12)
    if Gear.STOPPED not in (gear, footing.gear):
        raise Refusal("D2.23", "refusal.stop-first")
    reason = plus(1, f"cost.{leg.word}", "D2.13" if gear is Gear.STOPPED else "D2.12")
    return Outlay(leg, (reason,), 1, replace(footing, gear=gear, spent=footing.spent + 1))


def unload(party: Party, chassis: Chassis, footing: Footing, leg: Shift) -> Outlay:
    """A quarter of its MP, which it must still have (D6.5)."""
    getting_off(party.position, party.units[0], leg.name)
    if footing.gear is not Gear.STOPPED or footing.bypass:
        raise Refusal("D6.5", "refusal.stop-first")
    cost = quarter(chassis)
    return Outlay(leg, (plus(cost, "cost.unload", "D6.5"),), cost, footing.paying(cost))


def delay(footing: Footing) -> Outlay:
    if footing.gear is not Gear.STOPPED:
        raise Refusal("D2.17", "refusal.stop-first")
    return Outlay(DELAY, (plus(1, "cost.delay", "D2.17"),), 1, footing.paying(1))


def traverse(footing: Footing, leg: Traverse) -> Outlay:
    assert footing.facing is not None
    return Outlay(leg, (), 0, replace(footing, turret=(leg.corner - footing.facing) % 6))
