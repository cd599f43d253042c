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
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.backends.base import SessionBase
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits, merging
from accounts.models import Player, Status
from accounts.requests import Request

KEPT_FOR = timedelta(days=400)
SESSION_KEY = "guest"
# What a page sends as its player if it is a guest's. It may be opened before the guest is made.
PAGE_ID = 0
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
            session.modified = True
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


def welcome(view: View) -> View:
    """In place of `login_required`: where guests are allowed, a visitor gets in too."""

    @wraps(view)
    def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated or are_allowed():
            return view(request, *args, **kwargs)
        return redirect_to_login(request.get_full_path())

    return guarded


def required(view: Callable[[Request, Player], HttpResponse]) -> View:
    """In place of `login_required`: the view is given the account or the guest, who must exist."""

    @wraps(view)
    def guarded(request: Request) -> HttpResponse:
        player = request.player
        return view(request, player) if player else redirect_to_login(request.get_full_path())

    return guarded


def template_context(request: Request) -> dict[str, Any]:
    return {
        "guests_allowed": are_allowed(),
        "parties_only": settings.SWEEPER_GUESTS and settings.SWEEPER_MEMBERS_ONLY,
    }


def promise(request: Request, account: Player) -> None:
    """Have the account's next sign-in, on any device, merge the request's guest."""
    if SESSION_KEY in request.session:
        _stored(request.session).update(merges_into=account)


def follow_sign_in(request: Request, user: Player) -> None:
    request.player = user
    promise(request, user)
    if request.session.pop(SESSION_KEY, None):
        request.session.set_expiry(None)
    if merging.merge_promised(user):
        text = _("What you played as a guest is now in your account.")
        messages.success(request, text, fail_silently=True)


def not_seen_since(moment: datetime) -> QuerySet[Player]:
    return Player.everyone.filter(status=Status.GUEST, guest_seen_at__lt=moment - _NOTED_EVERY)


def _stored(session: SessionBase) -> QuerySet[Player]:
    return Player.everyone.filter(pk=session[SESSION_KEY], status=Status.GUEST)
