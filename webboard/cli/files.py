"""The commands for scenario, lesson, board and game files."""

import json
import sys
from pathlib import Path

import click

from webboard.cli.exits import UNREADABLE, fail
from webboard.files import BadFile, read_text
from webboard.files.document import Document
from webboard.games.lessons.reader import check_lesson, is_lesson
from webboard.rules.reader import check_file, load_scenario, shipped


@click.command()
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


@click.command()
@click.option("--json", "as_json", is_flag=True)
def scenarios(as_json: bool) -> None:
    """List the shipped scenarios."""
    settings = {name: load_scenario(name).setting for name in shipped()}
    found = [{"name": name, "title": one.title.en, "whole": one.whole} for name, one in settings.items()]
    click.echo(json.dumps(found) if as_json else "\n".join(f"{one['name']:<20}{one['title']}" for one in found))


@click.command("import-board")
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
        fail(error)
    board = imported.board
    click.echo(f"{output}: board {board.id}, {board.first} to {board.last}")
    click.echo("Terrain that is not played:" if imported.stand_ins else "All its terrain is played.")
    for stand_in in imported.stand_ins:
        click.echo(f"  {stand_in}")


COMMANDS = (check, scenarios, import_board)
