"""A draft that is put together by clicks."""

from tests.table import scenario
from webboard.games.headless.runner import Runner
from webboard.view.clicks import click
from webboard.view.draft import Draft
from webboard.view.draft_context import DraftContext
from webboard.view.view import view_of


def context_after(*clicks, units=("a us 6-6-6 K5",), **setting):
    runner = Runner(scenario(*units, **setting))
    runner.play("")
    context = DraftContext.after_a_change(view_of(runner.state, "us"), Draft())
    for one in clicks:
        what, _, value = one.partition(" ")
        context = DraftContext(context.view, click(context, what, value))
    return context
