import subprocess
import sys

import pytest
import requests

from tests.served import PATIENCE, Client, Served
from tests.sitting import NEVER
from webboard.web.server import CannotServe, Server


def test_a_restart_resumes_the_beat_and_remembers_ids(tmp_path):
    with Served(tmp_path, NEVER) as served:
        token, guest, _ = served.game(scenario="example-a")
        us = served.connect(token)
        order = {"id": "one", "seq": us.seq, "text": "move a Q2 Q3"}
        assert us.call("order", order)["ok"]
        assert served.view(token)["units"]["a"]["at"] == "Q2"
    with Served(tmp_path) as served:
        again = served.connect(token)
        again.until_asked()
        assert again.updates[0]["seq"] >= us.seq
        assert again.call("order", order)["ok"]
        assert served.view(guest)["units"]["us:1"].items() >= {"at": "Q3", "spent": 2}.items()


def test_only_its_own_pages_may_open_a_socket(tmp_path):
    with Served(tmp_path, public_url="HTTPS://ASL.example:443/") as served:
        for origin, status in (("https://asl.example", 200), (served.url, 200), ("https://other.example", 400)):
            response = served.call("GET", "/socket.io/?EIO=4&transport=polling", headers={"Origin": origin})
            assert response.status_code == status


@pytest.mark.parametrize("url", ["asl.example", "ftp://asl.example", "https://asl.example/games", "https://a:b"])
def test_a_public_url_must_be_a_bare_address(tmp_path, url):
    with pytest.raises(CannotServe, match="--public-url"):
        Server(tmp_path, port=0, public_url=url)


def test_the_server_is_silent_as_clients_come_and_go(tmp_path):
    command = [sys.executable, "-m", "webboard", "serve", "--port", "0", "--no-browser", "--data", str(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[-1]
            keys = requests.post(f"{url}/api/games", json={"scenario": "example-a", "side": "us"}, timeout=20).json()
            watcher = Client(url, {"token": keys["watch"]})
            partings = (
                lambda client: client.socket.disconnect(),
                lambda client: client.socket.eio.ws.close(),
                lambda client: client.socket.eio.ws.abort(),
            )
            for part in partings:
                client = Client(url, {"token": keys["token"]})
                watcher.until(lambda: "presence connected" in watcher.parts["panel/status"])
                part(client)
                watcher.until(lambda: "presence connected" not in watcher.parts["panel/status"])
            assert requests.get(url, timeout=PATIENCE).ok
            watcher.close()
        finally:
            server.terminate()
        assert server.stderr.read() == ""
