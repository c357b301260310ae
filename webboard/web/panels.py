"""The panel beside the map, as keyed fragments of HTML."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from webboard import folders
from webboard.board.hexes import Hex
from webboard.games.game import BOTH, Game
from webboard.games.standing import Choice
from webboard.render.counters import icon
from webboard.render.ink import Parts
from webboard.rules.events import Event
from webboard.rules.fire.attack import result_name
from webboard.rules.fire.ift import parts
from webboard.rules.fire.panzerfaust import Rocket
from webboard.rules.movement.bog import chance_to_bog
from webboard.rules.night.classes import class_of_stack
from webboard.rules.night.stray_risk import chance_to_stray
from webboard.rules.reasons import Reason, Refusal, modifier, total
from webboard.view.desk import Desk
from webboard.view.pointing import Pointing
from webboard.view.view import Asked
from webboard.web import prompts
from webboard.words.speaker import LANGUAGES, Speaker, figure, signed

_templates = Environment(
    loader=FileSystemLoader(folders.TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def _amount(reason: Reason, first: bool = False) -> str:
    return f"×{figure(reason.value)}" if reason.factor else figure(reason.value) if first else signed(reason.value)


_templates.filters |= {
    "figure": figure,
    "signed": signed,
    "percent": lambda chance, speak: speak.percent(chance),
    "amount": _amount,
}
_templates.globals |= {
    "total": total,
    "modifier": modifier,
    "icon": lambda *what: Markup(icon(*what)),
    "class_of_stack": class_of_stack,
    "chance_to_stray": chance_to_stray,
    "chance_to_bog": chance_to_bog,
    "result_name": result_name,
    "result_parts": parts,
}


def warm_up() -> None:
    """Reads the catalogues and compiles the fragments, so that no game's first update waits for that."""
    for language in LANGUAGES:
        Speaker(language).percent(0)
    for name in _templates.list_templates(filter_func=lambda name: name.startswith("panels/")):
        _templates.get_template(name)


def panels(game: Game, role: str, desk: Desk, speak: Speaker, refusal: Refusal | None = None) -> Parts:
    view, position = desk.view, desk.position
    hint = game.hint(role)
    common = {"t": speak, "desk": desk, "position": position}
    opponent = position.setting.enemy_of(role) if view.side == role else None
    seats = [opponent] if opponent else [] if game.solo else [side.id for side in position.setting.sides]
    presence = {
        side: "connected" if game.is_connected(side) else "away" if game.is_taken(side) else "invited" for side in seats
    }
    found = {
        "panel/heading": _render("heading", **common, seat=prompts.seated_as(role, position)),
        "panel/status": _render("status", **common, presence=presence),
        "panel/prompt": _render("prompt", **common, prompt=prompts.prompt(desk, hint), refusal=refusal),
        "panel/legend": _render("legend", **common),
        "panel/hint": _render("hint", t=speak, hint=hint, player=view.side is not None)
        if game.heading.scripted
        else "",
        "panel/stack": _render("stack", **common, tools=prompts.tools(desk)) if desk.selected else "",
        "panel/figures": "",
    }
    if desk.aimed:
        found["panel/figures"] = _render(
            "rocket" if isinstance(desk.aimed, Rocket) else "shot", **common, shot=desk.aimed
        )
    elif desk.plan and desk.plan.outlays:
        found["panel/figures"] = _render("path", **common, plan=desk.plan)
    if view.side and view.asked is not Asked.OVER:
        standing = game.standing(role)
        defending = role in (BOTH, position.defender)
        barred = (
            [] if defending and position.movers else [Choice.LET_PASS] if defending else [Choice.LET_PASS, Choice.HOLD]
        )
        found["panel/standing"] = _render(
            "standing",
            t=speak,
            choices=list(Choice),
            chosen=standing.choice(position),
            barred=barred,
            standing=standing,
        )
    return found


def log_entry(event: Event, speak: Speaker) -> str:
    return _render("log_entry", t=speak, event=event)


def tip(hex: Hex, pointing: Pointing, desk: Desk, speak: Speaker) -> str:
    return _render("tip", t=speak, hex=hex, pointing=pointing, desk=desk, position=desk.position)


def _render(name: str, **values: Any) -> str:
    return _templates.get_template(f"panels/{name}.html").render(values)
