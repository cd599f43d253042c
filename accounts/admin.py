"""Signing in to the admin. leaderboard.moderation lists the players."""

import allauth.account.admin
import allauth.mfa.admin
import allauth.socialaccount.admin  # noqa: F401
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from accounts import site_name


@login_not_required
def admin_login(request: HttpRequest, extra_context: object = None) -> HttpResponse:
    """Takes no password, so that every guess meets the landing page's rate limits.

    allauth's secure_admin_login would leave Django's unlimited form open to a moderator.
    """
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not admin.site.has_permission(request):
        raise PermissionDenied
    return redirect("admin:index")


admin.site.login = admin_login  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = lazy(site_name.get, str)()
admin.site.index_title = _("Admin")
# The lists need its width for their buttons.
admin.site.enable_nav_sidebar = False
# A player has one address, which is edited with the player.
admin.site.unregister(EmailAddress)
# These would show the keys that codes are made from, and let an admin link themselves to anyone.
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken])
