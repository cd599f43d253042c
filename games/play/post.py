"""The way in for a game page that has no socket."""

from functools import lru_cache
from typing import cast

from channels.db import database_sync_to_async
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from accounts.models import Player
from accounts.sessions import SignIn
from games import limits, refusals
from games.outcomes import Outcome, Refused
from games.play.connection import Connection
from games.render import replies

_STATUSES = {"signed-out": 401, "malformed": 400, "too-large": 400}


@csrf_exempt
@require_POST
async def steps(request: HttpRequest) -> HttpResponse:
    if (checked := await _check_sender(request)).status_code != 204:
        return checked
    player = cast(Player, request.user)
    sign_in = SignIn.of(player, request.session.session_key)
    connection = Connection(sign_in, _allowance_of(player.pk))
    outcome = await connection.answer(request.POST.get("message", ""), timezone.now())
    assert outcome, "A new connection has refused nothing, so it ignores nothing."
    return _response(outcome)


# This also hands back the request's database connection, which the writer may need.
@database_sync_to_async
def _check_sender(request: HttpRequest) -> HttpResponse:
    # The session comes first: when it has gone the CSRF cookie may have too, and the page must
    # hear "sign in" rather than "forbidden".
    if not request.user.is_authenticated:
        return _response(Refused(refusals.signed_out()))
    return csrf_protect(lambda _: HttpResponse(status=204))(request)


@lru_cache(maxsize=10_000)
def _allowance_of(player_id: int) -> limits.Allowance:
    """All of a player's requests to this process count as one connection."""
    return limits.Allowance(limits.MOVES)


def _response(outcome: Outcome) -> HttpResponse:
    code = outcome.refusal.code if isinstance(outcome, Refused) else ""
    return HttpResponse(replies.render(outcome), status=_STATUSES.get(code, 200))
