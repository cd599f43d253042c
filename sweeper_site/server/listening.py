"""The address that the server listens on."""

import errno
import re
import socket
import sys
from ipaddress import ip_address
from typing import NamedTuple, Self

from sweeper_site.configuration.variables import SetUpError

_BIND = re.compile(r"(?:(?:\[(?P<v6>[0-9a-fA-F:.]+)\]|(?P<host>[\w.-]*)):)?(?P<port>[0-9]{1,5})")
_EVERYWHERE = ("0.0.0.0", "::")


class Bind(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str, usual_host: str) -> Self:
        match = _BIND.fullmatch(text.strip())
        if not match or not 0 < int(match["port"]) < 65536:
            raise SetUpError(f"--bind takes HOST:PORT, such as 127.0.0.1:8000; not {text!r}.")
        return cls(match["v6"] or match["host"] or usual_host, int(match["port"]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def claim(self) -> Self:
        """Check that the address is free, and give it with its host as an IP address."""
        family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
        try:
            with socket.socket(family) as probe:
                # Without this a crashed site's port looks busy; on Windows it would look free.
                if sys.platform != "win32":
                    probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                probe.bind(self)
                return self._replace(host=probe.getsockname()[0])
        except (OSError, TypeError) as error:
            raise SetUpError(self._explain(error)) from error

    def urls(self) -> list[str]:
        hosts = [*_lan_addresses(), "127.0.0.1"] if self.host in _EVERYWHERE else [self.host]
        return [f"http://{self._replace(host=host)}/" for host in hosts]

    def own_site(self) -> str:
        """For a browser on this machine, which lets only such a page keep the display awake."""
        return f"http://{self._replace(host='localhost') if self.host in _EVERYWHERE else self}"

    def _explain(self, error: Exception) -> str:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            other = self._replace(port=self.port % 65535 + 1)
            return f"Port {self.port} is in use: stop what is using it, or add --bind {other}"
        if code == errno.EACCES:
            return f"You may not listen on port {self.port}: give --bind a port above 1023."
        return f"{self.host} is not an address of this machine: give --bind one that is."


def _lan_addresses() -> list[str]:
    """The one that a phone in the same room most likely reaches comes first."""
    import psutil

    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    cards = [card for name, card in psutil.net_if_addrs().items() if name not in down]
    found = [a for card in cards for a in card if a.family == socket.AF_INET]
    # A VPN's link has one other end, and a bridge for virtual machines is its own gateway.
    found.sort(
        key=lambda a: (
            bool(a.ptp) or a.netmask == "255.255.255.255",
            a.address.endswith(".1"),
            not a.address.startswith("192.168."),
        )
    )
    addresses = (ip_address(a.address) for a in found)
    return [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
