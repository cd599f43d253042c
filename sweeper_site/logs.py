"""One line for each event, on standard error, with nothing in it that lets a reader sign in."""

import logging
import re
from typing import Any

_SECRETS = re.compile(
    r"""(/(?:reset/key|confirm-email|accounts/email|races)/) [^\s/'"]+  # a link that grants access
      | (://[^\s/:@]*:) [^\s/]+ (?=@)                              # a password in an address
    """,
    re.VERBOSE,
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub(r"\1\2[hidden]", super().format(record))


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
