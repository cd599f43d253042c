"""The account's page on which tokens are made and revoked."""

from typing import cast

from allauth.account.decorators import reauthentication_required
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from sweeper_site.api import tokens
from sweeper_site.api.models import Token


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": gettext_lazy("What is it for?")}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def own_tokens(request: HttpRequest) -> HttpResponse:
    """The answer to the form is the only place where a secret ever shows."""
    player, secret = cast(Player, request.user), ""
    # A token would take what a class sees of one another out of the site.
    if player.is_pupil:
        raise PermissionDenied
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            secret = _make(request, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
    context = {"form": form, "secret": secret, "tokens": tokens.of(player)}
    return render(request, "sweeper_site/api/tokens.html", context)


@reauthentication_required  # type: ignore[untyped-decorator]
def _make(request: HttpRequest, name: str) -> str:
    """A token outlasts signing out, so a session that was left open must not be enough."""
    return tokens.make(cast(Player, request.user), name)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    Token.objects.filter(player=request.user.pk, pk=token_id).delete()
    messages.success(request, _("The token is revoked."))
    return redirect("api:tokens")
