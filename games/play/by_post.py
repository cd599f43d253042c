"""The way in for a game page that has no socket, and for a visitor's first move."""

import contextlib
from functools import lru_cache

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.http import HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.models import Player
from accounts.requests import Request
from accounts.sessions import SignIn
from games import limits, refusals
from games.outcomes import Outcome, Refused, WholeGame
from games.play import commands
from games.play.commands import Message, StartGame
from games.play.connection import Connection, not_stored
from games.refusals import Refusal
from games.render import replies
from games.render.ahead import SentAhead

_STATUSES = {"signed-out": 401, "malformed": 400, "too-large": 400}


@csrf_exempt
@require_POST
async def steps(request: Request) -> HttpResponse:
    text = request.POST.get("message", "")
    if isinstance(player := await _sender(request, text), HttpResponse):
        return player
    sign_in = SignIn.of(player, request.session.session_key)
    connection = Connection(sign_in, _allowance_of(player.pk))
    outcome = await connection.answer(text, timezone.now())
    assert outcome, "A new connection has refused nothing, so it ignores nothing."
    return _response(outcome, _sent_ahead_to(player.pk))


# This also hands back the request's database connection, which the writer may need.
@database_sync_to_async
def _sender(request: Request, text: str) -> Player | HttpResponse:
    """Whose message it is, or else the answer to it."""
    # The session comes first: when it has gone the CSRF cookie may have too, and the page must
    # hear "sign in" rather than "forbidden".
    if not (sender := request.player or _from_a_guests_page(text)):
        return _response(Refused(refusals.signed_out()))
    checked = csrf_protect(lambda _: HttpResponse(status=204))(request)
    if checked.status_code != 204:
        return checked
    return sender if isinstance(sender, Player) else _new_guest(request, sender)


def _from_a_guests_page(text: str) -> Message | None:
    with contextlib.suppress(Refusal):
        if guests.are_allowed() and (message := commands.parse(text)).player == guests.PAGE_ID:
            return message
    return None


def _new_guest(request: Request, message: Message) -> Player | HttpResponse:
    """Only a game makes one, and the page asks for its first game along with the first move."""
    refusal = refusals.unknown_game() if message.commands else None
    if message.commands and isinstance(message.commands[0], StartGame):
        try:
            return guests.current_or_new(request)
        except guests.NoGuest as error:
            refusal = Refusal("no-guest", str(error))
        except DatabaseError as error:
            return _response(not_stored(error))
    return _response(WholeGame.of(None, timezone.now(), refusal=refusal))


@lru_cache(maxsize=10_000)
def _allowance_of(player_id: int) -> limits.Allowance:
    """All of a player's requests to this process count as one connection."""
    return limits.Allowance(limits.MOVES)


@lru_cache(maxsize=1000)
def _sent_ahead_to(player_id: int) -> SentAhead:
    return SentAhead()


def _response(outcome: Outcome, sent: SentAhead | None = None) -> HttpResponse:
    code = outcome.refusal.code if isinstance(outcome, Refused) else ""
    return HttpResponse(replies.render(outcome, sent), status=_STATUSES.get(code, 200))
