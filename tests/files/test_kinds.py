import pytest
from click.testing import CliRunner

from tests.files.samples import GAME, MISTAKES
from tests.vasl.archives import Canvas
from webboard.cli import main
from webboard.files import decode
from webboard.games.lobby import Lobby
from webboard.web.app import create_app

OURS = {"night.webboard": (GAME, "a saved game"), "bd07": (Canvas().archive(), "a VASL board")}
COMMANDS = {"check": "", "import-board": "bd07", "verify": "night.webboard"}  # and which of ours each takes
ROUTES = {"/api/files": "", "/api/editor/open": "", "/api/boards": "bd07", "/api/import": "night.webboard"}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_names_a_file_that_it_cannot_take(tmp_path, command):
    for name, (data, kind) in (MISTAKES | OURS).items():
        if name != COMMANDS[command]:
            (tmp_path / name).write_bytes(data)
            result = CliRunner().invoke(main, [command, str(tmp_path / name)])
            assert result.exit_code == 2
            assert f"{name}: this is " in result.output and kind in result.output


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_names_a_file_that_it_cannot_take(tmp_path, route):
    lobby = Lobby(tmp_path)
    client = create_app(lobby, folder=tmp_path).test_client()
    for name, (data, kind) in (MISTAKES | OURS).items():
        if name != ROUTES[route]:
            answer = client.post(route, query_string={"name": name}, data=data)
            assert answer.status_code == 400
            assert answer.json["message"].startswith(f"{name}: this is ") and kind in answer.json["message"]
    lobby.close()


@pytest.mark.parametrize("text", ["BMG = 2", "PK = 1", "# <svg>", "# a ftypheic", "MM = 1"])
def test_text_that_only_begins_like_another_kind_of_file_is_text(text):
    assert decode(text.encode(), "f") == text
