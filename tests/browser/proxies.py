"""What may stand between a browser and the server, on loopback: a bad line, and nginx."""

import asyncio
import os
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

from tests.served import PATIENCE

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
_CONFIG = Path(__file__).parents[2] / "docs" / "hosting" / "nginx.conf"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class BadLine:
    """Delays all that it carries. It can lose the server's answers, and be cut and restored."""

    def __init__(self, port, delay=0.05):
        self._port, self._delay, self._chance = port, delay, Random(1)
        self._ends = set()
        self.up, self.deaf = True, False
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"

    def cut(self):
        self.up = False
        self._run(self._abort())

    def restore(self):
        self.up, self.deaf = True, False

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _abort(self):
        while self._ends:
            self._ends.pop().transport.abort()
        await asyncio.sleep(2 * self._delay)

    async def _connect(self, from_page, to_page):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._port)
        self._ends |= {to_page, to_server}
        await asyncio.gather(self._carry(from_page, to_server, False), self._carry(from_server, to_page, True))

    async def _carry(self, source, sink, answers):
        with suppress(OSError):
            while self.up and (data := await source.read(1 << 20)):
                await asyncio.sleep(self._chance.uniform(0, self._delay))
                if not (answers and self.deaf):
                    sink.write(data)
        sink.close()


@contextmanager
def nginx(folder, port, server_port, websockets=True):
    """With the manual's configuration, less its paths and ports. Gives its access log."""
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(["openssl", "req", "-x509", "-subj", "/CN=127.0.0.1", *key], check=True, capture_output=True)
    site = _CONFIG.read_text()
    changes = {
        "/etc/letsencrypt/live/asl.example.org": folder,
        "/var/log/nginx": folder,
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8642": f":{server_port}",
    }
    for old, new in (changes | ({} if websockets else {"Upgrade $http_upgrade": 'Upgrade ""'})).items():
        assert old in site
        site = site.replace(old, str(new))
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    whole = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(whole)
    with subprocess.Popen([NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]) as process:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (folder / "nginx.pid").exists():  # written once it listens
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.02)
            yield folder / "webboard.log"
        finally:
            process.kill()
