"""Environment variables as people type them. A blank one counts as unset.

Not django-environ, which reads a mistyped switch as false (so a members-only site would be open),
and a secret that starts with `$` as the name of another variable. Nor environs, which refuses a
blank value and " Yes ": mending those would take as much code as this.
"""

import os
from collections.abc import Sequence
from urllib.parse import SplitResult, urlsplit

from accounts import pasted

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")
# Every name that has been asked for, to tell the misspelled ones by.
names_read: set[str] = set()


class SetUpError(Exception):
    """A set-up that cannot work. The message says what to do, and holds no secret.

    Not an ImproperlyConfigured, which Django's command line swallows.
    """


def verbatim(name: str) -> str:
    names_read.add(name)
    return os.environ.get(name, "").strip()


def text(name: str, default: str = "") -> str:
    """Docker's env files and Windows' `set` leave quotes around a value, so these are dropped."""
    return pasted.unwrapped(verbatim(name)) or default


def flag(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _YES + _NO:
        raise SetUpError(f"{name} must be true or false, not {text(name)!r}.")
    return value in _YES if value else default


def choice(name: str, choices: Sequence[str], default: str) -> str:
    value = text(name, default).lower()
    if value not in choices:
        raise SetUpError(f"{name} must be one of {', '.join(choices)}; not {text(name)!r}.")
    return value


def number(name: str, default: int, least: int, most: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 20 and least <= int(value) <= most):
        raise SetUpError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def url(name: str, schemes: Sequence[str], example: str) -> SplitResult | None:
    if not text(name):
        return None
    try:
        parts = urlsplit(text(name))
        has_place = bool(parts.path if parts.scheme == "unix" else parts.hostname)
        if parts.scheme in schemes and has_place and parts.port != 0:
            return parts
    except ValueError:
        pass
    raise SetUpError(f"{name} is not an address that the site can use. An example: {example}")
