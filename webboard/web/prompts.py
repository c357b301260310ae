"""The one prompt: who must do what, and its buttons."""

from typing import NamedTuple

from webboard.board.hexes import turned
from webboard.board.terrain import OBSTACLES
from webboard.games.script import Hint
from webboard.rules.fire.panzerfaust import Rocket
from webboard.rules.movement.plan import Plan
from webboard.rules.orders import BU, CE, END, HALT, NEXT, PASS, REVERSE, START, STOP, UNDO, Enter, Leg, Turn
from webboard.rules.position import Position
from webboard.rules.units import Gear, ids, name_of
from webboard.view.clicks import allows
from webboard.view.desk import Desk
from webboard.view.view import Asked
from webboard.words.say import Say, say


class Button(NamedTuple):
    label: Say
    order: object = None  # to send
    click: tuple[str, str] | None = None  # or to make on the draft
    standing: str | None = None  # or a standing order to set
    key: str | None = None
    main: bool = False
    pressed: bool | None = None


class Prompt(NamedTuple):
    tone: str
    kicker: Say
    title: Say
    note: Say | None = None
    buttons: tuple[Button, ...] = ()


def prompt(desk: Desk, hint: Hint | None) -> Prompt:
    view = desk.view
    match view.asked:
        case Asked.MOVE | Asked.RECONSIDER:
            return _to_move(desk, hint)
        case Asked.FIRE:
            return _to_fire(desk)
        case Asked.JITTERER | Asked.WAY_ROUND:
            choices = tuple(Button(say("button.choose", hex=hex), f"choose {hex}") for hex in view.hexes)
            return Prompt(
                "stray", say("prompt.choice"), say(f"prompt.{view.asked}"), say(f"note.{view.asked}"), choices
            )
        case Asked.OVER:
            winner = desk.position.winner
            title = say("event.won", nation=nation(desk.position, winner)) if winner else say("event.over")
            return Prompt("over", say("prompt.over"), title)
    return _waiting(desk)


def tools(desk: Desk) -> list[Button]:
    """What else the selected units could be told, beside their path."""
    plan, draft = desk.plan, desk.draft
    if plan is None:
        return []
    found = _vehicle_tools(desk, plan) if plan.party.vehicle else _infantry_tools(desk, plan)
    last = draft.path[-1] if draft.path else None
    if isinstance(last, Enter) and (last.slow or _has_a_slower_way(desk, plan)):
        found.append(
            Button(
                say("button.all-mp" if plan.party.vehicle else "button.cover"), click=("slow", ""), pressed=last.slow
            )
        )
    if draft.path:
        found.append(Button(say("button.back"), click=("back", ""), key="Backspace"))
    return found


def nation(position: Position, side: str) -> Say:
    return say(f"nation.{position.setting.side(side).nation}")


def _to_move(desk: Desk, hint: Hint | None) -> Prompt:
    view, position, plan = desk.view, desk.position, desk.plan
    kicker = say("prompt.your-move", nation=nation(position, position.attacker))
    if plan and desk.draft.path:
        go = (Button(say("button.move"), desk.order, key="Enter", main=True),) if desk.order else ()
        moves = plan.end.hex != plan.party.footing.hex
        title = say("prompt.move-to" if moves else "prompt.on-the-spot", unit=name_of(desk.selected), hex=plan.end.hex)
        note = desk.refusal.say if desk.refusal else _outlook(plan)
        return Prompt(
            "move", kicker, title, note, (*go, Button(say("button.clear"), click=("clear", ""), key="Escape"))
        )

    if view.asked is Asked.RECONSIDER:
        title = say("prompt.reconsider", unit=name_of(position.movers), hex=position.movers[0].hex)
        go_on = Button(say("button.go-on"), PASS, key="Enter", main=True)
        return Prompt("move", kicker, title, say("note.reconsider"), (go_on, Button(say("button.halt"), HALT)))

    buttons = [Button(say("button.show-me"), click=("order", hint.order), main=True)] if hint and hint.order else []
    if plan and END in view.endings and set(desk.draft.units) <= set(ids(position.movers)):
        rolling = position.movers[0].is_vehicle and plan.end.gear is not Gear.STOPPED
        buttons.append(Button(say("button.end-in-motion" if rolling else "button.end-move"), END))
    buttons += [Button(say("button.end-phase"), NEXT, main=not view.movable)] if NEXT in view.endings else []
    buttons += [Button(say("button.undo"), UNDO)] if view.may_undo else []
    if plan:
        title = say("prompt.where-to", unit=name_of(desk.selected), hex=plan.end.hex)
        note = say("note.where-to") if desk.next_outlays else say("note.nowhere")
    elif view.movable:
        title = say("prompt.select")
        note = desk.refusal.say if desk.refusal else say("note.select", count=len(view.movable))
    else:
        title, note = say("prompt.all-moved"), say("note.all-moved")
    return Prompt("move", kicker, title, note, tuple(buttons))


def _outlook(plan: Plan) -> Say:
    allowance = plan.party.allowance(plan.end.off_road)
    if plan.outlays and plan.outlays[-1].minimum_move:
        return say("note.minimum-move-vehicle" if plan.party.vehicle else "note.minimum-move")
    if plan.end.bypass and not plan.party.vehicle:
        return say("note.in-bypass")
    cost = say("cost.mp" if plan.party.vehicle else "cost.mf", spent=plan.end.spent, allowance=allowance)
    return say("note.may-stray" if plan.roll else "note.spends", cost=cost)


def _to_fire(desk: Desk) -> Prompt:
    position = desk.position
    kicker = say("prompt.fire-window", nation=nation(position, position.defender))
    let_go = Button(say("button.pass"), PASS, key="Space", main=desk.order is None)
    if not position.movers:
        title = say("prompt.window-empty" if position.move else "prompt.window-opening")
        return Prompt("fire", kicker, title, say("note.always-ask"), (let_go,))
    mover = position.movers[0]
    fire = (Button(say("button.fire"), desk.order, key="F", main=True),) if desk.order else ()
    note = desk.refusal.say if desk.refusal else say("note.pick-firer" if desk.view.shots else "note.no-shot")
    if desk.aimed:
        kind = say("fire.panzerfaust" if isinstance(desk.aimed, Rocket) else f"fire.{desk.aimed.kind}")
        note = say("note.shot", kind=kind, unit=name_of(desk.selected), hex=desk.selected[0].hex)
    title = say("prompt.fire-at" if desk.view.shots else "prompt.let-by", unit=name_of(position.movers), hex=mover.hex)
    return Prompt("fire", kicker, title, note, (*fire, let_go, Button(say("standing.let-pass"), standing="let-pass")))


def _waiting(desk: Desk) -> Prompt:
    """It reads the same whether or not the DEFENDER is really being asked."""
    position, view = desk.position, desk.view
    moving, firing = nation(position, position.attacker), nation(position, position.defender)
    if view.side == position.attacker:
        title = say("prompt.they-may-fire", nation=firing)
        return Prompt("wait", say("prompt.waiting"), title, say("note.they-may-fire"))
    note = say("note.you-will-be-asked") if view.side else say("note.watching")
    return Prompt(
        "wait", say("prompt.waiting" if view.side else "prompt.watching"), say("prompt.they-move", nation=moving), note
    )


def _infantry_tools(desk: Desk, plan: Plan) -> list[Button]:
    draft, found = desk.draft, []
    if not all(unit.progress.double_time for unit in desk.selected):
        found.append(
            Button(say("button.double-time"), click=("double-time", ""), key="D", pressed=bool(draft.double_time))
        )
    if draft.double_time and len(desk.selected) > 1:
        found += [
            Button(
                say("button.runs", type=unit.counter.type),
                click=("double-time", unit.id),
                pressed=unit.id in draft.double_time,
            )
            for unit in desk.selected
        ]
    if not plan.party.footing.spent:
        found.append(Button(say("button.assault"), click=("assault", ""), key="A", pressed=draft.assault))
    return found


def _vehicle_tools(desk: Desk, plan: Plan) -> list[Button]:
    assert plan.end.facing is not None
    rolling = plan.end.gear is not Gear.STOPPED
    legs: dict[str, Leg] = {"stop": STOP} if rolling else {"start": START, "reverse": REVERSE}
    legs |= {"turn-left": Turn(turned(plan.end.facing, -1)), "turn-right": Turn(turned(plan.end.facing, 1))}
    legs |= {"bu": BU} if plan.end.exposed else {"ce": CE}
    return [
        Button(say(f"button.{name}"), click=("leg", str(leg)))
        for name, leg in legs.items()
        if allows(desk, "leg", str(leg))
    ]


def _has_a_slower_way(desk: Desk, plan: Plan) -> bool:
    """Cover beside a road, or a careful way into woods."""
    wooded = bool(desk.position.board.terrain(plan.end.hex) & OBSTACLES)
    return wooded and plan.end.by_road != bool(plan.party.vehicle) and allows(desk, "slow", "")
