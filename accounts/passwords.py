"""Passwords: their rules, which the server names and the form ticks off, and their hash."""

import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

SHORTEST = 8
# An accent that is typed as a mark of its own belongs to its letter.
_LETTER_OR_DIGIT = {"Ll", "Lu", "Lt", "Lm", "Lo", "Mn", "Mc", "Me", "Nd"}


class Rule(NamedTuple):
    code: str
    label: StrOrPromise
    error: StrOrPromise
    # Given the password's length and the Unicode categories of its characters.
    holds: Callable[[int, set[str]], bool]
    # The same test for the browser, whose regular expressions know the categories.
    pattern: str


RULES = [
    Rule(
        "password_too_short",
        _("8 characters or more"),
        _("The password needs at least 8 characters."),
        lambda length, categories: length >= SHORTEST,
        f".{{{SHORTEST}}}",
    ),
    Rule(
        "password_no_lower",
        _("a lower-case letter"),
        _("The password needs a lower-case letter."),
        lambda length, categories: "Ll" in categories,
        r"\p{Ll}",
    ),
    Rule(
        "password_no_upper",
        _("an upper-case letter"),
        _("The password needs an upper-case letter."),
        lambda length, categories: "Lu" in categories or "Lt" in categories,
        r"[\p{Lu}\p{Lt}]",
    ),
    Rule(
        "password_no_digit",
        _("a digit"),
        _("The password needs a digit."),
        lambda length, categories: "Nd" in categories,
        r"\p{Nd}",
    ),
    Rule(
        "password_no_special",
        _("a special character"),
        _("The password needs a special character: anything that is no letter or digit."),
        lambda length, categories: not categories <= _LETTER_OR_DIGIT,
        r"[^\p{L}\p{M}\p{Nd}]",
    ),
]


def composed(password: str) -> str:
    """Keyboards differ in whether “é” is one character or two."""
    return unicodedata.normalize("NFC", password)


def broken_rules(password: str) -> list[Rule]:
    password = composed(password)
    categories = set(map(unicodedata.category, set(password)))
    return [rule for rule in RULES if not rule.holds(len(password), categories)]


class PasswordRulesValidator:
    def validate(self, password: str, user: object = None) -> None:
        if broken := broken_rules(password):
            raise ValidationError([ValidationError(rule.error, rule.code) for rule in broken])

    def get_help_text(self) -> str:
        return gettext(
            "Your password needs 8 characters or more, a lower-case letter, an upper-case letter,"
            " a digit and a special character."
        )


class LeanArgon2PasswordHasher(Argon2PasswordHasher):
    """Argon2, at a cost that a burst of sign-ups does not pass on to the players."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return super().encode(composed(password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        return super().verify(composed(password), encoded)
