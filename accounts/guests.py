"""Guests: visitors who play without an account.

A guest is a Player row whose id is in the session. It is never signed in through Django, so
`request.user` stays anonymous, and a view serves guests only if it reads `request.player`.
`Player.objects` leaves guests out.
"""

import contextlib
import secrets
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.middleware.csrf import rotate_token
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, visitors
from accounts.models import Player, Status
from accounts.requests import Request

KEPT_FOR = timedelta(days=400)
SESSION_KEY = "guest"
# What a page sends as its player if it is a guest's. It may be opened before the guest is made.
PAGE_ID = 0
# The sign-up form's field that names the guest whose games the account is to have.
KEEP = "keep"
_NOTED_EVERY = timedelta(hours=1)

View = Callable[..., HttpResponse]


class NoGuest(Exception):
    """No guest could be made. Its text says why, to the visitor."""


def are_allowed() -> bool:
    """Outside a party. A members-only site may have guests, but for its parties alone."""
    return settings.SWEEPER_GUESTS and not settings.SWEEPER_MEMBERS_ONLY


def page_id(player: Player | None) -> int:
    return PAGE_ID if player is None or player.is_guest else player.pk


def of_session(session: SessionBase) -> Player | None:
    """The session's guest, who hereby counts as used."""
    if not (settings.SWEEPER_GUESTS and SESSION_KEY in session):
        return None
    stored, now = _stored(session), timezone.now()
    guest = stored.first()
    if guest and guest.guest_seen_at and guest.guest_seen_at < now - _NOTED_EVERY:
        # This can wait, so a full disk must not take the page with it.
        with contextlib.suppress(DatabaseError):
            stored.update(guest_seen_at=now)
            session.set_expiry(int(KEPT_FOR.total_seconds()))
    return guest


def current_or_new(request: Request, *, for_party: bool = False) -> Player:
    """`request.player`, but makes a guest if need be, or raises NoGuest. Only a POST may ask."""
    if request.method != "POST":
        raise ValueError("A page view must store nothing, so it cannot make a guest.")
    if player := request.player:
        return player
    if not (settings.SWEEPER_GUESTS if for_party else are_allowed()):
        raise NoGuest(_("This site has no guests. Sign in to play."))
    if not limits.NEW_GUESTS.spend(limits.network(request)):
        text = _(
            "Too many new guests from your network: the limit is %(most)d an hour."
            " Sign in to play now, or try again later."
        )
        raise NoGuest(text % {"most": limits.NEW_GUESTS.most})
    guest = Player.everyone.create(
        # Nobody can choose a name with a space.
        username=f"guest {secrets.token_hex(7)}",
        password=make_password(None),
        status=Status.GUEST,
        guest_seen_at=timezone.now(),
        **visitors.preferences(request),
    )
    enter(request, guest)
    return guest


def enter(request: Request, guest: Player) -> None:
    """Make the request's session that of `guest`."""
    request.player = guest
    request.session[SESSION_KEY] = guest.pk
    request.session.set_expiry(int(KEPT_FOR.total_seconds()))
    # Now, because a move is checked against the stored session.
    request.session.save()


def leave(request: Request) -> None:
    """Let the session go on without its guest."""
    del request.session[SESSION_KEY]
    request.session.set_expiry(None)


def set_aside(request: Request, response: HttpResponse) -> None:
    """At a sign-in. The session is the account's now, and may end long before the guest's would."""
    if guest := in_browser(request):
        # By name, because a restored backup gives the same ids out again.
        response.set_signed_cookie(
            _aside_cookie(),
            guest.username,
            max_age=KEPT_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def bring_back(request: Request) -> bool:
    """Enter the guest who was set aside, once nobody is signed in. Says whether one had been."""
    if _aside_cookie() not in request.COOKIES or request.user.is_authenticated:
        return False
    name = request.get_signed_cookie(_aside_cookie(), default="")
    if guest := Player.everyone.filter(username=name, status=Status.GUEST).first():
        enter(request, guest)
    return True


def clear_aside(response: HttpResponse) -> None:
    """Unless the same request was a sign-in, which has set the guest aside again."""
    if _aside_cookie() not in response.cookies:
        response.delete_cookie(_aside_cookie(), samesite="Lax")


def welcome(view: View) -> View:
    """In place of `login_required`: where guests are allowed, a visitor gets in too."""

    @wraps(view)
    def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated or are_allowed():
            return view(request, *args, **kwargs)
        return redirect_to_login(request.get_full_path())

    return guarded


def template_context(request: Request) -> dict[str, Any]:
    return {
        # Django makes the page for a wrong host name before any middleware has run.
        "player_or_visitor": getattr(request, "player", None) or visitors.as_player(request),
        "guests_allowed": are_allowed(),
        "parties_only": settings.SWEEPER_GUESTS and settings.SWEEPER_MEMBERS_ONLY,
    }


def sign_up_address(guest: Player, back: str) -> str:
    """For a link beside the guest's own result. Signing up through it keeps their games unasked."""
    return reverse("account_signup", query={"next": back, KEEP: guest.pk})


def is_kept(request: Request) -> bool:
    """Whether this sign-up came through `sign_up_address`, and for the guest who is here now."""
    named = (request.POST or request.GET).get(KEEP)
    return SESSION_KEY in request.session and named == str(request.session[SESSION_KEY])


def in_browser(request: Request) -> Player | None:
    """The session's guest, also where guests are off or an account is signed in."""
    return _stored(request.session).first() if SESSION_KEY in request.session else None


def forget(request: Request) -> None:
    """The rows stay, as a party's results may rest on them, until they are pruned."""
    request.session.flush()
    # A party knows a browser that has joined by this token.
    rotate_token(request)


def not_seen_since(moment: datetime) -> QuerySet[Player]:
    return Player.everyone.filter(status=Status.GUEST, guest_seen_at__lt=moment - _NOTED_EVERY)


def _stored(session: SessionBase) -> QuerySet[Player]:
    return Player.everyone.filter(pk=session[SESSION_KEY], status=Status.GUEST)


def _aside_cookie() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_guest"
