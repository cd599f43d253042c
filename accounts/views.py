"""The landing page, with its two forms, and the account page."""

from collections.abc import Callable
from typing import Any, cast

from allauth.account.adapter import get_adapter
from allauth.account.views import (
    EmailVerificationSentView,
    LoginView,
    PasswordResetDoneView,
    PasswordResetView,
    SignupView,
    password_set,
)
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import audience, guests, limits, names
from accounts.forms import (
    AWAITS_CONFIRMATION,
    NameField,
    SignInForm,
    SignUpForm,
    awaiting_confirmation,
    free_name,
    is_join_code,
)
from accounts.models import Player
from accounts.requests import Request
from accounts.sso import confirmation, links
from accounts.two_step import authenticators


class LateErrors:
    """Shows the form again if it fails after its checks: a name just taken, or mail not sent."""

    def form_valid(self, form: Form) -> Any:
        try:
            return super().form_valid(form)  # type: ignore[misc]
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)  # type: ignore[attr-defined]


class LandingPage(LateErrors):
    """Shows both forms, with the one that the view handles in front."""

    request: Any
    form_name: str

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        name = request.user.get_username()
        typed = request.POST.get("login", request.POST.get("username", name))
        if name and names.key(typed) not in (names.key(name), getattr(request.user, "email", "")):
            # allauth passes over a form that was left open while another tab signed in.
            text = _("You are signed in as %(name)s already. Sign out to use another account.")
            messages.warning(request, text % {"name": name})
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]

    def get_template_names(self) -> list[str]:
        only_the_form = self.request.htmx and self.request.method == "POST"
        return [f"accounts/landing.html{f'#{self.form_name}' if only_the_form else ''}"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)  # type: ignore[misc]
        signing_up = self.form_name == "sign-up"
        if guests.is_kept(self.request) and (guest := guests.in_browser(self.request)):
            back = context["redirect_field_value"] or ""
            context |= {"kept_guest": guest, "signup_url": guests.sign_up_address(guest, back)}
        return context | {
            "signing_up": signing_up,
            "sign_in_form": SignInForm() if signing_up else context["form"],
            "sign_up_form": context["form"] if signing_up else SignUpForm(),
            "sign_up_is_open": get_adapter().is_open_for_signup(self.request),
            "members_only": settings.SWEEPER_MEMBERS_ONLY,
            "provider": links.provider_name(),
            "provider_signs_up": settings.SWEEPER_SIGN_UP == "sso",
        }


class SignInView(LandingPage, LoginView):  # type: ignore[misc]
    form_name = "sign-in"


class SignUpView(LandingPage, SignupView):  # type: ignore[misc]
    form_name = "sign-up"

    def closed(self) -> Any:
        if settings.SWEEPER_SIGN_UP == "sso":
            return redirect(self.passthrough_next_url("/"))
        return super().closed()


class ResetView(LateErrors, PasswordResetView):  # type: ignore[misc]
    pass


def needs_mail(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """On a site that sends no mail, a page says whom to ask in place of the view's."""

    @login_not_required
    def guarded(request: HttpRequest) -> HttpResponse:
        if settings.SWEEPER_CAN_MAIL:
            return view(request)
        return render(request, "accounts/no_mail.html")

    return guarded


sign_in = login_not_required(SignInView.as_view())
sign_up = login_not_required(SignUpView.as_view())
set_password = login_required(confirmation.in_place_of_password(password_set))
reset_password = needs_mail(ResetView.as_view())
reset_link_sent = needs_mail(PasswordResetDoneView.as_view())
confirmation_sent = needs_mail(EmailVerificationSentView.as_view())


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def name_check(request: HttpRequest) -> HttpResponse:
    """A form with a join code asks by POST, which keeps the code out of logs."""
    if not get_adapter().is_open_for_signup(request):
        raise PermissionDenied
    context = {}
    if typed := (request.POST or request.GET).get("username", "").strip():
        try:
            name = NameField().clean(typed)
            if _may_learn_names(request):
                if awaiting_confirmation(name):
                    raise ValidationError(AWAITS_CONFIRMATION)
                names.refuse_reserved(name)
                # It answers without limit, so it must not tell which pupils there are.
                context["name"] = free_name(name, audience.seen_by(None))
        except ValidationError as error:
            context["problem"] = error.messages[0]
    return render(request, "accounts/name_check.html", context)


def _may_learn_names(request: HttpRequest) -> bool:
    if not (settings.SWEEPER_MEMBERS_ONLY and settings.SWEEPER_SIGN_UP == "code"):
        return True
    # The answer shows whether the code is right, so wrong ones are limited.
    code, network = request.POST.get("join_code"), limits.network(request)
    if not (code and limits.WRONG_JOIN_CODES.has_room(network)):
        return False
    if not (is_right := is_join_code(code)):
        limits.WRONG_JOIN_CODES.spend(network)
    return is_right


@require_safe
@login_required
@never_cache
def account(request: Request) -> HttpResponse:
    player, provider = cast(Player, request.user), links.provider_name()
    context = {
        "guest": guests.in_browser(request),
        "provider": provider,
        "is_linked": provider and links.of(player).exists(),
        "has_two_step": authenticators.is_on(player),
    }
    return render(request, "accounts/account.html", context)
