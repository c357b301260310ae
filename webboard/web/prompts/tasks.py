"""The buttons and prompts of all orders but moving and firing."""

from itertools import groupby

from webboard.board.hexes import DIRECTIONS, corner_name
from webboard.rules import repertoire
from webboard.rules.night.starshells import cover_at_stake
from webboard.rules.notation import read_order
from webboard.rules.orders import Move, Task
from webboard.rules.units import name_of
from webboard.view.desk import Desk
from webboard.view.draft import Draft
from webboard.view.outlook import outlook
from webboard.view.spots import LIGHTS, best_of, changes_floor, mode_of, spots
from webboard.view.view import Asked
from webboard.web.prompts.parts import CLEAR, Button, Prompt, kicker
from webboard.words.say import Say, listed, say

_FOLDED_FROM = 4  # so many tasks of one verb hide behind one button
_CONFIRMED = ("attack", "break", "exit", "discard", "show")  # these cannot be undone, and might be a slip


def to_confirm(desk: Desk) -> Prompt:
    order = desk.staged
    light = order if isinstance(order, Task) and order.verb in LIGHTS else None
    at = light.hex if light and _is_plainly_meant(desk, light) else None
    go = Button(say("button.confirm"), order, key="Enter", main=True, at=at)
    title = label(desk, order) if isinstance(order, Task) else say("prompt.recon-hex", hex=getattr(order, "answer", ""))
    note = desk.refusal.say if desk.refusal else desk.outlook.summary
    buttons = (go, CLEAR) if desk.order else (CLEAR,)
    return Prompt("light" if light else "move", kicker(desk), say("prompt.confirm", what=title), note, buttons)


def _is_plainly_meant(desk: Desk, light: Task) -> bool:
    """It costs no cover, and the click cannot have been meant as a shot."""
    position = desk.position
    may_be_a_shot = not desk.draft.mode and (desk.view.shots or (light.hex and position.units_in(light.hex)))
    return not (may_be_a_shot or any(map(cover_at_stake, position.present(light.units))))


def to_pick(desk: Desk) -> Prompt:
    """While a tool waits for its hex, or has opened its list."""
    verb, _, word = desk.draft.mode.partition(" ")
    if verb in LIGHTS and word in ("2", "3"):
        title = say("task.light", verb=say(f"verb.{verb}"), method=say(f"method.{word}"))
        return Prompt("light", kicker(desk), title, say(f"note.{verb}-{word}"), (CLEAR,))
    if verb in ("smoke", "spray", "fire", "reposition"):
        note = say("note.pick-target" if verb == "fire" else "note.pick-hex")
        return Prompt("move", kicker(desk), say(f"prompt.pick.{verb}"), note, (CLEAR,))
    title = say(f"verb.{verb}") if verb in repertoire.DUTIES else say("button.clear")
    return Prompt("move", kicker(desk), title, say("note.pick-tool"), (CLEAR,))


def tools(desk: Desk, only_lights: bool = False) -> list[Button]:
    found: list[Button] = []
    for verb, group in groupby(
        sorted(desk.tasks, key=lambda task: list(repertoire.DUTIES).index(task.verb)), lambda task: task.verb
    ):
        tasks = list(group)
        if verb in LIGHTS:
            found += _methods(desk, verb)
        elif only_lights:
            continue
        elif verb == "place":
            found += [button(desk, task) for task in tasks if task.word or changes_floor(desk, task)]
        elif verb == mode_of(desk) and tasks[0].hex:
            found += [button(desk, task) for task in tasks if task.hex == desk.selected[0].hex]
        elif len(tasks) >= _FOLDED_FROM and verb not in ("attack", "rally"):
            opened = desk.draft.mode == verb
            found.append(Button(say("task.more", verb=say(f"verb.{verb}")), click=("mode", verb), pressed=opened))
            found += [button(desk, task) for task in tasks if opened]
        else:
            found += [button(desk, task) for task in tasks]
    return found


def button(desk: Desk, task: Task, main: bool = False) -> Button:
    side = desk.view.decider or ""
    into_a_fight = task.verb == "advance" and changes_floor(desk, task) and desk.position.foes_at(task.at, side)
    if into_a_fight or (task.verb in _CONFIRMED and desk.view.asked is not Asked.SETUP):
        return Button(
            label(desk, task),
            click=("order", str(task)),
            pressed=task == desk.staged if task.verb == "attack" else None,
        )
    return Button(label(desk, task), task, main=main, key="Enter" if main else None)


def pillbox_facings(desk: Desk) -> list[Button]:
    fort = desk.position.forts.get(desk.draft.mode.partition(" ")[2])
    if not (fort and fort.hex and fort.facing):
        return []
    return [
        Button(
            _corner(corner_name(corner)),
            Task("site", (fort.id,), fort.hex, corner_name(corner)),
            pressed=corner == fort.facing,
        )
        for corner in DIRECTIONS
    ]


def instead(desk: Desk) -> list[Button]:
    """After a click on a friend that may have been meant for its hex."""
    meant = read_order(desk.draft.instead, desk.position.board) if desk.draft.instead else None
    if not isinstance(meant, Move | Task):
        return []
    joiners = Desk(desk.view, Draft(meant.units))
    if not joiners.selected:
        return []
    words = say("button.instead", unit=name_of(joiners.selected))
    at_once = isinstance(meant, Task) and any(spot.at_once and spot.task == meant for spot in spots(joiners).values())
    return [Button(words, meant) if at_once else Button(words, click=("order", str(meant)))]


def label(desk: Desk, task: Task) -> Say:
    position, side = desk.position, desk.view.decider or ""
    verb = say(f"verb.{task.verb}")
    call = repertoire.called(position, side, task)
    one = call.units[0].counter.type if call.units else ""
    if changes_floor(desk, task) and task != desk.staged and task.verb != "withdraw":  # a bare "Up" would not say so
        return say("button.up" if task.floor > call.unit.at.floor else "button.down")
    match task.verb:
        case "rally":
            chance = outlook(position, call).odds["rallies"]
            return say("task.rally", type=one, hex=call.unit.at, chance=chance)
        case "repair" | "recover":
            return say("task.weapon-in", verb=verb, gun=task.word.upper(), hex=call.unit.at)
        case "drop":
            return say("task.weapon", verb=verb, gun=task.word.upper())
        case "transfer":
            taker = position.named(side, task.others)[0]
            return say("task.transfer", gun=task.word.upper(), type=taker.counter.type)
        case "cloak":
            return say("task.cloak", letter=task.word)
        case "traverse" | "place" if task.word:
            return _corner(task.word)
        case "place" | "site" if task.hex:
            return say("task.in-hex", verb=verb, hex=task.at)
        case "starshell" | "illuminate":
            return say("task.light-at", verb=verb, method=say(f"method.{task.word}"), hex=task.hex or call.unit.hex)
        case "attack":
            foes = (position.units[id] for id in task.others if id in position.units)
            return say("task.attack", targets=listed(foe.name for foe in foes))
        case "advance" | "rout" if task.at == call.unit.at:
            return say("verb.shelter") if task.verb == "advance" else say("task.crawl-clear")
        case "deploy" | "entrench" | "break" if len(desk.selected) > 1:
            return say("task.by", verb=verb, type=one)
    return say("task.to-hex", verb=verb, hex=task.at) if task.hex else verb


def _methods(desk: Desk, verb: str) -> list[Button]:
    found = []
    for method, group in groupby(best_of(desk, verb), lambda task: task.word):
        words, mode = say("task.light", verb=say(f"verb.{verb}"), method=say(f"method.{method}")), f"{verb} {method}"
        click = ("order", str(next(group))) if method == "1" else ("mode", mode)
        found.append(Button(words, click=click, pressed=None if method == "1" else desk.draft.mode == mode))
    return found


def _corner(name: str) -> Say:
    return say("task.face", way=say(f"corner.{name[0]}"))
