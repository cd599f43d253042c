"""Where visitors find the site, and which proxies stand between."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import NamedTuple

from sweeper_site.configuration import variables
from sweeper_site.configuration.variables import SetUpError

_EXAMPLE = "https://sweeper.example.org"
_USUAL_PORTS = {"http": 80, "https": 443}
_PROXY_WORDS = {
    "none": "",
    # For a platform whose proxies have no fixed address. Nobody on the internet has one of these.
    "private": (
        "10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.168.0.0/16"
        " ::1 fc00::/7 fe80::/10"
    ),
}


class PublicAddress(NamedTuple):
    host: str
    # Spelled as a browser spells it in an Origin header.
    origin: str


def public_address() -> PublicAddress | None:
    url = variables.url("SWEEPER_PUBLIC_URL", list(_USUAL_PORTS), _EXAMPLE)
    if url is None:
        return None
    host = _ascii_host(url.hostname or "")
    if not host or url.path.strip("/") or url.query or url.fragment or "@" in url.netloc:
        raise SetUpError(
            f"SWEEPER_PUBLIC_URL must be one host name with no path, such as {_EXAMPLE}:"
            " the site needs a host name or a port of its own."
        )
    port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
    return PublicAddress(host, f"{url.scheme}://{host}{port}")


def trusted_proxies(default: str) -> list[IPv4Network | IPv6Network]:
    listed = variables.text("SWEEPER_TRUSTED_PROXIES", default)
    words = listed.lower().replace(",", " ").split()
    entries = [entry for word in words for entry in _PROXY_WORDS.get(word, word).split()]
    try:
        return [ip_network(entry, strict=False) for entry in entries]
    except ValueError as error:
        raise SetUpError(
            f"SWEEPER_TRUSTED_PROXIES must list addresses or networks, such as 10.0.0.0/8: {error}."
        ) from error


def _ascii_host(name: str) -> str:
    if ":" in name:
        return f"[{name}]"
    try:
        host = name.rstrip(".").encode("idna").decode()
    except UnicodeError:
        return ""
    return host if re.fullmatch(r"[a-z0-9.-]+", host) else ""
