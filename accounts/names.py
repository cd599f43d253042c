"""What a username may be."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db.models import Lookup
from django.utils.translation import gettext_lazy as _

SHORTEST, LONGEST = 3, 20
TAKEN = _("That name is taken.")
WRONG_LENGTH = _("A name has 3 to 20 characters.")

RESERVED = _("That name is reserved, as it could pass for the site's staff.")
_STAFF_WORDS = re.compile(
    "(the|site|sweeper)*(admin|administrator|moderator|staff|support|system|official)s?"
    "|sweeper(team)?"
)

VALIDATORS = [
    RegexValidator(rf"(?s)\A.{{{SHORTEST},{LONGEST}}}\Z", WRONG_LENGTH),
    RegexValidator(
        r"\A[A-Za-z0-9_.-]*\Z",
        _("Use only the letters A to Z, digits, “_”, “-” and “.”, with no spaces or accents."),
    ),
    RegexValidator(r"\A[_.-]", _("Start with a letter or a digit."), inverse_match=True),
]


def refuse_reserved(name: str) -> None:
    """For those who sign up. Staff may give these names, and whoever has one keeps it."""
    if _STAFF_WORDS.fullmatch(re.sub(r"[_.-]", "", name).lower()):
        raise ValidationError(RESERVED)


class IndexedIExact(Lookup[Any]):
    """`iexact` in the words of a unique index on Lower(). Django's own reads every row."""

    lookup_name = "iexact"

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        column, column_params = self.process_lhs(compiler, connection)
        value, value_params = self.process_rhs(compiler, connection)
        return f"LOWER({column}) = LOWER({value})", (*column_params, *value_params)
