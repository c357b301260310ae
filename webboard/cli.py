"""The `webboard` command."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

import click
import platformdirs

from webboard.bots import BOTS
from webboard.files import BadFile, decode, read_text
from webboard.files.document import Document
from webboard.files.text import MAX_BYTES
from webboard.games.lessons.reader import check_lesson, is_lesson
from webboard.games.runner import Runner
from webboard.games.selfplay import selfplay as play_games
from webboard.games.store import DATABASE, Store, StoreError
from webboard.rules.coverage import LOGGED_RULES
from webboard.rules.events import REFEREE, SPECTATOR, Event
from webboard.rules.reader import check_file, load_scenario, shipped
from webboard.words.speaker import LANGUAGES, Speaker

BROKE_A_RULE = 1
UNREADABLE = 2
_data = click.option(
    "--data", type=click.Path(path_type=Path), help="The folder for games.  [default: your data folder]"
)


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
@_data
@click.option("--public-url", help="The address that players use, behind a proxy or tunnel.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(host: str, port: int | None, data: Path | None, public_url: str | None, no_browser: bool) -> None:
    """Serve games until Ctrl-C."""
    # Flask is slow to import, and only this command needs it.
    from webboard.web.server import CannotServe, Server, tune_interpreter

    folder = _folder(data)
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
    """Check scenario, lesson and board files."""
    sound = True
    for path in files:
        try:
            notes = check_lesson(path) if is_lesson(Document(read_text(path), str(path))) else check_file(path)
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
    settings = {name: load_scenario(name).setting for name in shipped()}
    found = [{"name": name, "title": one.title.en, "whole": one.whole} for name, one in settings.items()]
    click.echo(json.dumps(found) if as_json else "\n".join(f"{one['name']:<20}{one['title']}" for one in found))


@main.command()
@click.argument("scenario")
@click.option("--games", type=click.IntRange(1), default=1, show_default=True)
@click.option("--players", default="random,random", show_default=True, help="Two bots; the first takes the first side.")
@click.option("--seed", type=int, default=1, show_default=True, help="Of the first game; each next has one more.")
@click.option("--thorough", is_flag=True, help="Also save and load at every decision. It is several times slower.")
@click.option("--json", "as_json", is_flag=True)
def selfplay(scenario: str, games: int, players: str, seed: int, thorough: bool, as_json: bool) -> None:
    """Play whole games of SCENARIO between bots, and count the rules that came up."""
    names = [name.strip().lower() for name in players.split(",")]
    if len(names) != 2 or not set(names) <= BOTS.keys():
        _fail(f"--players {players}: name two of {', '.join(BOTS)}, with a comma between")
    try:
        loaded = load_scenario(scenario)
    except BadFile as error:
        _fail(error)
    tally = play_games(loaded, [BOTS[name] for name in names], games, seed, thorough)
    rules = dict(sorted((dict.fromkeys(LOGGED_RULES, 0) | tally.rules).items()))
    if as_json:
        click.echo(json.dumps(vars(tally) | {"rules": rules}))
    else:
        wins = " and ".join(
            f"{side.id} ({name}) {won}" for side, name, won in zip(loaded.setting.sides, names, tally.wins, strict=True)
        )
        click.echo(f"{tally.finished} of {games} games finished. Wins: {wins}.")
        click.echo(f"{tally.orders} orders in {tally.seconds:.1f} s, {tally.orders / tally.seconds:.0f} a second.")
        click.echo("Rules logged: " + ", ".join(f"{rule} ×{count}" for rule, count in rules.items() if count))
        click.echo("Never reached: " + (", ".join(rule for rule, count in rules.items() if not count) or "none"))
    for fault in tally.faults:
        click.echo(fault, err=True)
    sys.exit(BROKE_A_RULE if tally.faults else 0)


@main.command()
@_data
def games(data: Path | None) -> None:
    """List the stored games."""
    with _opened(data) as store:
        for id, made in store.listed():
            stored = store.load(id)
            click.echo(f"{id}  {made}  {stored.scenario.setting.title.in_language('en') if stored else ''}")


@main.command()
@click.argument("game")
@click.option("-o", "--output", required=True, type=click.Path(path_type=Path), help="Such as night.webboard.")
@_data
def export(game: str, output: Path, data: Path | None) -> None:
    """Save GAME whole, with both sides' secrets, as a file that another server opens."""
    from webboard.games import exports  # it brings in the drawing, which the other commands can do without

    with _opened(data) as store:
        file = exports.whole(store, game) or _fail(f"There is no game {game}. `webboard games` lists them.")
    try:
        output.write_bytes(file)
    except OSError as error:
        _fail(f"{output} cannot be written: {error.strerror}")


def _folder(data: Path | None) -> Path:
    return data or platformdirs.user_data_path("webboard", appauthor=False)


@contextmanager
def _opened(data: Path | None) -> Iterator[Store]:
    """It may be in use by a server."""
    path = _folder(data) / DATABASE
    if not path.is_file():
        _fail(f"There are no games in {path.parent}")
    try:
        with closing(Store(path)) as store:
            yield store
    except StoreError as error:
        _fail(error)


@main.command("import-board")
@click.argument("archive", type=click.Path(path_type=Path, readable=False))
@click.option("-o", "--output", type=click.Path(path_type=Path, readable=False), help="[default: such as bd17.toml]")
def import_board(archive: Path, output: Path | None) -> None:
    """Convert a VASL board ARCHIVE into a board file."""
    from webboard import vasl  # only this command needs the contour library

    try:
        imported = vasl.import_file(archive)
        output = output or Path(f"{imported.name}.toml")
        vasl.save(imported, output, archive)
    except BadFile as error:
        _fail(error)
    board = imported.board
    click.echo(f"{output}: board {board.id}, {board.first} to {board.last}")
    click.echo("Terrain that is not played:" if imported.stand_ins else "All its terrain is played.")
    for stand_in in imported.stand_ins:
        click.echo(f"  {stand_in}")


def _in_words(event: Event, speak: Speaker) -> str:
    dice = f"[{','.join(map(str, event.dice))}] " if event.dice else ""
    detail = f". {speak(event.detail)}" if event.detail else ""
    return f"{dice}{speak(event.say)}{detail} ({event.rule})"


def _fail(cause: object) -> NoReturn:
    click.echo(cause, err=True)
    sys.exit(UNREADABLE)
