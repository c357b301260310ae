"""Laying a mover's path by clicks."""

from contextlib import suppress

from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.rules.movement.entry import entry_hexes
from webboard.rules.movement.plan import lay
from webboard.rules.orders import IN, STAIRS, START, Enter, Handle, Leg, Skirt, Turn
from webboard.rules.reasons import Refusal
from webboard.rules.units import Gear
from webboard.view.desk import Desk
from webboard.view.draft import Draft

_FURTHEST_RUN = 9  # hexes, by road at Double Time
_ENTRIES_TRIED = 3


def toward(desk: Desk, hex: Hex) -> Draft:
    """The path to that hex, and into any shelter there."""
    if desk.entering:
        return _onto_the_map(desk, hex)
    if desk.draft.path[-1:] == (IN,):
        desk = Desk(desk.view, replace(desk.draft, path=desk.draft.path[:-1]))
    draft = _to_hex(desk, hex)
    with suppress(Refusal):
        return checked(desk, replace(draft, path=(*draft.path, IN))) if draft.path else draft
    return draft


def _onto_the_map(desk: Desk, hex: Hex) -> Draft:
    """By that hex if it is an entry hex. Or else by a near one or the cheapest, best with no stray roll."""
    firsts = sorted(entry_hexes(desk.position, desk.selected[0]), key=hex.range_to)[:_ENTRIES_TRIED]
    if hex not in firsts and hex in desk.routes:
        firsts += [leg.hex for leg in desk.routes[hex].path if isinstance(leg, Enter)][:1]
    ways, refusal = [], Refusal("A2.5", "refusal.entry-hex")
    for first in dict.fromkeys(firsts):
        entered = Desk(desk.view, desk.entered_by(first))
        try:
            checked(entered, entered.draft)
            way = entered if first == hex else Desk(desk.view, longer(entered, _route(entered, hex)))
        except Refusal as raised:
            refusal = raised
            continue
        if first == hex:
            return way.draft
        ways += [((way.plan.roll is not None, way.plan.end.spent), way.draft)] if way.plan else []
    if not ways:
        raise refusal
    return min(ways, key=lambda way: way[0])[1]


def _route(desk: Desk, hex: Hex) -> tuple[Leg, ...]:
    if hex not in desk.routes:
        raise _out_of_reach(desk, hex)
    return desk.routes[hex].path


def _to_hex(desk: Desk, hex: Hex) -> Draft:
    plan, draft = desk.plan, desk.draft
    assert plan is not None
    # A click is on the floor that the path has reached, and leaves the way there as it is.
    climbed = max((index + 1 for index, leg in enumerate(draft.path) if leg in STAIRS), default=0)
    landing = next((one.after for one in reversed(plan.outlays) if one.leg in STAIRS), plan.party.footing)
    if not (plan.end.bypass and hex == plan.end.hex):
        # A hex of the path cuts the path back to it.
        for index, leg in enumerate(draft.path[climbed:], climbed):
            if isinstance(leg, Enter) and leg.hex == hex:
                return replace(draft, path=draft.path[: index + 1])
        if hex == landing.hex:
            return replace(draft, path=draft.path[:climbed])
    if plan.end.hex.direction_to(hex) and not plan.party.vehicle:
        with suppress(Refusal):  # laid hex by hex, the path goes just where it is told
            return longer(desk, (Enter(hex),))
    if hex in desk.routes:
        return longer(desk, desk.routes[hex].path)
    # Too far from the end of the path, but perhaps not from its start.
    kept = draft.path[:climbed] or tuple(leg for leg in draft.path[:1] if isinstance(leg, Handle))
    afresh = Desk(desk.view, replace(draft, path=kept))
    if desk.off_map and not climbed:
        return _onto_the_map(Desk(desk.view, replace(draft, path=())), hex)
    if afresh.draft != draft and hex in afresh.routes:
        return longer(afresh, afresh.routes[hex].path)
    for walking in (desk, afresh):
        if running := _running_to(walking, hex):
            return longer(running, running.routes[hex].path)
    raise _out_of_reach(desk, hex)


def _running_to(desk: Desk, hex: Hex) -> Desk | None:
    """At Double Time, if that brings the hex in reach."""
    draft = replace(desk.draft, double_time=desk.draft.units)
    if desk.plan is None or draft == desk.draft or draft.assault or desk.plan.end.hex.range_to(hex) > _FURTHEST_RUN:
        return None
    running = Desk(desk.view, draft)
    return running if hex in running.routes else None


def _out_of_reach(desk: Desk, hex: Hex) -> Refusal:
    assert desk.plan is not None
    end, vehicle = desk.plan.end, desk.plan.party.vehicle
    try:
        desk.position.on_map(hex)
        start: tuple[Leg, ...] = (START,) if vehicle and end.gear is Gear.STOPPED else ()
        direction = end.hex.direction_to(hex)
        turn = (Turn(direction),) if vehicle and direction and not end.bypass else ()
        longer(desk, (*start, *turn, Enter(hex)) if direction else start)
    except Refusal as refusal:
        return refusal
    if end.floor and hex not in desk.position.board.building(end.hex):
        return Refusal("B23.25", "refusal.off-the-floor", hex=hex, origin=end.at)
    if desk.draft.assault:
        return Refusal("A4.61", "refusal.assault-far")
    if _running_to(desk, hex):
        return Refusal("A4.5", "refusal.needs-double-time", hex=hex)
    party = desk.plan.party
    left = party.allowance() - party.footing.spent
    return Refusal(
        "D2.1" if vehicle else "A4.11", "refusal.out-of-reach", hex=hex, left=left, unit="MP" if vehicle else "MF"
    )


def toggle_double_time(desk: Desk, id: str) -> Draft:
    draft = desk.draft
    running = set(draft.double_time) ^ {id} if id else set() if draft.double_time else set(draft.units)
    return fitted(desk, replace(draft, double_time=tuple(unit for unit in draft.units if unit in running)))


def longer(desk: Desk, legs: tuple[Leg, ...]) -> Draft:
    """Infantry's hexsides in one hex are one step, and draw one fire window."""
    path = desk.draft.path
    on_foot = desk.plan is not None and desk.plan.party.vehicle is None
    for leg in legs:
        last = path[-1] if path else None
        if on_foot and isinstance(leg, Skirt) and isinstance(last, Skirt) and last.hex == leg.hex:
            path = (*path[:-1], Skirt(leg.hex, last.beside + leg.beside))
        else:
            path = (*path, leg)
    return checked(desk, replace(desk.draft, path=path))


def checked(desk: Desk, draft: Draft) -> Draft:
    if desk.plan is None and not desk.entering:
        raise desk.refusal or Refusal("A3.3", "refusal.not-yours")
    if draft.path or not desk.off_map:
        lay(desk.position, draft.move)
    return draft


def fitted(desk: Desk, draft: Draft) -> Draft:
    """With as much of its path as is still legal."""
    draft = replace(draft, double_time=tuple(id for id in draft.double_time if id in draft.units))
    while draft.path:
        with suppress(Refusal):
            return checked(desk, draft)
        draft = replace(draft, path=draft.path[:-1])
    return checked(desk, draft)
