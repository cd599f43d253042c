"""A pupil's generated password, and showing it again on a slip though the site never stores it.

A form that makes passwords carries a random key, from which they follow. So the same form sent
twice gives the same passwords. Afterwards only a cookie in the teacher's browser has the key.
"""

import re
import secrets
from collections.abc import Iterable

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import salted_hmac

from accounts.models import Player
from leaderboard.classes import limits

# Without 0 and 1, which a child would take for letters.
DIGITS = "23456789"
_COOKIE = "sweeper_slips"
_FIRST_WORDS = """
    Able Bold Brave Breezy Bright Busy Calm Cheery Clever Cool Cosy Crisp Curly Daring Dandy Eager
    Early Easy Fair Fancy Fast Fine Fresh Frosty Funny Gentle Glad Golden Good Grand Great Green
    Handy Happy Hardy Jolly Keen Kind Lucky Magic Merry Mighty Misty Neat Nice Noble Proud Purple
    Quick Quiet Rapid Ready Royal Sandy Shiny Smart Snowy Speedy Steady Strong Sunny Super Swift
    Wise
""".split()  # noqa: SIM905
_SECOND_WORDS = """
    acorn badger beach bear bird boat brook cactus canoe cat cedar comet crane creek deer dragon
    drum duck fern finch fish forest fox frog garden gecko hawk heron horse jet kayak kite kitten
    mango meadow moon moose ocean orbit otter panda parrot pebble penguin piano pine pony puffin
    rabbit raven river robin robot rocket shark star stone storm swan tiger train tree wave zebra
""".split()  # noqa: SIM905


def new_key() -> str:
    return secrets.token_hex(16)


def sent_key(request: HttpRequest) -> str:
    if not re.fullmatch("[0-9a-f]{32}", key := request.POST.get("key", "")):
        raise BadRequest
    return key


def password(key: str, username: str) -> str:
    """Such as Sunny-otter-482. There are two million, and an account takes 60 guesses an hour."""
    chances = salted_hmac("classes.password", f"{key} {username}", algorithm="sha256").digest()
    lists = (_FIRST_WORDS, _SECOND_WORDS, DIGITS, DIGITS, DIGITS)
    picks = (each[chance % len(each)] for each, chance in zip(lists, chances, strict=False))
    return "{}-{}-{}{}{}".format(*picks)


def mark(key: str, username: str, password_hash: str) -> str:
    """It no longer fits once the pupil has another password or name."""
    marked = f"{key} {username} {password_hash}"
    return salted_hmac("classes.mark", marked, algorithm="sha256").hexdigest()


def known_password(pupil: Player, keys: Iterable[str]) -> str | None:
    stored = pupil.enrolment.slip_mark if hasattr(pupil, "enrolment") else None
    fitting = (key for key in keys if mark(key, pupil.username, pupil.password) == stored)
    return next((password(key, pupil.username) for key in fitting), None)


def kept_keys(request: HttpRequest) -> list[str]:
    kept = request.get_signed_cookie(_COOKIE, default="", max_age=limits.SLIPS_KEPT_FOR)
    return (kept or "").split("-")


def keep_key(request: HttpRequest, response: HttpResponse, key: str) -> None:
    keys = list(dict.fromkeys([key, *filter(None, kept_keys(request))]))
    response.set_signed_cookie(
        _COOKIE,
        "-".join(keys[: limits.SETS_OF_SLIPS_KEPT]),
        max_age=limits.SLIPS_KEPT_FOR,
        path=reverse("classes:pupils"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
