"""The address at which other players can reach this server."""

import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from werkzeug.serving import get_interface_ip

_EVERYWHERE = ("0.0.0.0", "::", "")
_DEFAULT_PORTS = {"http": 80, "https": 443}


class CannotServe(Exception):
    pass


class Reach(NamedTuple):
    origin: str
    scope: str  # "this-computer", "this-network" or "as-you-came"


def _on_the_network() -> str:
    return get_interface_ip(socket.AF_INET)


class Address(NamedTuple):
    host: str = "127.0.0.1"  # that the server listens on
    public_url: str | None = None
    network_ip: Callable[[], str] = _on_the_network

    def reach(self, origin: str) -> Reach:
        """For links made on a page that was opened at `origin`."""
        if self.public_url:
            return Reach(self.public_url, "as-you-came")
        opened_at = urlsplit(origin)
        if not is_loopback(opened_at.hostname or ""):
            return Reach(origin, "this-network" if _is_private(opened_at.hostname or "") else "as-you-came")
        if self.host in _EVERYWHERE and not is_loopback(ip := self.network_ip()):
            return Reach(f"http://{ip}:{opened_at.port or 80}", "this-network")
        return Reach(origin, "this-computer")

    def is_own(self, host: str) -> bool:
        """Whether that is the computer that the server runs on."""
        return is_loopback(host) or host == (self.network_ip() if self.host in _EVERYWHERE else self.host)

    @property
    def browsable(self) -> str:
        """The host for this computer's own browser."""
        if self.host in _EVERYWHERE:
            return "127.0.0.1"
        return f"[{self.host}]" if ":" in self.host else self.host


def is_loopback(host: str) -> bool:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return ip.is_loopback or ip.is_unspecified


def _is_private(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return host.endswith(".local") or "." not in host


def origin_of(url: str) -> str:
    """As a browser writes it in its Origin header."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        if parts.scheme in _DEFAULT_PORTS and parts.hostname and parts.path in ("", "/"):
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            port = "" if parts.port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}"
    raise CannotServe(f"--public-url {url}: write an address with no path, such as https://asl.example.org")
