"""The rules that the log can cite, so that self-play can show those that it never reached."""

LOGGED_RULES: tuple[str, ...] = ()
