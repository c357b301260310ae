"""The prompts of the set-up, and of the phases without movement or fire."""

from collections.abc import Callable

from webboard.rules import repertoire
from webboard.rules.marks import Mark
from webboard.rules.orders import Task
from webboard.rules.stacking import squads
from webboard.rules.units import name_of
from webboard.view.desk import Desk
from webboard.view.spots import spots
from webboard.view.view import Asked
from webboard.web.prompts import tasks
from webboard.web.prompts.parts import Button, Prompt, closing, kicker
from webboard.words.say import Say, say

_LISTED = 4  # the rallies and repairs that have a button of their own


def _setup(desk: Desk) -> Prompt:
    view, position, side = desk.view, desk.position, desk.view.decider or ""
    verb, _, word = desk.draft.mode.partition(" ")
    suggested = Task("suggest") in view.plain_orders
    untouched = not any(unit.id in position.units and unit.area for unit in view.forces)
    buttons = [
        Button(say("verb.suggest" if untouched else "button.suggest-again"), "suggest", main=untouched)
    ] * suggested
    if verb == "site" and word in position.forts:
        title, note = say("prompt.site", fort=position.forts[word].name), say("note.site")
    elif verb == "reposition":
        title, note = say("prompt.pick.reposition"), say("note.sniper-post")
    elif desk.commands and spots(desk):
        title = say("prompt.place", unit=name_of(desk.selected))
        note = say("note.place") if desk.off_map else _allowance(desk, side) or say("note.place")
    elif position.ledgers[side].cloaks:
        title, note = say("prompt.load-cloaks"), say("note.load-cloaks")
    else:
        title, note = say("prompt.check-setup"), _allowance(desk, side) or say("note.check-setup")
    return Prompt("move", kicker(desk), title, note, closing(desk, [*tasks.instead(desk), *buttons]))


def _allowance(desk: Desk, side: str) -> Say | None:
    allowed = desk.position.ledgers[side].may_hide
    hidden = squads(unit for unit in desk.position.units_of(side) if unit.has(Mark.HIDDEN))
    return say("note.may-hide", hidden=hidden, allowed=allowed) if allowed else None


def _rally(desk: Desk) -> Prompt:
    """Leaders first, since one who rallies may then rally others."""
    view = desk.view
    units = sorted(view.ready, key=lambda unit: (unit not in desk.selected, not unit.is_leader))
    work = [task for unit in units for task in view.tasks((unit,)) if not repertoire.DUTIES[task.verb].chore]
    buttons = [tasks.button(desk, task, main=not index) for index, task in enumerate(work[:_LISTED])]
    title = say("prompt.rally" if work else "prompt.nothing-to-rally")
    return Prompt(
        "move", kicker(desk), title, say("note.rally" if work else "note.rally-chores"), closing(desk, buttons)
    )


def _one_hex(desk: Desk) -> Prompt:
    """Routing and advancing."""
    asked = desk.view.asked
    if desk.commands and spots(desk):
        title, note = say(f"prompt.{asked}-where", unit=name_of(desk.selected)), say(f"note.{asked}-where")
    elif desk.view.ready:
        title, note = say(f"prompt.{asked}-who"), say(f"note.{asked}-who")
    else:
        title, note = say(f"prompt.{asked}-nobody"), None
    return Prompt("move", kicker(desk), title, note, closing(desk, tasks.instead(desk)))


def _close_combat(desk: Desk) -> Prompt:
    fights = [order for order in desk.view.plain_orders if isinstance(order, Task)]
    buttons = [Button(say("task.fight", hex=task.at), task, main=not index) for index, task in enumerate(fights)]
    title, note = (
        (say("prompt.fight"), say("note.fight")) if fights else (say("prompt.no-fight"), say("note.turn-ends"))
    )
    return Prompt("fire" if fights else "move", kicker(desk), title, note, closing(desk, buttons))


PROMPTS: dict[Asked, Callable[[Desk], Prompt]] = {
    Asked.SETUP: _setup,
    Asked.RALLY: _rally,
    Asked.ROUT: _one_hex,
    Asked.ADVANCE: _one_hex,
    Asked.CLOSE_COMBAT: _close_combat,
}
