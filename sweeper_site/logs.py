"""One line for each event, on standard error, with nothing in it that lets a reader in.

A code or a key may stand anywhere in an address that somebody has mistyped. So the log shows only
those parts of an address that the site's own routes and files are spelt with.
"""

import copy
import logging
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeGuard

from django.urls import URLResolver, get_resolver

from sweeper_site.static_files import snapshot

_HIDDEN = "[hidden]"
# As in Django's message about a Referer, and in Daphne's about a request.
_ADDRESS = re.compile(r"(https?://[^\s/]+|uri=)(/\S*)")
_PASSWORD = re.compile(r"(://[^\s/:@]*:)[^\s/]+(?=@)")
_SHORTEST_SECRET = 8


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if request is not None and isinstance(record.args, tuple):
            # Django names the request's path as it was typed, spaces and all.
            record = copy.copy(record)
            record.args = tuple(discreet(a) if _is_path(a) else a for a in record.args or ())
        text = _PASSWORD.sub(rf"\1{_HIDDEN}", super().format(record))
        text = _ADDRESS.sub(lambda address: address[1] + discreet(address[2]), text)
        # An exception's message may repeat what its view was given.
        if route := getattr(request, "resolver_match", None):
            for given in map(str, route.kwargs.values()):
                if len(given) >= _SHORTEST_SECRET:
                    text = re.sub(re.escape(given), _HIDDEN, text, flags=re.IGNORECASE)
        return text


def discreet(path: str) -> str:
    return "/".join(part if part.lower() in _own_parts() else _HIDDEN for part in path.split("/"))


def _is_path(argument: object) -> TypeGuard[str]:
    return isinstance(argument, str) and argument.startswith("/")


@cache
def _own_parts() -> set[str]:
    files = (f"static/{snapshot().version}/{name}" for name in snapshot().files)
    paths = (*_routes(get_resolver()), *files)
    return {part.strip("^$").lower() for path in paths for part in path.split("/")}


def _routes(resolver: URLResolver) -> Iterator[str]:
    for route in resolver.url_patterns:
        yield str(route.pattern)
        if isinstance(route, URLResolver):
            yield from _routes(route)


def configuration(level: str) -> dict[str, Any]:
    ours = ("sweeper_site", "contests", "leaderboard", "games", "accounts", "live")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "discreet": {
                "()": DiscreetFormatter,
                "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
                "datefmt": "%Y-%m-%dT%H:%M:%S%z",
            }
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
        # Below warnings, libraries log whole queries and messages, with sessions and mines in them.
        "root": {"handlers": ["stderr"], "level": "ERROR" if level == "ERROR" else "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "NOTSET"},
            # It logs a traceback every second while Redis is down; live.relay says so once.
            "channels_redis.pubsub": {"level": "CRITICAL"},
            **{name: {"level": level} for name in ours},
        },
    }
