from functools import wraps
from typing import Any, cast

from allauth.account.stages import LoginStageController
from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_not_required, login_required
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.limits import View
from accounts.models import Player
from accounts.two_step import authenticators
from accounts.two_step.forms import OFFERED_SECRET, TurnOnForm


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    context = {
        "is_on": authenticators.is_on(player),
        "is_required": authenticators.is_required(player),
    }
    return render(request, "accounts/two_step/index.html", context)


@sensitive_post_parameters()
@login_not_required
def ask_for_code(request: HttpRequest) -> HttpResponse:
    # Late, because it loads a library for security keys, which would slow every start.
    from allauth.mfa.base.views import authenticate
    from allauth.mfa.stages import AuthenticateStage

    # If it was turned off meanwhile, allauth's two sign-in pages would lead to each other for ever.
    stage = LoginStageController.enter(request, AuthenticateStage.key)
    if stage and not authenticators.is_on(stage.login.user):
        return cast(HttpResponse, stage.abort())
    # allauth takes a form without a code for a security key's.
    if request.method == "POST" and "code" not in request.POST:
        return redirect("mfa_authenticate")
    return cast(HttpResponse, authenticate(request))


class TurnOnView(ActivateTOTPView):  # type: ignore[misc]
    form_class = TurnOnForm

    @transaction.atomic
    def form_valid(self, form: Form) -> Any:
        """No other session has given a code, so they end."""
        response, player = super().form_valid(form), self.request.user
        player.sessions_ended_at = timezone.now()
        player.save(update_fields=["sessions_ended_at"])
        del self.request.session[OFFERED_SECRET]
        update_session_auth_hash(self.request, player)
        return response


def only_while(view: View, *, is_on: bool) -> View:
    """A page that another tab has outdated leads to the one that says how things stand."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if authenticators.is_on(cast(Player, request.user)) != is_on:
            return redirect("mfa_index")
        return view(request)

    return login_required(guarded)
