"""The JSON routes, for the pages and for users' own programs."""

from typing import Literal, NoReturn, TypeVar

import msgspec
from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from msgspec import Struct

from webboard.files import BadFile, decode
from webboard.games.game import BOTH, Game
from webboard.rules.notation import read_order
from webboard.rules.reader import read_scenario
from webboard.rules.reasons import Refusal
from webboard.rules.scenario import Scenario
from webboard.view.report import Json, preview
from webboard.web.screen import facts
from webboard.web.site import site, speaker
from webboard.words.speaker import Speaker

api = Blueprint("api", __name__, url_prefix="/api")
_Body = TypeVar("_Body")


class NewGame(Struct):
    side: str
    scenario: str | None = None
    toml: str | None = None
    dice: Literal["scripted", "free"] = "scripted"  # for a scenario that has a script


class Invite(Struct):
    invite: str


class Text(Struct):
    text: str


@api.post("/games")
def make_game() -> ResponseReturnValue:
    body = _body(NewGame)
    scenario = _scenario(body)
    keys = site().lobby.create(scenario, body.side, scripted=body.dice == "scripted")
    site().art(scenario.setting)  # now, so that the game's page does not wait for it
    return keys._asdict(), 201


@api.post("/join")
def join() -> ResponseReturnValue:
    token = site().lobby.join(_body(Invite).invite)
    return {"token": token} if token else _refuse(404, "refusal.invite")


@api.post("/invitation")
def invitation() -> ResponseReturnValue:
    """What an invite is to, for its page. It claims nothing."""
    game, role = site().lobby.invitation(_body(Invite).invite) or _refuse(404, "refusal.invite")
    setting, speak = game.scenario.setting, speaker()
    return {
        "title": setting.title.in_language(speak.language),
        "briefing": setting.briefing.in_language(speak.language),
        "side": speak("bar.you-play", nation=setting.nation(role)),
    }


@api.get("/view")
def view() -> ResponseReturnValue:
    game, role = _seat()
    with game.lock:
        seen = game.views[role]
        return facts(game, role, speaker(seen.side)) | {
            "seq": game.seq(role),
            "mine": seen.mine,
            "answers": [],
            "refused": None,
        }


@api.post("/preview")
def preview_order() -> ResponseReturnValue:
    game, role = _seat()
    seen = game.views[role]
    speak = speaker(seen.side)
    try:
        return preview(seen, read_order(_body(Text).text), speak)
    except Refusal as refusal:
        return refused(refusal, speak), 400


@api.get("/links")
def links() -> ResponseReturnValue:
    """The addresses to hand out, and how far they reach."""
    game, role = _seat()
    origin, scope = site().address.reach(request.host_url.rstrip("/"))
    keys = site().lobby.keys(_token())
    return {
        "scope": scope,
        "own": f"{origin}/play#{_token()}",
        "invite": f"{origin}/join#{keys.invite}" if keys and keys.invite else None,
        "watch": f"{origin}/play#{keys.watch}" if keys else None,
        "scenario": next((name for name, one in site().scenarios.items() if one == game.scenario), None),
        "side": role if keys or role == BOTH else None,
    }


@api.errorhandler(Refusal)
def _on_refusal(refusal: Refusal) -> ResponseReturnValue:
    return refused(refusal, speaker()), 400


@api.errorhandler(BadFile)
def _on_bad_file(error: BadFile) -> ResponseReturnValue:
    return {"message": str(error)}, 400


def refused(refusal: Refusal, speak: Speaker) -> Json:
    rule = f" ({refusal.rule})" if refusal.rule else ""
    return {"message": speak(refusal.say) + rule, "rule": refusal.rule or None}


def _scenario(body: NewGame) -> Scenario:
    if (body.scenario is None) == (body.toml is None):
        _refuse(400, "refusal.scenario-or-toml")
    if body.toml is not None:
        return read_scenario(decode(body.toml.encode(errors="replace"), "toml"), "toml")
    scenarios, name = site().scenarios, str(body.scenario).strip().lower()
    return scenarios.get(name) or _refuse(404, "refusal.no-scenario", name=name[:40], names=", ".join(scenarios))


def _body(shape: type[_Body]) -> _Body:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        _refuse(400, "refusal.malformed", cause=error)


def _token() -> str:
    return (request.authorization.token or "") if request.authorization else ""


def _seat() -> tuple[Game, str]:
    return site().lobby.seat(_token()) or _refuse(401, "refusal.token")


def _refuse(status: int, key: str, **params: object) -> NoReturn:
    abort(status, speaker()(key, **params))
