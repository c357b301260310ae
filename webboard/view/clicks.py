"""What each click does to a draft. The browser only says what was clicked."""

from contextlib import suppress

from msgspec.structs import replace

from webboard.board.hexes import Hex
from webboard.rules.movement.plan import lay
from webboard.rules.notation import read_hex, read_leg, read_order
from webboard.rules.orders import START, Enter, Fire, Handle, Leg, Move, Skirt, Turn
from webboard.rules.reasons import Refusal, Unreadable
from webboard.rules.units import Gear, Unit, ids
from webboard.view.desk import Desk, Draft
from webboard.view.view import Asked

_FURTHEST_RUN = 9  # hexes, by road at Double Time


def click(desk: Desk, what: str, value: str) -> Draft:
    """The new draft. Refused, with the rule, where the click asks for something illegal."""
    draft = desk.draft
    match what:
        case "hex":
            return _on_hex(desk, read_hex(value))
        case "counter":
            return _on_counter(desk, desk.position.present(value.split(",")))
        case "unit":
            return _toggle_unit(desk, value)
        case "leg":
            return _longer(desk, (read_leg(value),))
        case "double-time":
            return _toggle_double_time(desk, value)
        case "assault":
            return _fitted(desk, replace(draft, assault=not draft.assault))
        case "slow" if draft.path and isinstance(last := draft.path[-1], Enter):
            return _checked(desk, replace(draft, path=(*draft.path[:-1], replace(last, slow=not last.slow))))
        case "order":
            return _laid_out(value)
        case "end-phase":
            return Draft(ending=True)
        case "back":
            return replace(draft, path=draft.path[:-1])
        case "clear":
            return replace(draft, path=()) if draft.path else Draft()
    raise Unreadable("unreadable.click")


def allows(desk: Desk, what: str, value: str) -> bool:
    try:
        click(desk, what, value)
    except Refusal:
        return False
    return True


def _on_counter(desk: Desk, units: tuple[Unit, ...]) -> Draft:
    """Selects it, unless a path is being laid to its hex."""
    if not units:
        return desk.draft
    own = units[0].side == desk.view.side
    if desk.plan and (desk.draft.path or not own):
        return _on_hex(desk, units[0].hex)
    if desk.view.asked is Asked.FIRE:
        shot = next((shot for shot in desk.view.shots if shot.units[0] in ids(units)), None)
        if shot or (desk.aimed and not own):
            return Draft(shot.units, weapon=shot.weapon) if shot else desk.draft
    chosen = ids(unit for unit in units if unit in desk.view.movable) or ids(units)
    if units[0].hex in desk.routes:
        return Draft(chosen, instead=str(replace(desk.move, path=_on_hex(desk, units[0].hex).path)))
    return Draft(chosen)


def _on_hex(desk: Desk, hex: Hex) -> Draft:
    plan, draft = desk.plan, desk.draft
    if plan is None:
        return draft if desk.aimed else Draft()
    if not (plan.end.bypass and hex == plan.end.hex):
        # A hex of the path cuts the path back to it.
        for index, leg in enumerate(draft.path):
            if isinstance(leg, Enter) and leg.hex == hex:
                return replace(draft, path=draft.path[: index + 1])
        if hex == plan.party.footing.hex:
            return replace(draft, path=())
    if plan.end.hex.direction_to(hex) and not plan.party.vehicle:
        with suppress(Refusal):  # laid hex by hex, the path goes just where it is told
            return _longer(desk, (Enter(hex),))
    if hex in desk.routes:
        return _longer(desk, desk.routes[hex].path)
    # Too far from the end of the path, but perhaps not from its start.
    afresh = Desk(desk.view, replace(draft, path=tuple(leg for leg in draft.path[:1] if isinstance(leg, Handle))))
    if afresh.draft != draft and hex in afresh.routes:
        return _longer(afresh, afresh.routes[hex].path)
    raise _out_of_reach(desk, hex)


def _out_of_reach(desk: Desk, hex: Hex) -> Refusal:
    assert desk.plan is not None
    end, vehicle = desk.plan.end, desk.plan.party.vehicle
    try:
        desk.position.on_map(hex)
        start: tuple[Leg, ...] = (START,) if vehicle and end.gear is Gear.STOPPED else ()
        direction = end.hex.direction_to(hex)
        turn = (Turn(direction),) if vehicle and direction and not end.bypass else ()
        _longer(desk, (*start, *turn, Enter(hex)) if direction else start)
    except Refusal as refusal:
        return refusal
    if desk.draft.assault:
        return Refusal("A4.61", "refusal.assault-far")
    running = Desk(desk.view, replace(desk.draft, double_time=desk.draft.units))
    if end.hex.range_to(hex) <= _FURTHEST_RUN and running.draft != desk.draft and hex in running.routes:
        return Refusal("A4.5", "refusal.needs-double-time", hex=hex)
    party = desk.plan.party
    left = party.allowance() - party.footing.spent
    return Refusal(
        "D2.1" if vehicle else "A4.11", "refusal.out-of-reach", hex=hex, left=left, unit="MP" if vehicle else "MF"
    )


def _toggle_unit(desk: Desk, id: str) -> Draft:
    """Adds a unit of the same Location to the selection, or leaves one out."""
    clicked = desk.position.present([id])
    if not clicked:
        return desk.draft
    chosen = set(desk.draft.units) ^ {id}
    units = ids(unit for unit in desk.position.company(clicked[0]) if unit.id in chosen)
    if not units:
        return desk.draft
    draft = replace(desk.draft, units=units, weapon=None)
    with suppress(Refusal):
        return _fitted(desk, draft)
    return Draft(units)


def _toggle_double_time(desk: Desk, id: str) -> Draft:
    draft = desk.draft
    running = set(draft.double_time) ^ {id} if id else set() if draft.double_time else set(draft.units)
    return _fitted(desk, replace(draft, double_time=tuple(unit for unit in draft.units if unit in running)))


def _laid_out(text: str) -> Draft:
    order = read_order(text)
    if isinstance(order, Move):
        return Draft(order.units, order.path, order.double_time, order.assault)
    if isinstance(order, Fire):
        return Draft(order.units, weapon=order.weapon)
    raise Unreadable("unreadable.click")


def _longer(desk: Desk, legs: tuple[Leg, ...]) -> Draft:
    """Infantry's hexsides in one hex are one step, and draw one fire window."""
    path = desk.draft.path
    on_foot = desk.plan is not None and desk.plan.party.vehicle is None
    for leg in legs:
        last = path[-1] if path else None
        if on_foot and isinstance(leg, Skirt) and isinstance(last, Skirt) and last.hex == leg.hex:
            path = (*path[:-1], Skirt(leg.hex, last.beside + leg.beside))
        else:
            path = (*path, leg)
    return _checked(desk, replace(desk.draft, path=path))


def _checked(desk: Desk, draft: Draft) -> Draft:
    if desk.plan is None:
        raise desk.refusal or Refusal("A3.3", "refusal.not-yours")
    lay(desk.position, Move(draft.units, draft.path, draft.double_time, draft.assault))
    return draft


def _fitted(desk: Desk, draft: Draft) -> Draft:
    """With as much of its path as is still legal."""
    draft = replace(draft, double_time=tuple(id for id in draft.double_time if id in draft.units))
    while draft.path:
        with suppress(Refusal):
            return _checked(desk, draft)
        draft = replace(draft, path=draft.path[:-1])
    return _checked(desk, draft)
