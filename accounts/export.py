"""Everything that the site keeps about a player, as one JSON document. Apps add their parts."""

import json
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from accounts.models import PREFERENCES, Player
from accounts.sso import links
from accounts.two_step import authenticators

# Gives what DjangoJSONEncoder can write, or for a long list an iterator of its batches. It must not
# reveal a board that is still secret.
Section = Callable[[Player, datetime], Any]

_ACCOUNT = ("username", "email", "date_joined", "last_login")
_ROWS_AT_A_TIME = 25

_sections: dict[str, Section] = {
    "exported_at": lambda player, now: now,
    "account": lambda player, now: fields(player, _ACCOUNT),
    "email_addresses": lambda player, now: list(
        EmailAddress.objects.filter(user=player).values("email", "verified", "primary")
    ),
    "single_sign_on": lambda player, now: links.exported(player),
    "two_step": lambda player, now: authenticators.exported(player),
    "preferences": lambda player, now: fields(player, PREFERENCES),
}


def register(name: str, section: Section) -> None:
    """Add an app's data to every export, under the key `name`."""
    _sections[name] = section


def fields(source: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def batches(rows: QuerySet[Any, Any]) -> Iterator[QuerySet[Any, Any]]:
    """A few rows at a time, oldest first, with no cursor left open in between."""
    keys = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(keys), _ROWS_AT_A_TIME):
        yield rows.filter(pk__in=keys[start : start + _ROWS_AT_A_TIME]).order_by("pk")


def as_json(player: Player, now: datetime) -> Iterator[str]:
    for number, (name, section) in enumerate(_sections.items()):
        yield f"{',' if number else '{'}\n{_encode(name)}: "
        data = section(player, now)
        if isinstance(data, Iterator):
            yield "[\n"
            for later, batch in enumerate(filter(None, data)):
                yield (",\n" if later else "") + ",\n".join(map(_encode, batch))
            yield "\n]"
        else:
            yield _encode(data)
    yield "\n}\n"


def _encode(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False)
