"""The prompt and the tools of a side that is moving."""

from functools import partial

from webboard.board.hexes import turned
from webboard.board.terrain import OBSTACLES, Terrain
from webboard.games.script import Hint
from webboard.rules.marks import Mark
from webboard.rules.movement.bog import chance_to_bog
from webboard.rules.movement.plan import Plan
from webboard.rules.movement.reach import deeds_at
from webboard.rules.orders import (
    END,
    HALT,
    PASS,
    PASS_WIRE,
    REVERSE,
    STAIRS,
    START,
    Enter,
    Leg,
    Shift,
    Smoke,
    Traverse,
    Turn,
)
from webboard.rules.units import Gear, ids, name_of
from webboard.view.clicks import allows
from webboard.view.desk import Desk
from webboard.view.view import Asked
from webboard.web.prompts.parts import CLEAR, Button, Prompt, closing, kicker, unfinished
from webboard.web.prompts.tasks import instead
from webboard.words.say import Say, say


def to_move(desk: Desk, hint: Hint | None) -> Prompt:
    view, position, plan = desk.view, desk.position, desk.plan
    asking = partial(Prompt, "move", kicker(desk))
    if plan and desk.draft.path:
        moves = plan.end.at != plan.party.footing.at
        note = desk.refusal.say if desk.refusal else _outlook(plan)
        at = plan.end.hex if moves and note.key == "note.spends" and not desk.draft.double_time else None
        go = Button(say("button.move" if moves else "button.confirm"), desk.order, key="Enter", main=True, at=at)
        going = "prompt.run-to" if desk.draft.move.double_time else "prompt.move-to"
        title = say(going if moves else "prompt.on-the-spot", unit=name_of(desk.selected), hex=plan.end.at)
        return asking(title, note, (go, CLEAR) if desk.order else (CLEAR,))
    if view.asked is Asked.RECONSIDER and position.move and position.movers:
        buttons = Button(say("button.go-on"), PASS, key="Enter", main=True), Button(say("button.halt"), HALT)
        return asking(
            say("prompt.reconsider", hex=position.movers[0].at), say(f"note.alarm.{position.move.alarm}"), buttons
        )
    if desk.entering:
        title, note = say("prompt.enter", unit=name_of(desk.selected)), say("note.enter")
    elif plan and plan.end.spent and not (desk.next_outlays or plan.party.vehicle or any(unfinished(desk))):
        title, note = say("prompt.each-moved"), say("note.all-moved")
    elif plan:
        title = say("prompt.where-to", hex=plan.end.at)
        note = say("note.where-to") if desk.next_outlays else say("note.nowhere")
        note = say("note.bogged") if desk.selected[0].has(Mark.BOGGED) else note
    elif view.movable:
        title = say("prompt.select")
        note = desk.refusal.say if desk.refusal else say("note.select", count=len(view.movable))
    else:
        title, note = say("prompt.all-moved"), desk.refusal.say if desk.refusal else say("note.all-moved")
    return asking(title, note, _between_moves(desk, hint))


def tools(desk: Desk) -> list[Button]:
    plan, draft = desk.plan, desk.draft
    if desk.entering:
        return [] if desk.selected[0].is_vehicle else _paces(desk)
    if plan is None:
        return []
    found = _turns(desk, plan) if plan.party.vehicle else _paces(desk)
    last = draft.path[-1] if draft.path else None
    if isinstance(last, Enter) and (last.slow or _has_a_slower_way(desk, plan)):
        label = say("button.all-mp" if plan.party.vehicle else "button.cover")
        found.append(Button(label, click=("slow", ""), pressed=last.slow))
    if isinstance(last, Enter) and allows(desk, "overrun", ""):
        found.append(Button(say("button.overrun"), click=("overrun", ""), pressed=last.overrun))
    deeds = [leg for leg in deeds_at(plan.party, plan.end) if _is_useful(plan, leg) and allows(desk, "leg", str(leg))]
    found += [Button(_deed(desk, plan, leg), click=("leg", str(leg))) for leg in deeds if not isinstance(leg, Smoke)]
    if any(isinstance(leg, Smoke) for leg in deeds):
        found.append(Button(say("button.smoke"), click=("mode", "smoke"), pressed=draft.mode == "smoke"))
    if draft.path:
        found.append(Button(say("button.back"), click=("back", ""), key="Backspace"))
    elif any(shot.units == draft.units for shot in desk.view.shots):
        found.append(Button(say("fire.bounding"), click=("mode", "fire"), pressed=draft.mode == "fire"))
    return found


def _between_moves(desk: Desk, hint: Hint | None) -> tuple[Button, ...]:
    buttons = instead(desk)
    if hint and hint.order:
        buttons.insert(0, Button(say("button.show-me"), click=("order", hint.order), main=True))
    if desk.plan and END in desk.view.plain_orders and set(desk.draft.units) <= set(ids(desk.position.movers)):
        rolling = desk.plan.end.gear is not Gear.STOPPED
        buttons.append(Button(say("button.end-in-motion" if rolling else "button.end-move"), END))
    return closing(desk, buttons)


def _outlook(plan: Plan) -> Say:
    """The cost, and the first thing that could go wrong."""
    party = plan.party
    if plan.outlays and plan.outlays[-1].minimum_move:
        return say("note.minimum-move-vehicle" if party.vehicle else "note.minimum-move")
    if plan.end.bypass and not party.vehicle:
        return say("note.in-bypass")
    if party.units[0].has(Mark.BOGGED):
        return say("note.bogged")
    cost = say(
        "cost.mp" if party.vehicle else "cost.mf", spent=plan.end.spent, allowance=party.allowance(plan.end.off_road)
    )
    for outlay in plan.outlays:
        at = outlay.after.at
        lurking = any(unit.side != party.side and unit.concealed for unit in party.position.units_at(at))
        entering = isinstance(outlay.leg, Enter) or outlay.leg in STAIRS
        if lurking and entering and not party.vehicle and party.position.nvr:
            return say("note.will-bump", hex=at)
        if outlay.leg == PASS_WIRE:
            return say("note.wire", hex=at)
        if party.position.residual_in(at):
            return say("note.meets-residual", cost=cost, hex=at)
        if not at.floor and at != party.footing.at and any(at.hex in lane.hexes for lane in party.position.lanes):
            return say("note.meets-lane", cost=cost, hex=at)
        if outlay.bogs:
            return say("note.may-bog", cost=cost, hex=at, chance=chance_to_bog(outlay.bogs[0]))
        if not plan.roll and any(reason.say.key == "cost.overstacked" for reason in outlay.reasons):
            return say("note.overstacks", cost=cost, hex=at)
    return say("note.may-stray" if plan.roll else "note.spends", cost=cost)


def _paces(desk: Desk) -> list[Button]:
    draft, units, found = desk.draft, desk.selected, []
    if not all(unit.progress.double_time for unit in units) and not units[0].cloak:
        found.append(
            Button(say("button.double-time"), click=("double-time", ""), key="D", pressed=bool(draft.double_time))
        )
    for unit in units if draft.double_time and len(units) > 1 else ():
        label = say("button.runs", type=unit.counter.type)
        found.append(Button(label, click=("double-time", unit.id), pressed=unit.id in draft.double_time))
    if not units[0].progress.spent:
        found.append(Button(say("button.assault"), click=("assault", ""), key="A", pressed=draft.assault))
    by_a_road = any(Terrain.ROAD in desk.position.board.terrain(hex) for hex in units[0].hex.neighbours())
    if draft.dash or (by_a_road and not units[0].at.floor and not units[0].progress.spent and allows(desk, "dash", "")):
        found.append(Button(say("button.dash"), click=("dash", ""), pressed=draft.dash))
    return found


def _turns(desk: Desk, plan: Plan) -> list[Button]:
    assert plan.end.facing is not None
    legs = {"turn-left": Turn(turned(plan.end.facing, -1)), "turn-right": Turn(turned(plan.end.facing, 1))}
    return [
        Button(say(f"button.{name}"), click=("leg", str(leg)))
        for name, leg in legs.items()
        if allows(desk, "leg", str(leg))
    ]


def _is_useful(plan: Plan, leg: Leg) -> bool:
    """A vehicle that is under way may be told to start, for nothing."""
    return leg not in (START, REVERSE) or plan.end.gear is Gear.STOPPED


def _deed(desk: Desk, plan: Plan, leg: Leg) -> Say:
    if isinstance(leg, Traverse):
        left = leg.corner == turned(plan.end.facing or 0, plan.end.turret - 1)
        return say("button.turret-left" if left else "button.turret-right")
    if isinstance(leg, Shift) and leg.word == "recover":
        return say("button.recover", gun=leg.name.upper())
    if isinstance(leg, Shift) and leg.name:
        return say(f"button.{leg.word}-one", type=desk.position.named(plan.party.side, [leg.name])[0].counter.type)
    return say(f"button.{leg}")


def _has_a_slower_way(desk: Desk, plan: Plan) -> bool:
    """Cover beside a road or in shellholes, or a careful way into woods."""
    wooded = bool(desk.position.board.terrain(plan.end.hex) & (OBSTACLES | {Terrain.SHELLHOLES}))
    return wooded and plan.end.by_road != bool(plan.party.vehicle) and allows(desk, "slow", "")
