"""Everything that the site keeps about a player, as one JSON document. Apps add their parts."""

import json
from collections.abc import AsyncIterator, Callable, Iterator
from datetime import datetime
from typing import Any, cast

from allauth.account.models import EmailAddress
from channels.db import database_sync_to_async
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.models import PREFERENCES, Player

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


@require_safe
@login_required
@never_cache
async def download(request: HttpRequest) -> StreamingHttpResponse:
    player = cast(Player, await request.auser())
    response = StreamingHttpResponse(_json(player, timezone.now()), content_type="application/json")
    name = f"sweeper-{player.username}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    # Django makes each piece of an async stream a gzip file of its own, and Chrome reads only the
    # first. So the stream is compressed before it becomes async.
    gzip_page(lambda request: response)(request)
    response.streaming_content = _piece_by_piece(iter(response))
    return response


async def _piece_by_piece(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """Django would read a plain iterator whole. No database connection is held between pieces."""
    while (piece := await database_sync_to_async(lambda: next(pieces, None))()) is not None:
        yield piece


def _json(player: Player, now: datetime) -> Iterator[str]:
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
