"""A whole path, priced and checked before any die is rolled. Previews and moves both use it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from webboard.board.hexes import turned
from webboard.board.lazy import cached_property
from webboard.board.terrain import Terrain
from webboard.rules.marks import Mark
from webboard.rules.movement import driving, on_foot
from webboard.rules.movement.bearings import StrayRoll, foreseen
from webboard.rules.movement.ground import gives_cover
from webboard.rules.movement.outlay import Footing, Outlay
from webboard.rules.movement.party import Party
from webboard.rules.orders import BU, CE, EXIT, REVERSE, START, Enter, Leg, Move, Shift, Skirt, Turn
from webboard.rules.position import Position
from webboard.rules.reasons import Refusal
from webboard.rules.units import Gear, ids, name_of
from webboard.words.say import Say, say


class Plan(Struct, frozen=True, dict=True):
    party: Party
    outlays: tuple[Outlay, ...]

    @property
    def roll(self) -> StrayRoll | None:
        return self._foreseen[0]

    @property
    def excuse(self) -> Say | None:
        """Why there is no roll."""
        return self._foreseen[1]

    @cached_property
    def _foreseen(self) -> tuple[StrayRoll | None, Say | None]:
        """Only a preview asks."""
        return foreseen(self.party, self.outlays)

    @property
    def end(self) -> Footing:
        return self.outlays[-1].after if self.outlays else self.party.footing

    @property
    def open_ended(self) -> bool:
        return not (self.outlays and self.outlays[-1].ends_move)


def price(party: Party, footing: Footing, leg: Leg) -> Outlay:
    """What a leg costs, whether or not the mover can pay. Refused if it is not allowed at all."""
    return driving.price(party, footing, leg) if party.vehicle else on_foot.price(party, footing, leg)


def afford(party: Party, footing: Footing, outlay: Outlay) -> Outlay:
    """The outlay, perhaps as a Minimum Move. Refused if the mover cannot pay."""
    after = outlay.after
    allowance = party.allowance(after.off_road)
    if party.assault:
        if after.entered > 1:
            raise Refusal("A4.61", "refusal.assault-far")
        if after.spent >= allowance:
            raise Refusal("A4.61", "refusal.assault-all", spent=after.spent, allowance=allowance)
    if party.units[0].progress.dash and after.entered > footing.entered:
        outlay = _dashed(party, footing, outlay)
    if after.spent <= allowance and not outlay.all_mp:
        return outlay
    to_start = party.vehicle is not None and not party.units[0].progress.was_in_motion
    first_hex = footing.entered == 0 and footing.spent <= to_start
    if outlay.all_mp and not first_hex:
        raise Refusal("D2.7", "refusal.all-mp", hex=after.hex)
    if after.spent <= allowance:
        return outlay
    beyond_its_means = outlay.cost > allowance >= 1
    if first_hex and beyond_its_means and isinstance(outlay.leg, Enter) and not party.straying:  # A4.134, D2.15
        return replace(outlay, ends_move=True, minimum_move=True)
    raise _too_far(party, outlay, allowance)


def _dashed(party: Party, footing: Footing, outlay: Outlay) -> Outlay:
    """Over a road and into other cover, where the move ends (A4.63)."""
    position, after = party.position, outlay.after
    covered = gives_cover(position, after.hex)
    if after.entered == 1:
        on_course = Terrain.ROAD in position.board.terrain(after.hex) and not covered
    else:
        on_course = covered and after.hex != footing.came_from
    if after.bypass or not on_course:
        raise Refusal("A4.63", "refusal.dash")
    return replace(outlay, ends_move=after.entered == 2)


def _too_far(party: Party, outlay: Outlay, allowance: float) -> Refusal:
    after = outlay.after
    leg = outlay.leg.hex if isinstance(outlay.leg, Enter | Skirt) else say("path.that")
    if party.vehicle:
        return Refusal("D2.1", "refusal.no-mp", leg=leg, spent=after.spent, allowance=allowance)
    if party.position.nvr == 0 and not (party.cloaked or after.off_road) and after.spent <= allowance + 1:
        return Refusal("E1.51", "refusal.road-bonus-nvr")
    rule = "E1.42" if party.cloaked else "A4.11"
    return Refusal(rule, "refusal.no-mf", leg=leg, spent=after.spent, allowance=allowance)


def lay(position: Position, order: Move) -> Plan:
    """Prices a path that may yet be made longer."""
    return extend(Plan(Party.declared(position, order), ()), order.path)


def extend(laid: Plan, path: Sequence[Leg]) -> Plan:
    """The plan with these legs after its own, which are not priced again."""
    party, footing, outlays = laid.party, laid.end, list(laid.outlays)
    bogged = Mark.BOGGED in party.units[0].marks
    for index, given in enumerate(path):
        for leg in _single_legs(party, footing, given, path[index + 1 : index + 2]):
            if outlays and outlays[-1].ends_move:
                raise _too_late(party, outlays[-1])
            if bogged and footing.gear is Gear.STOPPED:
                _check_while_bogged(leg)
            outlays.append(_afford_on_the_way(party, footing, price(party, footing, leg), outlays))
            footing = outlays[-1].after
    return Plan(party, tuple(outlays))


def _check_while_bogged(leg: Leg) -> None:
    if not (leg in (START, REVERSE, CE, BU) or isinstance(leg, Shift)):
        raise Refusal("D8.3", "refusal.bogged")


def _too_late(party: Party, last: Outlay) -> Refusal:
    """For a step after one that ends the move."""
    rule = last.reasons[0].rule
    if last.leg == EXIT:
        rule = "A2.6"
    elif last.minimum_move or rule == "B16":
        return Refusal("A4.134" if last.minimum_move else rule, "refusal.whole-move", hex=last.after.hex)
    elif party.units[0].progress.dash:
        rule = "A4.63"
    return Refusal(rule, "refusal.move-over", word=last.leg)


def plan(position: Position, order: Move) -> Plan:
    return as_order(lay(position, order))


def as_order(laid: Plan) -> Plan:
    """A path that is sent may not leave infantry stuck in bypass."""
    if laid.end.bypass and not laid.party.vehicle and not can_leave_bypass(laid.party, laid.end):
        raise Refusal("A4.32", "refusal.bypass-stuck", hex=laid.end.hex)
    if laid.party.units[0].progress.dash and laid.open_ended:
        raise Refusal("A4.63", "refusal.dash")
    check_may_end(laid.party.position, staying=ids(laid.party.units))
    return laid


def check_may_end(position: Position, staying: Sequence[str] = ()) -> None:
    """Infantry cannot choose to end a move in bypass (A4.32). `staying` are those about to move on."""
    if position.move is None or not any(unit.bypass for unit in position.present(position.move.stack)):
        return
    going_on = {unit.id for unit in position.named(position.attacker, staying)}
    in_stack = not going_on.isdisjoint(position.move.stack)
    # Those left behind by their own stack wait their turn; all others are finished.
    ending = [] if in_stack else list(position.present(position.move.waiting))
    ending += position.movers if going_on.isdisjoint(position.move.units) else ()
    for unit in ending:
        party = Party(position, (unit,))
        if unit.bypass and not unit.is_vehicle and can_leave_bypass(party, party.footing):
            raise Refusal("A4.32", "refusal.bypass-end", unit=name_of([unit]), hex=unit.at)


def can_leave_bypass(party: Party, footing: Footing) -> bool:
    assert footing.bypass is not None
    hex, bypass = footing.hex, footing.bypass
    onward = Skirt(hex, (hex.step(turned(bypass.sides[-1], 1 if bypass.clockwise else -1)),))
    exits = (hex, *bypass.exits(hex))
    legs: list[Leg] = [*map(Enter, exits), onward]
    for leg in legs:
        try:
            after = afford(party, footing, price(party, footing, leg)).after
        except Refusal:
            continue
        if after.bypass is None or can_leave_bypass(party, after):
            return True
    return False


def _single_legs(party: Party, footing: Footing, leg: Leg, following: Sequence[Leg]) -> Iterator[Leg]:
    """Infantry get out of what they are in. A vehicle turns a corner, and bypasses a hexside, at a time."""
    if party.vehicle is None:
        yield from (*on_foot.on_the_way_out(party, footing, leg), leg)
    elif isinstance(leg, Skirt):
        yield from (Skirt(leg.hex, (beside,)) for beside in leg.beside)
    elif footing.facing is not None and isinstance(leg, Turn):
        # In bypass a turn is part of the hexside that follows it.
        if not (footing.bypass and following and isinstance(following[0], Skirt)):
            yield from Turn.toward(footing.facing, leg.corner)
    else:
        yield leg


def _afford_on_the_way(party: Party, footing: Footing, outlay: Outlay, earlier: list[Outlay]) -> Outlay:
    """As `afford`, but blames the night where the path would have been within reach by day."""
    try:
        return afford(party, footing, outlay)
    except Refusal as refusal:
        night = [reason for paid in (*earlier, outlay) for reason in paid.reasons if reason.rule in ("E1.51", "E1.52")]
        by_day = outlay.after.spent - sum(reason.value for reason in night)
        if night and refusal.rule in ("A4.11", "D2.1") and by_day <= party.allowance(outlay.after.off_road):
            refusal.rule = night[0].rule
        raise
