"""Taking one's data, and leaving."""

from typing import cast

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts.models import Player
from leaderboard import export
from leaderboard.erasure import erase


@require_safe
@login_required
@never_cache
def download_data(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    response = HttpResponse(export.as_json(player, timezone.now()), "application/json")
    name = f"sweeper-{player.username}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    # allauth's form, so that wrong passwords count towards its limit on failed sign-ins.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=player)
    form.fields["password"].help_text = ""
    if form.is_valid():
        erase(player)
        logout(request)
        messages.success(request, _("Your account and all its games are deleted."))
        return redirect("landing")
    return render(request, "leaderboard/delete_account.html", {"form": form})
