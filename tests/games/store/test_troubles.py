"""A store that is full, locked, damaged or newer. Nothing is lost, and the other games go on."""

import gc
import sqlite3
import sys
import weakref
from contextlib import closing

import pytest
from socketio.exceptions import ConnectionError

from tests.served import QUICK, Hosted, Served
from tests.sitting import NEVER, scenario, scenario_text
from webboard.games import recording
from webboard.games.lobby import Lobby
from webboard.games.store.database import DATABASE, StoreError
from webboard.games.store.migrations import FORMAT

UNITS = ["a us 6-6-6 B1", "g de 4-6-7 J7"]
TOML = scenario_text(UNITS, map='road = ["B1 B2 B3"]')


def tables(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        return list(db.iterdump())


def refused_and_unchanged(site, client, token, words):
    before = site.view(token)
    answer = client.order("move a B2 B3", id="kept")
    assert not answer["ok"] and words in answer["message"]
    assert site.view(token) == before
    assert site.call("GET", "/health").status_code == 503


def goes_on(site, client, token):
    assert site.call("GET", "/health").status_code == 200
    assert client.order("move a B2 B3", id="kept")["ok"]
    client.until(lambda: client.updates[-1].get("decision", {}).get("kind") == "move")
    assert site.view(token)["units"]["a"]["at"] == "B3"


def test_a_locked_database_refuses_the_order_until_it_is_let_go(tmp_path):
    with Served(tmp_path) as served, closing(sqlite3.connect(tmp_path / DATABASE)) as other:
        token, _, _ = served.game(toml=TOML)
        us = served.connect(token)
        other.execute("BEGIN EXCLUSIVE")
        refused_and_unchanged(served, us, token, "Another program has locked")
        other.rollback()
        goes_on(served, us, token)


def test_a_full_database_says_so_and_makes_no_half_of_a_game(tmp_path):
    with Served(tmp_path) as served:
        with served.server.lobby._store.database.transaction() as db:
            db.execute("PRAGMA max_page_count = 1")  # no more than it has
        before = tables(tmp_path)
        answer = served.post("/api/games", {"scenario": "first-night", "side": "both"})
        assert answer.status_code == 503 and "disk is full" in answer.json()["message"]
        assert tables(tmp_path) == before


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_a_disk_that_takes_no_more_refuses_the_order_until_there_is_room(tmp_path):
    import resource

    with Hosted(tmp_path, beat=QUICK) as hosted:
        token, _, _ = hosted.game(toml=TOML)
        us = hosted.connect(token)
        us.call("point", [0, 0])  # its coming has been stored
        room = (tmp_path / f"{DATABASE}-wal").stat().st_size + 100  # for a torn write
        was = resource.prlimit(hosted.process.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        refused_and_unchanged(hosted, us, token, "disk may be full")
        resource.prlimit(hosted.process.pid, resource.RLIMIT_FSIZE, was)
        goes_on(hosted, us, token)
        played = hosted.view(token)
    with Served(tmp_path) as again:
        assert again.view(token) == played


def test_players_are_told_why_a_standing_order_waits(tmp_path):
    with Served(tmp_path, NEVER) as served, closing(sqlite3.connect(tmp_path / DATABASE)) as other:
        token, _, _ = served.game(toml=TOML)
        us, (game, _) = served.connect(token), served.server.lobby.seat(token)
        us.play("move a B2")
        other.execute("BEGIN EXCLUSIVE")
        with game.lock:
            game.autoplay.delay.start(0)
        us.until(lambda: us.troubles)
        assert "locked" in us.troubles[0]
        other.rollback()
        us.until_asked()


def test_players_are_told_when_the_limit_of_orders_stops_a_standing_order(tmp_path, monkeypatch):
    with Served(tmp_path, QUICK) as served:
        token, _, _ = served.game(toml=TOML)
        us, (game, _) = served.connect(token), served.server.lobby.seat(token)
        us.until_asked()
        monkeypatch.setattr(recording, "MAX_RECORDS", game.metadata.records + 1)
        us.play("move a B2")
        us.until(lambda: us.troubles)
        assert "limit of" in us.troubles[0]


REWRITE = "UPDATE records SET record = replace(record, '{}', '{}') WHERE game = ?"
DAMAGE = {
    "its scenario is cut short": "UPDATE games SET scenario = substr(scenario, 1, 50) WHERE id = ?",
    "its metadata is gone": "DELETE FROM metadata WHERE game = ?",
    "its metadata is nonsense": "UPDATE metadata SET metadata = x'ff00' WHERE game = ?",
    "a record is gone": "DELETE FROM records WHERE number = 0 AND game = ?",
    "a record is its own parent": REWRITE.format('"parent":0', '"parent":1'),
    "a patch makes no sense": REWRITE.format('"stack"', '"stuck"'),
    "it is newer": f"UPDATE games SET format = {FORMAT + 1} WHERE id = ?",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_game_that_cannot_be_opened_is_left_alone_and_stops_no_other(tmp_path, damage):
    with Served(tmp_path) as served:
        (broken, _, _), (sound, _, _) = served.game(toml=TOML), served.game(toml=TOML)
        id = served.server.lobby.seat(broken)[0].id
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        assert db.execute(DAMAGE[damage], (id,)).rowcount
    before = tables(tmp_path)
    with Served(tmp_path) as served:
        answer = served.call("GET", "/api/view", broken)
        assert answer.status_code == 503
        assert ("newer Webboard" if "newer" in damage else "is damaged") in answer.json()["message"]
        with pytest.raises(ConnectionError):
            served.connect(broken)
        assert tables(tmp_path) == before
        goes_on(served, served.connect(sound), sound)


def test_damage_that_only_a_replay_reaches_is_named_as_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "SNAPSHOT_EVERY", 1)
    with closing(Lobby(tmp_path, NEVER)) as lobby, closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        game, role = lobby.seat(lobby.create(scenario(UNITS), "us").token)
        with db:
            assert db.execute(REWRITE.format('"stack"', '"stuck"') + " AND number = 0", (game.id,)).rowcount
        with pytest.raises(StoreError) as raised:
            lobby.as_file(game, role, whole=False)
        assert raised.value.trouble == "damaged"


def test_a_game_leaves_memory_only_when_nobody_holds_it(tmp_path):
    with closing(Lobby(tmp_path, NEVER)) as lobby:
        held, idle = (lobby.create(scenario(UNITS), "us").token for _ in range(2))
        game, gone = lobby.seat(held)[0], weakref.ref(lobby.seat(idle)[0])
        views = gone().views
        for _ in range(20):
            lobby.create(scenario(UNITS), "us")
        gc.collect()
        assert gone() is None and lobby.seat(idle)[0].views == views
        assert lobby.seat(held)[0] is game
