"""The landing page, with its two forms, and the account page."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.views import LoginView, SignupView
from django.conf import settings
from django.contrib.auth.decorators import login_not_required, login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.forms import SignInForm, SignUpForm, free_name


class LandingPage:
    """Shows both forms, with the one that the view handles in front."""

    request: Any
    form_name: str

    def get_template_names(self) -> list[str]:
        only_the_form = self.request.htmx and self.request.method == "POST"
        return [f"accounts/landing.html{f'#{self.form_name}' if only_the_form else ''}"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context: dict[str, Any] = super().get_context_data(**kwargs)  # type: ignore[misc]
        signing_up = self.form_name == "sign-up"
        return context | {
            "signing_up": signing_up,
            "sign_in_form": SignInForm() if signing_up else context["form"],
            "sign_up_form": context["form"] if signing_up else SignUpForm(),
            "sign_up_is_open": get_adapter().is_open_for_signup(self.request),
            "members_only": settings.SWEEPER_MEMBERS_ONLY,
        }


class SignInView(LandingPage, LoginView):  # type: ignore[misc]
    form_name = "sign-in"


class SignUpView(LandingPage, SignupView):  # type: ignore[misc]
    form_name = "sign-up"

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as lost_race:
            form.add_error(None, lost_race)
            return self.form_invalid(form)


sign_in = login_not_required(SignInView.as_view())
sign_up = login_not_required(SignUpView.as_view())


@login_not_required
@require_safe
@never_cache
def name_check(request: HttpRequest) -> HttpResponse:
    if not get_adapter().is_open_for_signup(request):
        raise PermissionDenied
    context = {}
    if typed := request.GET.get("username", "").strip():
        try:
            context["name"] = free_name(typed)
        except ValidationError as error:
            context["problem"] = error.messages[0]
    return render(request, "accounts/name_check.html", context)


@require_safe
@login_required
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html")
