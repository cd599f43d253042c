"""Variables that look meant for the site, but that it does not read."""

import os
import re
from collections.abc import Set
from difflib import get_close_matches
from itertools import permutations

from accounts import pasted
from sweeper_site.configuration.variables import SetUpError

_PREFIX = "SWEEPER"
# The command line reads this itself.
_READ_ELSEWHERE = {"SWEEPER_PROGRAM"}
# Kubernetes and Docker make such variables for a service that is called sweeper.
_SERVICE_LINK = re.compile(r"_SERVICE_(HOST|PORT)|_PORT_\d+_|_PORT=tcp://")
_WHO_GETS_IN = {"SWEEPER_MEMBERS_ONLY", "SWEEPER_JOIN_CODE", "SWEEPER_SIGN_UP"}


def unknown_variables(read: Set[str]) -> list[str]:
    """The SWEEPER_ variables that resemble no setting. One that does raises SetUpError."""
    known, unknown = {*read, *_READ_ELSEWHERE}, []
    for name, value in sorted(os.environ.items()):
        if name in known or not pasted.unwrapped(value) or _SERVICE_LINK.search(f"{name}={value}"):
            continue
        if meant := _setting_like(name, known):
            raise SetUpError(
                f"{name!a} is not a setting: did you mean {meant}? Rename it, or unset it."
            )
        if "".join(_words(name)).startswith(_PREFIX):
            unknown.append(name)
    return unknown


def _setting_like(name: str, known: Set[str]) -> str | None:
    first, *rest = _words(name) or [""]
    if first.startswith(_PREFIX) or get_close_matches(first, [_PREFIX], cutoff=0.85):
        typed, cutoff = first[len(_PREFIX) :] + "".join(rest), 0.7
        spellings = {"".join(order): own for own in known for order in permutations(_stem(own))}
    else:
        # It may be another program's, so it must be a letter away from a setting that is missing.
        typed, cutoff = first + "".join(rest), 0.875
        missing = (own for own in known if own not in os.environ and _counts_unprefixed(own))
        stems = (("".join(_stem(own)), own) for own in missing)
        spellings = {stem: own for stem, own in stems if abs(len(stem) - len(typed)) < 2}
    closest = get_close_matches(typed, spellings, n=1, cutoff=cutoff)
    return spellings[closest[0]] if closest else None


def _counts_unprefixed(setting: str) -> bool:
    """Unlike DEBUG or LOG_LEVEL, which any program may have."""
    return setting in _WHO_GETS_IN or not setting.startswith(_PREFIX)


def _stem(setting: str) -> list[str]:
    return _words(setting.removeprefix(_PREFIX))


def _words(name: str) -> list[str]:
    return re.findall("[A-Z0-9]+", pasted.visible(name).upper())
