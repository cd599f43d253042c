"""Deleting a player and all that they played. Apps register what is too much to go in one step."""

from collections.abc import Callable
from typing import cast

from allauth.account.forms import ReauthenticateForm
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.superusers import LAST_SUPERUSER, leaves_no_superuser

_parts: list[Callable[[Player], None]] = []


def register(part: Callable[[Player], None]) -> None:
    """`part` deletes in small transactions, as a large one would keep everyone from moving."""
    _parts.append(part)


def erase(player: Player) -> None:
    # First, so that no open game adds anything, and no ranking links to a replay that is gone.
    Player.objects.filter(pk=player.pk).update(is_active=False)
    for part in _parts:
        part(player)
    player.delete()


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    # allauth's form, so that wrong passwords count towards its limit on failed sign-ins.
    form = ReauthenticateForm(request.POST if request.method == "POST" else None, user=player)
    form.fields["password"].help_text = ""
    if form.is_valid() and leaves_no_superuser([player]):
        form.add_error(None, LAST_SUPERUSER)
    if form.is_valid():
        erase(player)
        logout(request)
        messages.success(request, _("Your account and all its games are deleted."))
        return redirect("landing")
    return render(request, "accounts/delete_account.html", {"form": form})
