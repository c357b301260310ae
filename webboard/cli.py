"""The `webboard` command."""

import json
import sys
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

import click
import platformdirs

from webboard.files import BadFile, decode, read_text
from webboard.files.text import MAX_BYTES
from webboard.games.runner import Runner
from webboard.games.store import StoreError
from webboard.rules.events import REFEREE, SPECTATOR, Event
from webboard.rules.reader import check_file, load_scenario, shipped
from webboard.words.speaker import LANGUAGES, Speaker

BROKE_A_RULE = 1
UNREADABLE = 2


@click.group()
@click.version_option(package_name="webboard")
def main() -> None:
    """The night rules of Advanced Squad Leader, on a hex board in the browser."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console may not have "½" or accents


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers in.")
@click.option("--port", type=click.IntRange(0, 65535), help="8642 unless it is taken.")
@click.option("--data", type=click.Path(path_type=Path), help="The folder for games.  [default: your data folder]")
@click.option("--public-url", help="The address that players use, behind a proxy or tunnel.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(host: str, port: int | None, data: Path | None, public_url: str | None, no_browser: bool) -> None:
    """Serve games until Ctrl-C."""
    # Flask is slow to import, and only this command needs it.
    from webboard.web.server import CannotServe, Server, tune_interpreter

    folder = data or platformdirs.user_data_path("webboard", appauthor=False)
    try:
        server = Server(folder, host, port, public_url)
    except (CannotServe, StoreError) as error:
        _fail(error)
    click.echo(f"Webboard is at {server.url}\nGames are kept in {folder}\nCtrl-C stops it.")
    sys.stdout.flush()
    tune_interpreter()
    server.run(open_browser=not no_browser)


@main.command()
@click.argument("scenario")
@click.option("--orders", required=True, help="A file of orders; - is standard input.")
@click.option("--json", "as_json", is_flag=True, help="Print the position as JSON, not the log.")
@click.option("--as", "role", default=REFEREE, show_default=True, help="referee, spectator or a side's id.")
@click.option("--seed", type=int, help="Roll from this seed once the queued dice are used.")
@click.option("--lang", type=click.Choice(LANGUAGES), default="en", show_default=True)
def run(scenario: str, orders: str, as_json: bool, role: str, seed: int | None, lang: str) -> None:
    """Play a file of orders on SCENARIO, a shipped name or a path."""
    try:
        loaded = load_scenario(scenario)
        roles = {one.casefold(): one for one in (REFEREE, SPECTATOR, *(side.id for side in loaded.setting.sides))}
        if role.casefold() not in roles:
            _fail(f"--as {role}: the roles are {', '.join(roles.values())}")
        name = "standard input" if orders == "-" else orders
        text = decode(sys.stdin.buffer.read(MAX_BYTES + 1), name) if orders == "-" else read_text(Path(orders))
        runner = Runner(loaded, seed)
        runner.play(text, name)
    except BadFile as error:
        _fail(error)
    role = roles[role.casefold()]
    report = runner.report(role, lang)
    if as_json:
        click.echo(json.dumps(report))
    else:
        speak = Speaker(lang, role)
        for event in runner.log(role):
            click.echo(_in_words(event, speak))
        if report["answers"]:
            click.echo(speak("cli.answers", answers=", ".join(report["answers"])))
        if report["refused"]:
            click.echo(speak("cli.refused", **report["refused"]))
    sys.exit(BROKE_A_RULE if runner.refused else 0)


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
def check(files: tuple[Path, ...]) -> None:
    """Check scenario and board files."""
    sound = True
    for path in files:
        try:
            notes = check_file(path)
        except BadFile as error:
            click.echo(error, err=True)
            sound = False
        else:
            click.echo("\n".join([f"{path}: ok", *(f"  note: {note}" for note in notes)]))
    sys.exit(0 if sound else UNREADABLE)


@main.command()
@click.option("--json", "as_json", is_flag=True)
def scenarios(as_json: bool) -> None:
    """List the shipped scenarios."""
    # None is whole yet: there is no set-up, and only the Movement Phase is played.
    found = [{"name": name, "title": load_scenario(name).setting.title.en, "whole": False} for name in shipped()]
    click.echo(json.dumps(found) if as_json else "\n".join(f"{one['name']:<16}{one['title']}" for one in found))


def _in_words(event: Event, speak: Speaker) -> str:
    dice = f"[{','.join(map(str, event.dice))}] " if event.dice else ""
    detail = f". {speak(event.detail)}" if event.detail else ""
    return f"{dice}{speak(event.say)}{detail} ({event.rule})"


def _fail(cause: object) -> NoReturn:
    click.echo(cause, err=True)
    sys.exit(UNREADABLE)
