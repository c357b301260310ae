"""Where a strayer goes next, or why it goes no further (E1.53)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from webboard.board.hexes import Hex, turned
from webboard.board.terrain import OBSTACLES
from webboard.rules.movement.on_foot import on_the_way_out
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.movement.plan import afford, price
from webboard.rules.night.sight import known_enemies
from webboard.rules.orders import START, STOP, Enter, Leg, Skirt, Turn
from webboard.rules.reasons import Refusal
from webboard.rules.units import Gear
from webboard.words.say import Say, say


class Halt(NamedTuple):
    why: Say
    ti: bool = True
    rule: str = "E1.53"
    may_stop: bool = False


class Fork(NamedTuple):
    hexes: tuple[Hex, ...]


_SPENT = Halt(say("why.spent"), ti=False)


def next_on_course(
    party: Party, direction: int, detour: tuple[Leg, ...]
) -> tuple[Outlay, tuple[Leg, ...]] | Halt | Fork:
    """The next expenditure and what is left of a detour round an obstacle, or else what stops the strayer."""
    if party.footing.hex in party.position.lit:
        return Halt(say("why.light-falls"), rule="E1.31")
    if party.vehicle and not detour:
        ways = ways_round(party, direction)
        # Only a way on which it can set out is worth a choice.
        usable = sorted(hex for hex, legs in ways.items() if not isinstance(_set_out(party, legs), Halt))
        if len(usable) > 1:
            return Fork(tuple(usable))
        detour = ways[usable[0]] if usable else next(iter(ways.values()), ())
    found = _set_out(party, detour or _straight_on(party, direction))
    return found if isinstance(found, Halt) else (found, detour[1:])


def course(party: Party, direction: int) -> list[Outlay]:
    """The rest of a stray, if nothing new happens on the way."""
    outlays: list[Outlay] = []
    detour = party.position.move.path if party.position.move else ()
    while not isinstance(found := next_on_course(party, direction, detour), Halt | Fork):
        outlay, detour = found
        outlays.append(outlay)
        there = party.position.units_at(outlay.after.at) if outlay.after.hex != party.footing.hex else ()
        if outlay.ends_move or any(unit.side != party.side or unit.good_order for unit in there):
            break
        party = party.at(outlay.after)
    return outlays


def ways_round(party: Party, direction: int) -> dict[Hex, tuple[Leg, ...]]:
    """A vehicle's bypasses of the obstacle ahead that bring it back to its row, by the hex that each passes first."""
    position, footing = party.position, party.footing
    ways: dict[Hex, tuple[Leg, ...]] = {}
    if footing.bypass or not _bogs(party, footing.hex, footing.hex.step(direction)):
        return ways
    for hand in (-1, 1):
        legs = _facing(footing, direction if hand == 1 else turned(direction, -1))
        hex, behind = footing.hex.step(direction), footing.hex
        while position.board.terrain(hex) & OBSTACLES and _bogs(party, behind, hex):
            legs += [Skirt(hex, (hex.step(turned(direction, turn * hand)),)) for turn in (2, 1)]
            hex, behind = hex.step(direction), hex
        if hex != footing.hex.step(direction) and _passable(party, [*legs, Enter(hex)]):
            ways[footing.hex.step(turned(direction, hand))] = (*legs, Enter(hex))
    return ways


def _set_out(party: Party, legs: Sequence[Leg]) -> Outlay | Halt:
    """The first leg. It looks as far as the next hexside, so that a vehicle neither starts nor turns for nothing."""
    footing = party.footing
    outlays: list[Outlay] = []
    try:
        for leg in legs:
            outlays.append(price(party, outlays[-1].after if outlays else footing, leg))
            if isinstance(leg, Enter | Skirt):
                break
    except Refusal as refusal:
        return Halt(say("why.edge-ahead") if refusal.rule == "A2.6" else refusal.say)
    try:
        for before, outlay in zip([footing, *(outlay.after for outlay in outlays)], outlays, strict=False):
            afford(party, before, outlay)
    except Refusal:
        return _SPENT
    return _barred(party, outlays[-1]) or outlays[0]


def _barred(party: Party, outlay: Outlay) -> Halt | None:
    """The hexes that a strayer could pay for, but will not enter."""
    here, there = party.footing.hex, outlay.after.hex
    if there in party.position.lit:
        return Halt(say("why.lit-ahead", hex=there))
    if any(there.range_to(foe.hex) < here.range_to(foe.hex) for foe in known_enemies(party.position, party.units)):
        return Halt(say("why.enemy-ahead", hex=there))
    if outlay.bogs:
        return Halt(say("why.bog-ahead", hex=there), may_stop=True)
    return None


def _straight_on(party: Party, direction: int) -> list[Leg]:
    footing = party.footing
    ahead = Enter(footing.hex.step(direction))
    if party.vehicle is None:
        return [*on_the_way_out(party, footing, ahead), ahead]
    assert footing.facing is not None
    facing = footing.facing
    nearest = min((direction, turned(direction, -1)), key=lambda corner: len(Turn.toward(facing, corner)))
    return [*_facing(footing, facing if footing.bypass else nearest), ahead]


def _facing(footing: Footing, corner: int) -> list[Leg]:
    """The start and the fewest turns that head a vehicle for that corner."""
    assert footing.facing is not None
    start = {Gear.STOPPED: (START,), Gear.REVERSE: (STOP, START), Gear.FORWARD: ()}[footing.gear]
    return [*start, *Turn.toward(footing.facing, corner)]


def _bogs(party: Party, behind: Hex, hex: Hex) -> bool:
    """Whether the vehicle could not simply drive from one hex into the next."""
    direction = behind.direction_to(hex)
    footing = replace(party.footing, hex=behind, facing=direction, gear=Gear.FORWARD, bypass=None)
    try:
        return bool(price(party, footing, Enter(hex)).bogs)
    except Refusal:
        return True


def _passable(party: Party, legs: list[Leg]) -> bool:
    footing = party.footing
    try:
        for leg in legs:
            outlay = price(party, footing, leg)
            if outlay.bogs and not isinstance(leg, Turn):
                return False
            footing = outlay.after
    except Refusal:
        return False
    return True
