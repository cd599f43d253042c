"""Telling a player, and the log, why the provider's answer led nowhere."""

import logging
import re

from allauth.socialaccount.providers.base import ProviderException
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.sso import links

logger = logging.getLogger(__name__)

# Of a refusal only OAuth's name for it is logged, since the rest may repeat a code or the secret.
_REASON = re.compile(r"""\berror['"]: ?\[?['"]([a-z_]{1,40})['"]|^(Invalid id_token)""")


def turn_back(request: HttpRequest, text: str, next_url: str | None = None) -> HttpResponse:
    """`text` may name the %(provider)s. A later sign-in still leads to `next_url`."""
    messages.error(request, text % {"provider": links.provider_name()})
    if request.user.is_authenticated:
        return redirect("account")
    return redirect(reverse("landing", query={"next": next_url} if next_url else None))


def report(request: HttpRequest, cause: object, next_url: str | None = None) -> HttpResponse:
    # All of Requests' exceptions are OSErrors.
    if isinstance(cause, OSError | ProviderException):
        logger.error("Single sign-on got no usable answer from SWEEPER_OIDC_URL: %r", cause)
        text = _(
            "%(provider)s is not answering. Try again later, and if it still fails, tell whoever"
            " runs this site."
        )
    else:
        reason = _REASON.search(str(cause))
        logger.error("Single sign-on failed: %s", (reason[1] or reason[2]) if reason else "refused")
        text = _(
            "%(provider)s did not accept the sign-in. Try again, and if it still fails, tell"
            " whoever runs this site."
        )
    return turn_back(request, text, next_url)
