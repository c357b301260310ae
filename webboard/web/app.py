"""The app factory."""

import mimetypes
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Flask, Response, abort, request
from flask.typing import ResponseReturnValue
from flask_socketio import SocketIO
from werkzeug.exceptions import HTTPException

from webboard import folders
from webboard.files.text import MAX_BYTES
from webboard.games.lobby import Lobby
from webboard.games.shelf import Saved
from webboard.games.store import StoreError
from webboard.rules.special import special_rules
from webboard.web import panels
from webboard.web.address import Address
from webboard.web.api import api
from webboard.web.editor.routes import editor
from webboard.web.pages import pages
from webboard.web.shelf import shelf
from webboard.web.site import Site, speaker
from webboard.web.sockets import Sockets

MAX_MESSAGE = 64 * 1024  # on the socket
# Counters are placed by their style attributes; scripts come from this server alone.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; frame-ancestors 'none'"


def create_app(lobby: Lobby, address: Address | None = None, folder: Path | None = None) -> Flask:
    """Saved boards and scenarios go in `folder`. Without one, they last as long as the app."""
    address = address or Address()
    app = Flask(__name__, static_folder=folders.STATIC, static_url_path="/static", template_folder=folders.TEMPLATES)
    app.config["MAX_CONTENT_LENGTH"] = 2 * MAX_BYTES  # a scenario, with room for JSON's escapes
    app.jinja_env.globals["special_rules"] = special_rules
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    if folder is None:
        app.extensions["scratch"] = scratch = TemporaryDirectory()
        folder = Path(scratch.name)
    app.extensions["webboard"] = Site(lobby, address, Saved(folder))
    app.register_blueprint(pages)
    app.register_blueprint(api)
    app.register_blueprint(editor)
    app.register_blueprint(shelf)
    app.before_request(_refuse_other_sites)
    app.register_error_handler(HTTPException, _on_http_error)
    app.register_error_handler(StoreError, lambda error: ({"message": speaker()("refusal.store", cause=error)}, 503))
    app.after_request(_guarded)
    server = SocketIO(
        app,
        async_mode="threading",
        async_handlers=False,  # or a client's orders could overtake one another
        max_http_buffer_size=MAX_MESSAGE,
        ping_interval=5,
        ping_timeout=10,
        cors_allowed_origins=partial(_is_own_origin, address) if address.public_url else None,
    )
    _limit_messages(server)
    Sockets(server)
    panels.warm_up()
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which a browser will not run
    app.jinja_env.get_template("play.html")
    return app


def _is_own_origin(address: Address, origin: str | None, environ: dict[str, Any]) -> bool:
    return origin in (address.public_url, f"http://{environ.get('HTTP_HOST')}")


def _limit_messages(server: SocketIO) -> None:
    """Engine.IO checks a websocket message's size only once all of it is in memory."""
    engine = server.server.eio

    class LimitedWebSocket(engine._async["websocket"]):  # type: ignore[misc,name-defined]
        def __init__(self, handler: object, server: object) -> None:
            super().__init__(handler, server, max_message_size=MAX_MESSAGE)

    engine._async = engine._async | {"websocket": LimitedWebSocket}


def _refuse_other_sites() -> None:
    """The shelf has no token, so a page elsewhere must not be able to make a visitor's browser write to it."""
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if foreign and request.method != "GET" and request.blueprint in (editor.name, shelf.name):
        abort(403)


def _on_http_error(error: HTTPException) -> ResponseReturnValue:
    if error.code == 413:
        limit = request.max_content_length or 0
        error.description = speaker()(
            "shelf.too-large", limit=(MAX_BYTES if limit == 2 * MAX_BYTES else limit) // 1024**2
        )
    if request.path.startswith("/api/"):
        return {"message": error.description}, error.code or 500
    return error


def _guarded(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
