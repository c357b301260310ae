"""A game as a file, opened on another server."""

import gzip
import json

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.refusals import refuses
from tests.sitting import NEVER
from webboard.cards.reader import load_scenario
from webboard.cli import main
from webboard.files import BadFile
from webboard.games.lobby import Lobby
from webboard.games.seats.roles import BOTH
from webboard.games.store import exports
from webboard.games.store.exports import read_game
from webboard.games.teaching.classes import Class
from webboard.web.screens.screen import Screen


@pytest.fixture
def elsewhere(tmp_path):
    lobby = Lobby(tmp_path / "elsewhere", NEVER)
    yield lobby
    lobby.close()


def begun(sit, secret="h de 4-6-7 J7 hidden"):
    sitting = sit(["a us 6-6-6 B1", "g de 4-6-7 J1 concealed", secret])
    sitting.play("us", "move a B2 B3")
    sitting.game.chat.say("us", "Buenas noches")
    return sitting


def in_full(game):
    return game.history.stored(), game.history.state, game.history.logs


def opened(lobby, data):
    return lobby.take_up(*read_game(data, "saved"))


def saved(sitting, role="us", whole=True):
    return sitting.lobby.as_file(sitting.game, role, whole)


def agreed(sitting):
    for side in ("us", "de"):
        sitting.game.consent(side, True)
    return sitting


def test_with_both_consents_it_opens_whole(sit, elsewhere):
    sitting = agreed(begun(sit))
    keys = opened(elsewhere, saved(sitting, "de"))
    game, role = elsewhere.seat(keys.token)
    assert (role, elsewhere.seat(elsewhere.join(keys.invite))[1]) == ("de", "us")
    assert in_full(game) == in_full(sitting.game) and game.chat.so_far() == sitting.game.chat.so_far()


def test_consent_is_needed_from_both_and_lapses_as_the_game_goes_on(sit):
    sitting = begun(sit)
    sitting.game.consent("us", True)
    refused = [(sitting, "us"), (agreed(begun(sit)), "spectator"), (moved := agreed(begun(sit)), "us")]
    moved.play("us", "move a B4")
    for one, role in refused:
        with refuses("no-consent"):
            saved(one, role)


def test_consent_does_not_cover_a_secret_that_is_made_after_it(sit):
    sitting = agreed(sit("first-night"))
    sitting.give(side := sitting.game.history.state.decider, "suggest")
    with refuses("no-consent"):
        saved(sitting, sitting.game.scenario.setting.enemy_of(side))


def test_a_game_that_is_over_is_anyones_to_save(sit, elsewhere):
    sitting = begun(sit)
    sitting.give("de", "resign")
    game, _ = elsewhere.seat(opened(elsewhere, saved(sitting, "spectator")).token)
    assert game.history.state.position.victory.winner == "us"


def test_the_host_lists_and_saves_any_game(sit, elsewhere, tmp_path):
    sitting, path = begun(sit), tmp_path / "night.webboard"
    data = ["--data", str(sitting.folder)]
    assert sitting.game.id in CliRunner().invoke(main, ["games", *data]).output
    assert CliRunner().invoke(main, ["export", *data, "-o", str(path), sitting.game.id]).exit_code == 0
    assert in_full(elsewhere.seat(opened(elsewhere, path.read_bytes()).token)[0]) == in_full(sitting.game)
    assert CliRunner().invoke(main, ["export", "nothing", *data, "-o", str(path)]).exit_code == 2


def test_a_replay_is_the_same_bytes_whatever_the_secrets_and_has_no_seed(sit):
    one, other = (saved(begun(sit, secret), whole=False) for secret in ("h de 4-6-7 J7 hidden", "x de 8-1 J5 hidden"))
    assert one == other and not json.loads(gzip.decompress(one))["seed"]


def test_a_replay_opens_to_be_stepped_through_and_not_played(sit, elsewhere):
    game, role = elsewhere.seat(opened(elsewhere, saved(begun(sit), whole=False)).token)
    screen = Screen(game, role, "en", lambda *_: None)
    screen.game_changed()
    places = []
    for at in range(3):
        screen.replay(at, None, False)
        places.append(str(screen.context.position.units["a"].hex))
    assert places == ["B1", "B2", "B3"]
    with refuses("watching"):
        game.give(role, "1", game.seq(role), "next")


def test_a_file_cannot_bring_a_line_up_of_other_games(sit):
    room = sit("example-a", BOTH)
    slot = Class(room.lobby, room.game, BOTH).line_up(load_scenario("example-b"))
    file = json.loads(gzip.decompress(saved(room, BOTH)))
    file["metadata"]["classroom"] = {"lineup": [{"game": slot.game, "title": {}}]}
    game, _ = room.lobby.seat(opened(room.lobby, gzip.compress(json.dumps(file).encode())).token)
    assert game.metadata.classroom.lineup == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "not a saved game"),
        (gzip.compress(b"{}"), "not a saved game"),
        (gzip.compress(b"{}" * 100)[:-9], "cut short"),
        (gzip.compress(b'{"webboard": "game", "format": 99}'), "format 99"),
        (gzip.compress(b" " * 2000), "unpacks to more"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_sound_file_is_refused_with_the_cause(elsewhere, monkeypatch, data, cause):
    monkeypatch.setattr(exports, "MAX_UNPACKED", 1000)
    with pytest.raises(BadFile, match=cause):
        opened(elsewhere, data)


def test_a_damaged_file_gives_a_message_or_still_reads(sit):
    text = gzip.decompress(saved(agreed(begun(sit))))

    @settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.integers(0, len(text) - 1), st.sampled_from([b"", b"9", b"x", b'"', b"-", b"null"]))
    def damaged(at, put):
        try:
            opening, _, _ = exports.read_game(gzip.compress(text[:at] + put + text[at + 1 :], 1), "saved")
        except BadFile as error:
            assert str(error).startswith("saved: ")
        else:
            assert len(opening.records) == opening.stored.metadata.records

    damaged()


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ("records 0 patch position units a side", "nobody"),
        ("records 0 patch position units g at 0 2", "no atlas"),
        ("records 0 patch position units g at 1", 3),
        ("records 1 patch stack", [{"type": "nothing"}]),
        ("scenario setting board first 1", 99),
        ("scenario setting board hills", [{"level": 10**7, "hexes": [[2, 1, ""]]}]),
        ("scenario setting board features", [{"terrain": "wall", "hexes": [[2, 1, ""]]}]),
        ("scenario setting board outlines", [{"terrain": "woods", "rings": [[[0, 0], [9, 9], [10**7, 0]]]}]),
        ("scenario setting board outlines", [{"terrain": "woods", "rings": []}]),
        ("scenario setting turns", 10**7),
        ("remarks 0 2", "long " * 101),
    ],
)
def test_an_edited_file_whose_past_or_map_could_not_be_shown_is_refused(sit, place, value):
    part = file = json.loads(gzip.decompress(saved(agreed(begun(sit)))))
    *outer, last = (int(word) if word.isdigit() else word for word in place.split())
    for key in outer:
        part = part[key]
    part[last] = value
    with pytest.raises(BadFile, match="damaged"):
        exports.read_game(gzip.compress(json.dumps(file).encode()), "saved")
