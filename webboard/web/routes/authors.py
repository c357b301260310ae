"""Who is asking to change the shelf. There are no accounts, so a browser is known by a key in a cookie."""

import hashlib
import secrets
from datetime import timedelta

from flask import Response, after_this_request, g, request

from webboard.games.store.owned import Author
from webboard.web.site import site

_COOKIE = "author"
_KEPT = timedelta(days=400)  # the longest that browsers allow


def author() -> Author:
    """A browser gets its key with its first change, and has it renewed with each."""
    if "author_key" not in g:
        g.author_key = request.cookies.get(_COOKIE) or secrets.token_urlsafe()
        if request.method not in ("GET", "HEAD"):
            after_this_request(_hand_over)
    return Author(hashlib.sha256(g.author_key.encode()).hexdigest(), site().gate.is_host())


def _hand_over(response: Response) -> Response:
    response.set_cookie(_COOKIE, g.author_key, _KEPT, httponly=True, samesite="Lax")
    return response
