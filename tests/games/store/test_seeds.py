"""Whoever holds a copy of a game cannot foretell its dice, and can still check those that were rolled."""

import base64
import gzip
import json
import shutil
from contextlib import closing
from itertools import count

import pytest
from click.testing import CliRunner

from tests.sitting import NEVER
from webboard.cli import main
from webboard.games.lobby import Lobby
from webboard.games.seats.roles import BOTH
from webboard.games.store.database import DATABASE
from webboard.games.store.exports import read_game
from webboard.games.teaching.console import step
from webboard.rules.kernel.dice import die_of
from webboard.web.panels.dice import dice_sheet
from webboard.words.speaker import Speaker

UNITS = ["a us 6-6-6 B1", "g de 4-6-7 J7"]
_ids = count()


def rolls(game, role="us"):
    """Sixteen dice, which are the same by chance once in 10**12."""
    for _ in range(8):
        game.give(role, f"roll {next(_ids)}", game.seq(role), "roll 2")
    return [face for record in game.history.records[-8:] for face in record.dice]


def foretold(game, seeds):
    return [[die_of(seed, game.metadata.dice_drawn + ahead) for ahead in range(16)] for seed in seeds]


def seeds_in(data):
    file = json.loads(gzip.decompress(data))
    return [base64.b64decode(seed) for seed in (file["seed"], *(one["secret"] for one in file.get("later_seeds", ())))]


def sheet(game, role="us"):
    return dice_sheet(game, role, Speaker())


def host(sitting, *words):
    assert CliRunner().invoke(main, [*map(str, words), "--data", str(sitting.folder)]).exit_code == 0


def saved(sitting):
    for side in ("us", "de"):
        sitting.game.consent(side, True)
    return sitting.lobby.as_file(sitting.game, "us", whole=True)


def exported(sitting):
    host(sitting, "export", sitting.game.id, "-o", sitting.folder / "file")
    return (sitting.folder / "file").read_bytes()


def verify(tmp_path, data, *hashes):
    (tmp_path / "game").write_bytes(data)
    return CliRunner().invoke(main, ["verify", str(tmp_path / "game"), *(f"--hash={one}" for one in hashes)])


@pytest.mark.parametrize("copy", [saved, exported])
def test_a_file_foretells_neither_its_game_nor_any_copy(sit, copy):
    sitting = sit(UNITS)
    for _ in range(2):
        data = copy(sitting)
        known = foretold(sitting.game, seeds_in(data))
        copies = [sitting.lobby.seat(sitting.lobby.take_up(*read_game(data, "file")).token)[0] for _ in range(2)]
        rolled = [rolls(game) for game in (sitting.game, *copies)]
        assert len({tuple(dice) for dice in known + rolled}) == len(known) + 3


def test_a_backup_foretells_neither_its_game_nor_its_restorations(sit, tmp_path):
    sitting = sit(UNITS)
    host(sitting, "backup", tmp_path / "backup")
    seen = [*foretold(sitting.game, [b"seed"]), rolls(sitting.game)]
    for name in ("first", "second"):
        with closing(Lobby(shutil.copytree(tmp_path / "backup", tmp_path / name), NEVER)) as restored:
            seen.append(rolls(restored.game(sitting.game.id)))
    assert len({tuple(dice) for dice in seen}) == 4


def test_a_database_that_is_copied_back_by_hand_rolls_other_dice(sit):
    sitting, seen = sit(UNITS), []
    sitting.lobby.close()
    kept = (sitting.folder / DATABASE).read_bytes()
    for _ in range(2):
        (sitting.folder / DATABASE).write_bytes(kept)
        with closing(Lobby(sitting.folder, NEVER)) as lobby:
            seen.append(rolls(lobby.game(sitting.game.id)))
    assert seen[0] != seen[1]


def test_a_seed_that_was_shown_at_the_end_is_not_used_after_a_step_back(sit):
    sitting = sit(UNITS, BOTH)
    sitting.give(BOTH, "resign")
    shown = bytes.fromhex(sheet(sitting.game, "spectator")["seed"])
    step(sitting.game, BOTH, forward=False)
    known = foretold(sitting.game, [shown])
    assert rolls(sitting.game, BOTH) not in known


def test_a_seed_that_stays_secret_is_kept(sit):
    sitting, other = sit(UNITS), sit(UNITS)
    sitting.lobby.as_file(sitting.game, "us", whole=False)
    host(sitting, "relink", sitting.game.id, "spectator")
    another = sitting.lobby.seat(sitting.lobby.create(other.game.scenario, "us").token)[0]
    host(sitting, "export", another.id, "-o", sitting.folder / "file")
    assert rolls(sitting.game) == rolls(other.game) and len(sheet(sitting.game)["seals"]) == 1


def test_a_new_seal_is_shown_before_its_first_die_and_tells_nothing_else(sit):
    sitting = sit(UNITS)
    first = sheet(sitting.game)["hash"]
    rolls(sitting.game)
    saved(sitting)
    for role in sitting.tokens:
        now = sheet(sitting.game, role)
        old, new = now["seals"]
        assert now["hash"] == old["hash"] == first != new["hash"] and new["hash"] in now["markup"]
        assert (now["seed"], old["seed"], new["seed"], new["first_die"]) == (None,) * 4  # the count has secret rolls
        assert "anew" in sitting.shown(role, "panel/seal")
    rolled = rolls(sitting.game)
    sitting.give("de", "resign")
    at_the_end = sheet(sitting.game)
    _, last = at_the_end["seals"]
    assert (at_the_end["seed"], last["hash"], last["first_die"]) == (b"seed".hex(), new["hash"], 16)
    assert rolled == [die_of(bytes.fromhex(last["seed"]), number) for number in range(16, 32)]


@pytest.fixture
def chained(sit):
    """The file of a copy that has had three seeds, and their hashes."""
    sitting = sit(UNITS)
    rolls(sitting.game)
    saved(sitting)
    rolls(sitting.game)
    copy, _ = sitting.lobby.seat(sitting.lobby.take_up(*read_game(exported(sitting), "file")).token)
    hashes = [seal["hash"] for seal in sheet(copy)["seals"]]
    rolls(copy)
    copy.give("us", "end", copy.seq("us"), "resign")
    return sitting.lobby.as_file(copy, "us", whole=True), hashes


def test_verify_checks_the_whole_chain_by_any_of_its_hashes(chained, tmp_path):
    data, hashes = chained
    for noted, unvouched in ((hashes[:1], True), (hashes[-1:], False), (hashes, False)):
        result = verify(tmp_path, data, *noted)
        assert result.exit_code == 0 and "All 48 dice" in result.output
        assert all(one in result.output for one in hashes) and ("later hash" in result.output) == unvouched
    assert verify(tmp_path, data, hashes[0], "0" * 16).exit_code == 1


@pytest.mark.parametrize(
    ("change", "status", "found"),
    [
        ({"secret": "b3RoZXI="}, 1, "the seed gives"),
        ({"first_die": 17}, 1, "no seed has the hash"),
        ({"first_die": 40}, 2, "seeds are out of order"),
        ({"first_die": -1}, 2, "seeds are out of order"),
    ],
)
def test_verify_finds_a_changed_link_of_the_chain(chained, tmp_path, change, status, found):
    data, hashes = chained
    file = json.loads(gzip.decompress(data))
    file["later_seeds"][0] |= change
    result = verify(tmp_path, gzip.compress(json.dumps(file).encode()), hashes[-1])
    assert result.exit_code == status and found in result.stderr
