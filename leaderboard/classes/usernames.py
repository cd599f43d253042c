"""A pupil's username: their given name, an initial and three digits, such as AnnaM-482.

The digits keep a stranger from finding a pupil by trying names, and leave plain names to members.
The hyphen keeps an O from being read as one of them.
"""

import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from anyascii import anyascii
from django.core.exceptions import ValidationError

from accounts import lookalikes, names
from accounts.forms import free_name
from leaderboard.classes.lists import Name
from leaderboard.classes.slips import DIGITS

_DIGITS_AT_FIRST = 3
_LONGEST_STEM = 12
_TRIES_OF_A_LENGTH = 5


def choose(listed: list[Name]) -> list[str]:
    chosen: dict[str, str] = {}
    for name in listed:
        free = (each for each in _free_ones(_stem(name)) if _looks(each) not in chosen)
        username = next(free)
        chosen[_looks(username)] = username
    return list(chosen.values())


def _looks(username: str) -> str:
    return names.lookalike_key(names.key(username))


def _free_ones(stem: str) -> Iterator[str]:
    for length in range(_DIGITS_AT_FIRST, names.LONGEST - _LONGEST_STEM):
        for _ in range(_TRIES_OF_A_LENGTH):
            digits = "".join(secrets.choice(DIGITS) for _ in range(length))
            with suppress(ValidationError):
                yield free_name(f"{stem}-{digits}")


def _stem(name: Name) -> str:
    """In the name's own script, and without accents, which a school's keyboard may lack."""
    given, initial = next(iter(name.given.split()), ""), name.family[:1]
    if lookalikes.is_cjk(str(name)):
        given, initial = str(name), ""
    for spell in (names.plain, anyascii):
        parts = (_letters(spell(part)).capitalize() for part in (given, initial))
        stem = "".join(parts)[:_LONGEST_STEM]
        try:
            names.check_username(f"{stem}-{DIGITS[:_DIGITS_AT_FIRST]}")
            names.refuse_reserved(stem)
        except ValidationError:
            continue
        return stem
    return "Player"


def _letters(text: str) -> str:
    # Not isalpha, which would drop the vowels of Indian scripts.
    return "".join(each for each in text if unicodedata.category(each)[0] in "LM")
