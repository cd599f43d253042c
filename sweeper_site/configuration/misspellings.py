"""Variables that look meant for the site, but that it does not read."""

import os
import re
from collections.abc import Iterator, Set
from difflib import SequenceMatcher

from accounts import pasted
from sweeper_site.configuration.variables import SetUpError

_PREFIX = "SWEEPER"
# The command line reads this itself.
_READ_ELSEWHERE = {"SWEEPER_PROGRAM"}
# Kubernetes and Docker make such variables for a service that is called sweeper.
_SERVICE_LINK = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_\d+_|_PORT=tcp://")
# These count even without the prefix, unlike DEBUG or LOG_LEVEL, which any program may have.
_WHO_GETS_IN = {"SWEEPER_MEMBERS_ONLY", "SWEEPER_JOIN_CODE", "SWEEPER_SIGN_UP"}


def unknown_variables(read: Set[str]) -> list[str]:
    """The SWEEPER_ variables that resemble no setting. One that does raises SetUpError."""
    known, unknown = sorted({*read, *_READ_ELSEWHERE}), []
    for name, value in sorted(os.environ.items()):
        if name in known or not pasted.unwrapped(value) or _SERVICE_LINK.search(f"{name}={value}"):
            continue
        prefix, *words = _words(name) or [""]
        if prefix.startswith(_PREFIX):
            words.insert(0, prefix.removeprefix(_PREFIX))
            unknown.append(name)
        is_ours = name in unknown or _likeness(prefix, _PREFIX) > 0.85
        if meant := max(_like_ours(words, known) if is_ours else _like(name, known), default=None):
            raise SetUpError(
                f"{name!a} is not a setting: did you mean {meant[1]}? Rename it, or unset it."
            )
    return unknown


def _like_ours(words: list[str], known: list[str]) -> Iterator[tuple[float, str]]:
    for setting in known:
        own = _words(setting.removeprefix(_PREFIX))
        # Sorted too, for words in another order.
        orders = [(words, own), (sorted(words), sorted(own))]
        likeness = max(_likeness("".join(typed), "".join(right)) for typed, right in orders)
        if likeness >= 0.7:
            yield likeness, setting


def _like(name: str, known: list[str]) -> Iterator[tuple[float, str]]:
    """It may be another program's, so it must be a letter away from a setting that is missing."""
    typed = "".join(_words(name))
    for setting in known:
        right = "".join(_words(setting.removeprefix(_PREFIX)))
        is_telling = setting in _WHO_GETS_IN or not setting.startswith(_PREFIX)
        is_near = is_telling and abs(len(typed) - len(right)) < 2 and setting not in os.environ
        if is_near and (likeness := _likeness(typed, right)) >= 0.875:
            yield likeness, setting


def _words(name: str) -> list[str]:
    return re.findall("[A-Z0-9]+", pasted.visible(name).upper())


def _likeness(typed: str, right: str) -> float:
    return SequenceMatcher(None, typed, right).ratio()
