"""The site's cookies, and the session engine that keeps a returning player signed in.

A browser sends the same cookies to every port of a host, so under Django's usual names another
site there would overwrite ours.
"""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.messages.storage import cookie, fallback, session
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_RENEWED_AFTER = timedelta(hours=12)


class SessionStore(db.SessionStore):
    """Moves the session's end on as it is used. SESSION_SAVE_EVERY_REQUEST would write each time.

    The class's name is part of the signature on stored sessions.
    """

    as_loaded: dict[str, Any] | None = None

    def load(self) -> dict[str, Any]:
        now = timezone.now()
        stored = self.model.objects.filter(pk=self.session_key, expire_date__gt=now).first()
        if stored is None:
            # Django forgets an unknown key, so that nobody can choose another's.
            return super().load()
        if stored.expire_date + _RENEWED_AFTER < now + timedelta(
            seconds=settings.SESSION_COOKIE_AGE
        ):
            self.modified = True
        self.as_loaded = self.decode(stored.session_data)
        return dict(self.as_loaded)

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError:
            # A renewal can wait, so a full disk must not take the page with it.
            if dict(self.items()) != self.as_loaded:
                raise


class SessionMiddleware(middleware.SessionMiddleware):
    """Deletes the cookie only when this request ended the session.

    Signing in replaces the key. A request that was already under way has the old one, and its
    answer would delete the new cookie.
    """

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        if request.session.is_empty() and not request.session.modified:
            response.cookies.pop(settings.SESSION_COOKIE_NAME, None)
        return response


class _MessageCookie(cookie.CookieStorage):
    cookie_name = "sweeper_messages"


class MessageStorage(fallback.FallbackStorage):
    storage_classes = (_MessageCookie, session.SessionStorage)
