"""The one prompt: who must do what, and its buttons."""

from functools import partial
from typing import NamedTuple

from webboard.board.hexes import turned
from webboard.board.terrain import OBSTACLES
from webboard.games.game import BOTH
from webboard.games.script import Hint
from webboard.rules.events import SPECTATOR
from webboard.rules.fire.panzerfaust import Rocket
from webboard.rules.marks import Mark
from webboard.rules.movement.bog import chance_to_bog
from webboard.rules.movement.plan import Plan
from webboard.rules.notation import read_order
from webboard.rules.orders import BU, CE, END, HALT, NEXT, PASS, REVERSE, START, STOP, UNDO, Enter, Leg, Move, Turn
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
            title = say("event.won", nation=desk.position.setting.nation(winner)) if winner else say("event.over")
            return Prompt("over", say("prompt.over"), title, desk.position.verdict)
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


def seated_as(role: str, position: Position) -> Say:
    if role in (BOTH, SPECTATOR):
        return say("bar.both" if role == BOTH else "bar.watching")
    return say("bar.you-play", nation=position.setting.nation(role))


def _to_move(desk: Desk, hint: Hint | None) -> Prompt:
    view, position, plan = desk.view, desk.position, desk.plan
    asking = partial(Prompt, "move", say("prompt.your-move", nation=position.setting.nation(position.attacker)))
    if plan and desk.draft.path:
        moves = plan.end.hex != plan.party.footing.hex
        go = Button(say("button.move" if moves else "button.confirm"), desk.order, key="Enter", main=True)
        clear = Button(say("button.clear"), click=("clear", ""), key="Escape")
        title = say("prompt.move-to" if moves else "prompt.on-the-spot", unit=name_of(desk.selected), hex=plan.end.hex)
        return asking(
            title, desk.refusal.say if desk.refusal else _outlook(plan), (go, clear) if desk.order else (clear,)
        )
    if view.asked is Asked.RECONSIDER and position.move:
        buttons = Button(say("button.go-on"), PASS, key="Enter", main=True), Button(say("button.halt"), HALT)
        return asking(
            say("prompt.reconsider", hex=position.movers[0].hex), say(f"note.alarm.{position.move.alarm}"), buttons
        )

    idle = [unit for unit in view.movable if not unit.progress.spent]
    if desk.draft.ending:
        back = Button(say("button.keep-moving"), click=("clear", ""), key="Escape")
        end = Button(say("button.end-phase"), NEXT, main=True)
        return asking(say("prompt.end-phase"), say("note.end-phase", count=len(idle)), (end, back))
    if plan:
        title = say("prompt.where-to", hex=plan.end.hex)
        note = say("note.where-to") if desk.next_outlays else say("note.nowhere")
        note = say("note.bogged") if desk.selected[0].has(Mark.BOGGED) else note
    elif view.movable:
        title = say("prompt.select")
        note = desk.refusal.say if desk.refusal else say("note.select", count=len(view.movable))
    else:
        title, note = say("prompt.all-moved"), say("note.all-moved")
    return asking(title, note, _between_moves(desk, hint, confirm_ending=bool(idle)))


def _between_moves(desk: Desk, hint: Hint | None, confirm_ending: bool) -> tuple[Button, ...]:
    view, position, buttons = desk.view, desk.position, []
    if hint and hint.order:
        buttons.append(Button(say("button.show-me"), click=("order", hint.order), main=True))
    if desk.draft.instead and isinstance(meant := read_order(desk.draft.instead), Move):
        joiners = position.present(meant.units)
        label = say("button.instead", unit=name_of(joiners), hex=joiners[0].hex)
        buttons.append(Button(label, click=("order", desk.draft.instead)))
    if desk.plan and END in view.endings and set(desk.draft.units) <= set(ids(position.movers)):
        rolling = desk.plan.end.gear is not Gear.STOPPED
        buttons.append(Button(say("button.end-in-motion" if rolling else "button.end-move"), END))
    if NEXT in view.endings and confirm_ending:
        buttons.append(Button(say("button.end-phase"), click=("end-phase", "")))
    elif NEXT in view.endings:
        buttons.append(Button(say("button.end-phase"), NEXT, main=not any(button.main for button in buttons)))
    if view.may_undo:
        buttons.append(Button(say("button.undo"), UNDO))
    return tuple(buttons)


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
        hex = outlay.after.hex
        lurking = any(unit.side != party.side for unit in party.position.units_in(hex))
        if lurking and isinstance(outlay.leg, Enter) and not party.vehicle and party.position.nvr:
            return say("note.will-bump", hex=hex)
        if outlay.bogs:
            return say("note.may-bog", cost=cost, hex=hex, chance=chance_to_bog(outlay.bogs[0]))
    return say("note.may-stray" if plan.roll else "note.spends", cost=cost)


def _to_fire(desk: Desk) -> Prompt:
    position = desk.position
    kicker = say("prompt.fire-window", nation=position.setting.nation(position.defender))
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
    return Prompt("fire", kicker, title, note, (*fire, let_go, Button(say("button.let-pass"), standing="let-pass")))


def _waiting(desk: Desk) -> Prompt:
    """It reads the same whether or not the DEFENDER is really being asked."""
    position, view = desk.position, desk.view
    moving, firing = position.setting.nation(position.attacker), position.setting.nation(position.defender)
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
