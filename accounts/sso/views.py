from functools import wraps
from typing import Any, cast

from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.account.decorators import reauthentication_required
from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess, ProviderException
from allauth.socialaccount.views import SignupView
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render, resolve_url
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts import limits
from accounts.models import Player
from accounts.sso import failures, links
from accounts.sso.forms import NewcomerForm


def needs_provider(view: limits.View) -> limits.View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.SWEEPER_OIDC:
            raise Http404
        return view(request)

    return never_cache(guarded)


def _leave(request: HttpRequest, process: str, **options: Any) -> HttpResponse:
    if not limits.VISITS_TO_THE_PROVIDER.spend(limits.network(request)):
        return render(request, "429.html", status=429)
    next_url = get_next_redirect_url(request)
    try:
        away = get_adapter().get_provider(request).redirect(request, process, next_url, **options)
    except (OSError, ProviderException) as error:
        return failures.report(request, error, next_url)
    # Not a redirect, which the policy's form-action would have to allow for every host on the way.
    context = {"provider": links.provider_name(), "address": away["Location"]}
    response = render(request, "accounts/sso/leaving.html", context)
    response["Refresh"] = f"0; url={away['Location']}"
    return response


@login_not_required
@needs_provider
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or request.user.is_authenticated:
        return redirect("landing")
    return _leave(request, AuthProcess.LOGIN)


@login_not_required
@needs_provider
@require_GET
def callback(request: HttpRequest) -> HttpResponse:
    try:
        return cast(HttpResponse, get_adapter().get_provider(request).take_answer())
    except (OSError, ProviderException) as error:
        return failures.report(request, error)
    except ValidationError as mail_not_sent:
        return failures.turn_back(request, mail_not_sent.messages[0])


class NewcomerView(SignupView):  # type: ignore[misc]
    form_class = NewcomerForm
    template_name = "accounts/sso/newcomer.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)
        check_name = get_account_adapter().is_open_for_signup(self.request)
        return context | {"provider": links.provider_name(), "check_name": check_name}

    def form_valid(self, form: Form) -> Any:
        """By now allauth has forgotten the provider's answer, so the form cannot be sent again."""
        try:
            return super().form_valid(form)
        except IntegrityError:
            text = _("Somebody has just taken that name or address. Try again.")
        except ValidationError as mail_not_sent:
            text = mail_not_sent.messages[0]
        return failures.turn_back(self.request, text, self.sociallogin.state.get("next"))

    def get_authenticated_redirect_url(self) -> str:
        return resolve_url(settings.LOGIN_REDIRECT_URL)


newcomer = login_not_required(
    needs_provider(limits.for_each_network(limits.NEWCOMER_FORMS)(NewcomerView.as_view()))
)


@needs_provider
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        # Or the provider's own session would answer for whoever sits at this computer.
        return _leave(request, AuthProcess.REDIRECT, auth_params={"prompt": "login"})
    return render(request, "accounts/sso/confirm.html", {"provider": links.provider_name()})


@needs_provider
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def link(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    # A new password from their teacher must be the only way in.
    if player.is_pupil:
        raise PermissionDenied
    return redirect("account") if links.of(player).exists() else _link(request)


@reauthentication_required  # type: ignore[untyped-decorator]
def _link(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _leave(request, AuthProcess.CONNECT)
    return render(request, "accounts/sso/link.html", {"provider": links.provider_name()})


@needs_provider
@login_required
@require_POST
def unlink(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if not player.has_usable_password():
        text = _("Choose a password first: without %(provider)s you could not sign in.")
        return failures.turn_back(request, text)
    links.remove(player)
    messages.success(request, _("The link is removed. Sign in with your password from now on."))
    return redirect("account")
