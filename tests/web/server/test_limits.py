"""Each limit, made small, refuses with its reason and leaves the rest working."""

import json
from contextlib import ExitStack, closing

import pytest
import websocket

from tests.refusals import cause_in
from tests.served import PATIENCE, SOCKET, Served
from tests.sitting import NEVER
from webboard.games import recording
from webboard.games.store import store
from webboard.web.server import limits, transport
from webboard.web.server.gate import PASSPHRASE
from webboard.web.server.limits import Allowance, Limits, Rate

NO_MORE = 3600  # seconds until the next
GAME = {"scenario": "example-a", "side": "us"}


def limited(folder, **limits):
    options = {name: limits.pop(name) for name in ("passphrase", "public_url") if name in limits}
    return Served(folder, NEVER, limits=Limits(**limits), **options)


def raw(served):
    return closing(websocket.create_connection(served.url.replace("http", "ws") + SOCKET, PATIENCE))


def refusal_of(served, token):
    with raw(served) as socket:
        socket.recv()
        socket.send("40" + json.dumps({"token": token}))
        return json.loads(socket.recv()[2:])


def test_an_allowance_fills_again_but_never_past_its_burst(monkeypatch):
    allowance = Allowance(Rate(3, 10))
    for now, taken in ((100, 3), (109, 0), (110, 1), (9999, 3)):
        monkeypatch.setattr(limits.time, "monotonic", lambda now=now: now)
        assert sum(allowance.take("one") for _ in range(9)) == taken


def test_a_seat_that_floods_is_refused_on_all_its_connections_and_the_other_is_not(tmp_path):
    with limited(tmp_path, messages=Rate(3, NO_MORE)) as served:
        token, guest, _ = served.game(**GAME)
        us = served.connect(token)
        assert [cause_in(us.order("roll 2")) for _ in range(4)] == [None, None, None, "limit.messages"]
        assert "Too many orders" in served.connect(token).order("roll 2")["message"]
        assert served.connect(guest).order("roll 2")["ok"]


def test_one_watcher_cannot_use_up_anothers_messages(tmp_path):
    with limited(tmp_path, messages=Rate(1, NO_MORE)) as served:
        watch = served.game(**GAME)[2]
        for watcher in (served.connect(watch), served.connect(watch)):
            assert [cause_in(watcher.call("point", [1, 1])) for _ in range(2)] == [None, "limit.messages"]


def test_connections_are_limited_for_a_link_and_for_the_server(tmp_path):
    with limited(tmp_path, connections=3, connections_of_a_role=2) as served:
        token, guest, watch = served.game(**GAME)
        watchers = [served.connect(watch) for _ in range(2)]
        assert "already open in 2 places" in refusal_of(served, watch)["message"]
        us = served.connect(token)
        full = refusal_of(served, guest)
        assert "limit of 3 connections" in full["message"] and full["data"] == {"retry": True}
        us.close()
        watchers[0].until(lambda: "presence connected" not in watchers[0].parts["panel/status"])
        assert served.connect(guest).updates


@pytest.mark.parametrize(("seconds", "status"), [(NO_MORE, 401), (0, 200)])
def test_connections_without_a_token_are_limited_and_make_way_in_time(tmp_path, monkeypatch, seconds, status):
    monkeypatch.setattr(transport, "_AT_THE_DOOR", 1)
    with limited(tmp_path, connections=1, seconds_to_sit_down=seconds) as served, ExitStack() as stack:
        for _ in range(2):
            stack.enter_context(raw(served)).recv()
        answer = served.call("GET", "/socket.io/?EIO=4&transport=polling")
        assert answer.status_code == status and ("limit of 1 connections" in answer.text) == (status == 401)


def test_games_made_are_counted_by_the_address_that_the_proxy_saw(tmp_path):
    def status(forwarded):
        return served.call("POST", "/api/games", json=GAME, headers={"X-Forwarded-For": forwarded}).status_code

    with limited(tmp_path, making=Rate(1, NO_MORE)) as served:
        assert [status(f"10.0.0.{claimed}, 192.0.2.1") for claimed in range(2)] == [201, 429]
        assert [status(f"2001:db8::{one}") for one in (1, 2)] == [201, 429]
        assert [served.post("/api/games", GAME).status_code for _ in range(2)] == [201, 201]  # the host's own


def test_a_class_counts_as_making_what_it_lines_up(tmp_path):
    with limited(tmp_path, making=Rate(2, NO_MORE), public_url="https://asl.example") as served:
        instructor = served.connect(served.game("both", scenario="example-a")[0])
        first, second = (instructor.call("console", {"do": "line-up-game", "name": "example-b"}) for _ in range(2))
        assert first["ok"] and "Too many games" in second["message"]


def test_a_server_stores_only_so_many_games(tmp_path):
    with limited(tmp_path, games=1) as served:
        token, _, _ = served.game(**GAME)
        answer = served.post("/api/games", GAME)
        assert answer.status_code == 429 and "limit of 1 games" in answer.json()["message"]
        assert served.connect(token).order("roll 2")["ok"]


def test_a_passphrase_cannot_be_guessed_for_long(tmp_path):
    with limited(tmp_path, guesses=Rate(2, NO_MORE), passphrase="dusk") as served:
        tried = ["", "", "", "dusk", "a", "dusk", "b", "c", "dusk"]
        statuses = [
            served.call("POST", "/api/games", json=GAME, headers={PASSPHRASE: one}).status_code for one in tried
        ]
        assert statuses == [403, 403, 403, 201, 403, 201, 403, 429, 429]


def test_a_game_stops_growing_where_its_file_could_no_longer_be_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MAX_RECORDS", 3)
    monkeypatch.setattr(store, "MAX_REMARKS", 1)
    with limited(tmp_path) as served:
        us = served.connect(served.game(**GAME)[0])
        assert "limit of 3 orders" in [us.order("roll 2") for _ in range(3)][-1]["message"]
        assert [cause_in(us.call("chat", {"text": "Hi"})) for _ in range(2)] == [None, "limit.remarks"]


def test_a_fault_of_the_servers_is_answered_and_logged(tmp_path, monkeypatch, caplog):
    with limited(tmp_path) as served:
        us = served.connect(served.game(**GAME)[0])
        with monkeypatch.context() as patch:
            patch.setattr(recording.engine, "give", lambda *_: 1 / 0)
            assert "fault of its own" in us.order("next")["message"]
        assert "ZeroDivisionError" in caplog.text and us.order("next")["ok"]
