"""The panel beside the map, as keyed fragments of HTML."""

import re
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from webboard import folders
from webboard.board.hexes import Hex
from webboard.games.game import Game
from webboard.games.roles import CLASS
from webboard.render.counters import icon
from webboard.render.ink import Parts
from webboard.rules.events import Event
from webboard.rules.fire.attack import result_name
from webboard.rules.fire.ift import parts
from webboard.rules.fire.shot import Shot, residual_of
from webboard.rules.movement.bog import chance_to_bog
from webboard.rules.night.classes import class_of_stack
from webboard.rules.night.stray_risk import chance_to_stray
from webboard.rules.phases import PLAYER_TURN
from webboard.rules.reasons import Reason, Refusal, modifier, total
from webboard.rules.special import manual_notes, special_rules
from webboard.rules.victory import ahead, held_by
from webboard.view.desk import Desk
from webboard.view.outlook import kill_numbers
from webboard.view.pointing import Pointing
from webboard.view.tray import trays
from webboard.web import prompts
from webboard.web.prompts.tasks import pillbox_facings
from webboard.words.say import say
from webboard.words.speaker import LANGUAGES, Speaker, figure, signed

_STRESS = re.compile(r"\*([^*]+)\*")
_TIED = re.compile(r"(?<=[\d½]) (?=(?:MF|MP|FP)\b|hex|[+×=] )|(?<=[\d½] [+×=]) |(?<=NVR) (?=\d)")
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


def _unbroken(text: str) -> str:
    """No line ends inside 1 + 2 MF or 6-6-6."""
    return re.sub(r"(?<=\d-)(?=\d)", "\N{WORD JOINER}", _TIED.sub("\N{NO-BREAK SPACE}", text))


_templates.filters |= {
    "stressed": lambda text: stressed(text),
    "unbroken": _unbroken,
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
    "residual_of": residual_of,
    "kill_numbers": kill_numbers,
    "ahead": ahead,
    "held_by": held_by,
    "special_rules": special_rules,
    "manual_notes": manual_notes,
}


def warm_up() -> None:
    """Reads the catalogues and compiles the fragments, so that no game's first update waits for that."""
    for language in LANGUAGES:
        Speaker(language).percent(0)
    for name in _templates.list_templates(filter_func=lambda name: name.startswith("panels/")):
        _templates.get_template(name)


def panels(
    game: Game, role: str, desk: Desk, speak: Speaker, refusal: Refusal | None, seated: bool, strays: bool
) -> Parts:
    """One who is not `seated` only looks on: a watcher, or a player in a replay or a lesson."""
    view, position = desk.view, desk.position
    hint = game.hint(role)
    common = {"t": speak, "desk": desk, "position": position}
    others = [side.id for side in position.setting.sides if side.id in game.heading.seats and side.id != role]
    presence = {} if game.heading.hotseat else {side: _presence(game, side) for side in others}
    warns = game.standing(role).warns
    prompt = prompts.prompt(desk, hint, warns) if seated or view.mine else prompts.looking_on(desk)
    if role in CLASS and not position.over:
        prompt = prompt._replace(note=say("note.class"))
    found = {
        "panel/heading": fragment("heading", **common, seat=prompts.seated_as(game, role)),
        "panel/status": fragment("status", **common, presence=presence, role=role),
        "panel/prompt": fragment("prompt", **common, prompt=prompt, refusal=refusal),
        "panel/legend": fragment("legend", **common),
        "panel/hint": fragment("hint", t=speak, hint=hint, player=seated) if game.heading.scripted else "",
        "panel/stack": fragment("stack", **common, tools=prompts.tools(desk, strays)) if desk.selected else "",
        "panel/track": fragment("track", **common, phases=PLAYER_TURN),
        "panel/score": fragment("score", **common) if position.setting.victory else "",
        "panel/tray": fragment("tray", **common, trays=trays(desk), facings=pillbox_facings(desk)) if view.side else "",
        "panel/figures": "",
    }
    if desk.aimed:
        name = "shot" if isinstance(desk.aimed, Shot) else "round"
        found["panel/figures"] = fragment(name, **common, shot=desk.aimed)
    elif desk.outlook.odds or desk.outlook.reasons:
        found["panel/figures"] = fragment("outlook", **common, outlook=desk.outlook)
    elif position.over and not desk.selected:
        found["panel/figures"] = fragment("reckoning", **common)
    elif desk.plan and desk.plan.outlays:
        found["panel/figures"] = fragment("path", **common, plan=desk.plan)
    return found


def _presence(game: Game, side: str) -> str:
    if bot := game.heading.seats[side].bot:
        return bot
    return "connected" if game.is_connected(side) else "away" if game.is_taken(side) else "invited"


def stressed(text: str) -> Markup:
    """An author's words, with those *between stars* stressed."""
    parts = _STRESS.split(text)
    return Markup("").join(Markup("<em>%s</em>") % part if index % 2 else part for index, part in enumerate(parts))


def log_entry(event: Event, speak: Speaker) -> str:
    return fragment("log_entry", t=speak, event=event)


def tip(hex: Hex, pointing: Pointing, desk: Desk, speak: Speaker) -> str:
    return fragment("tip", t=speak, hex=hex, pointing=pointing, desk=desk, position=desk.position)


def fragment(name: str, **values: Any) -> str:
    return _templates.get_template(f"panels/{name}.html").render(values)
