"""What infantry pay to get into and out of a shelter, and past wire (B26.4, B27.4, E1.16)."""

from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.board.terrain import Terrain
from webboard.rules.forts import along_trench, has_room, shelter_in, wire_in
from webboard.rules.marks import Mark
from webboard.rules.movement.ground import held_by_enemy
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.night.sight import overlooked
from webboard.rules.orders import IN, OUT, PASS_WIRE, Leg
from webboard.rules.reasons import Reasons, Refusal, plus, total
from webboard.rules.scenario import Fort


def by_trench(party: Party, footing: Footing, there: Hex) -> bool:
    return along_trench(party.position, party.side, footing.hex, there, footing.fort is Mark.ENTRENCHED)


def on_arrival(party: Party, footing: Footing, after: Footing) -> Footing:
    """From a trench it stays in the next one. Otherwise it lands on any wire, and outside any shelter."""
    position = party.position
    if by_trench(party, footing, after.hex):
        return replace(after, fort=Mark.ENTRENCHED) if shelter_in(position, after.hex, party.side) else after
    return replace(after, fort=Mark.WIRE, off_road=True) if wire_in(position, after.hex, party.side) else after


def go_in(party: Party, footing: Footing) -> Outlay:
    fort = shelter_in(party.position, footing.hex, party.side)
    if fort is None or footing.fort is fort.mark:
        raise Refusal("B27.4", "refusal.no-shelter", hex=footing.hex)
    if not has_room(party.position, fort, party.units):
        raise Refusal("B27.44", "refusal.shelter-full", fort=fort.name, hex=footing.hex)
    return _climb(party, replace(footing, fort=fort.mark), fort, IN)


def come_out(party: Party, footing: Footing) -> Outlay:
    fort = shelter_in(party.position, footing.hex, party.side)
    if fort is None or footing.fort is not fort.mark:
        raise Refusal("B27.4", "refusal.not-sheltered", hex=footing.hex)
    if fort.kind == "pillbox" and held_by_enemy(party.position, footing.hex, party.side) and not party.berserk:
        raise Refusal("A4.14", "refusal.enemy-there", hex=footing.hex)
    return _climb(party, replace(footing, fort=None), fort, OUT)


def pass_wire(party: Party, footing: Footing) -> Outlay:
    """It costs a dr of MF, so this is only the least that it may come to (B26.4)."""
    if footing.fort is not Mark.WIRE:
        raise Refusal("B26.4", "refusal.not-on-wire")
    if any(unit.progress.double_time for unit in party.units) and not party.straying:
        raise Refusal("B26.46", "refusal.wire-double-time")
    return Outlay(PASS_WIRE, (plus(1, "cost.wire-least", "B26.4"),), 1, replace(footing.paying(1), fort=None))


def of_map_trench(party: Party, hex: Hex, key: str) -> Reasons:
    """Infantry are always inside a trench that is drawn on the map, so the climb is paid with the step."""
    position = party.position
    seen = Terrain.TRENCH in position.board.terrain(hex) and overlooked(position, hex, party.side)
    return (plus(1, key, "E1.16"),) if seen else ()


def _climb(party: Party, after: Footing, fort: Fort, leg: Leg) -> Outlay:
    """Free at night, unless a Good Order enemy is looking (E1.16)."""
    seen = overlooked(party.position, after.hex, party.side)
    reasons = (plus(1, f"cost.fort-{leg}", "E1.16", fort=fort.name),) if seen else ()
    return Outlay(leg, reasons, total(reasons), after.paying(total(reasons)))
