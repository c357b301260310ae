"""The prompts of the decisions that break into a phase: choices, snipers, recon and Close Combat."""

from webboard.board.hexes import Hex
from webboard.rules import steps
from webboard.rules.orders import PASS, UNDO, Choose, Task
from webboard.view.desk import Desk
from webboard.view.view import Asked
from webboard.web.prompts import tasks
from webboard.web.prompts.parts import Button, Prompt, kicker
from webboard.words.say import Say, say


def to_decide(desk: Desk) -> Prompt:
    view, decision = desk.view, desk.view.decision
    title, note = say(f"prompt.{view.asked}"), say(f"note.{view.asked}")
    if view.options:
        choices = (Button(_option(desk, option), Choose(option)) for option in view.options)
        return Prompt("stray", say("prompt.choice"), title, note, tuple(choices))
    if view.asked is Asked.DECLARE:
        return _to_declare(desk)
    buttons = [Button(say(f"button.pass.{view.asked}"), PASS, key="Space", main=view.asked is Asked.SNIPER_SHOT)]
    if isinstance(decision, steps.Recon):
        note = say("note.recon", count=decision.left)
    elif isinstance(decision, steps.SniperShot):
        note = say(f"note.sniper-shot.{decision.die}")
        buttons.append(Button(say("verb.reposition"), click=("mode", "reposition")))
    elif isinstance(decision, steps.SniperCheck):
        buttons[:0] = [tasks.button(desk, task) for task in desk.tasks if task.verb == "hunt"]
    return Prompt("fire", kicker(desk), title, note, tuple(buttons))


def _to_declare(desk: Desk) -> Prompt:
    combat, order = desk.position.combat, desk.staged
    assert combat is not None
    buttons = [Button(say("button.pass.declare"), PASS, key="Space", main=desk.order is None)]
    title, note = say("prompt.declare", hex=combat.at), say("note.declare")
    if isinstance(order, Task):
        title = say("prompt.confirm", what=tasks.label(desk, order))
        note = desk.refusal.say if desk.refusal else desk.outlook.summary or note
    if desk.order:
        buttons.insert(0, Button(say("verb.attack"), order, key="Enter", main=True))
    if desk.view.may_undo:
        buttons.append(Button(say("button.undo"), UNDO))
    heading = say("prompt.ambush" if combat.ambusher == desk.view.decider else "prompt.combat-in", hex=combat.at)
    return Prompt("fire", heading, title, note, tuple(buttons))


def _option(desk: Desk, option: Hex | str) -> Say:
    if isinstance(option, Hex):
        return say("button.choose", hex=option)
    unit = desk.position.units.get(option)
    return unit.name if unit else say("unit.sniper")
