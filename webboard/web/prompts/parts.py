"""What a prompt is made of."""

from typing import NamedTuple

from webboard.rules.orders import NEXT, UNDO
from webboard.rules.units import Unit
from webboard.view.desk import Desk
from webboard.view.view import Asked
from webboard.words.say import Say, say

_PLACES_NAMED = 6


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
    warns: bool | None = None  # the switch, on the warning that it turns off


CLEAR = Button(say("button.clear"), click=("clear", ""), key="Escape")
_WARN = ("end-phase", "")


def kicker(desk: Desk) -> Say:
    position = desk.position
    return say(
        "prompt.your-phase",
        phase=say(f"phase.{position.phase}"),
        nation=position.setting.nation(desk.view.decider or ""),
    )


def unfinished(desk: Desk) -> list[Unit]:
    """Those that ending the phase warns of."""
    moving = desk.view.asked is Asked.MOVE
    return [unit for unit in desk.view.ready if not (moving and unit.progress.spent)]


def closing(desk: Desk, others: list[Button]) -> tuple[Button, ...]:
    """These buttons, then those that end the phase and undo."""
    buttons = list(others)
    label = say("button.end-setup" if desk.view.asked is Asked.SETUP else "button.end-phase")
    if NEXT in desk.view.plain_orders and unfinished(desk):
        buttons.append(Button(label, click=_WARN, key="N"))
    elif NEXT in desk.view.plain_orders:
        main = not any(button.main for button in buttons)
        buttons.append(Button(label, NEXT, key="N", main=main))
    if desk.view.may_undo:
        buttons.append(Button(say("button.undo"), UNDO, key="U"))
    return tuple(buttons)


def unwarned(button: Button) -> Button:
    return button._replace(click=None, order=NEXT) if button.click == _WARN else button


def ending(desk: Desk) -> Prompt:
    """The warning of those that have not acted."""
    position, idle, asked = desk.position, unfinished(desk), desk.view.asked
    hexes = sorted({unit.at for unit in idle if unit.id in position.units})
    places = ", ".join(map(str, hexes[:_PLACES_NAMED])) + "…" * (len(hexes) > _PLACES_NAMED)
    note = say("note.end-phase", hexes=places)
    if waiting := [unit for unit in idle if unit.id in position.reserve]:
        note = say("note.end-setup" if asked is Asked.SETUP else "note.end-off-map", count=len(waiting))
    title = (
        say("prompt.end-setup")
        if asked is Asked.SETUP
        else say("prompt.end-phase", phase=say(f"phase.{position.phase}"))
    )
    end = Button(say("button.end-setup" if asked is Asked.SETUP else "button.end-phase"), NEXT, key="N", main=True)
    return Prompt("move", kicker(desk), title, note, (end, CLEAR._replace(label=say("button.not-yet"))))
