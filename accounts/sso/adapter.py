"""Where Sweeper departs from allauth's defaults for a provider."""

from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Status
from accounts.sso import confirmation, failures, links

_STALE = _("That sign-in is too old, or was begun in another browser. Try again.")


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultSocialAccountAdapter.error_messages | {
        "email_taken": _(
            "Another account has that email address. If it is yours, sign in with its password, and"
            " link %s on your account page."
        )
    }

    def get_provider(self, request: HttpRequest, provider: str = "", client_id: Any = None) -> Any:
        from accounts.sso.provider import Provider

        return Provider(request)

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """Asked again with the newcomer's form, which may have been open since before a ban."""
        return settings.SWEEPER_SIGN_UP != "closed" and not links.is_banned(sociallogin.account.uid)

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account")

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> Any:
        # Some providers suggest an email address as the name, and a name is public.
        name = "" if "@" in (data.get("username") or "") else data.get("username")
        suggested = {"username": name, "email": data.get("email")}
        return super().populate_user(request, sociallogin, suggested)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        # Nothing needs the tokens again, and a newcomer's would wait in the session.
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        process = sociallogin.state["process"]
        if process == AuthProcess.CONNECT:
            _check_may_link(request)
        elif process == AuthProcess.REDIRECT:
            if not sociallogin.is_existing or sociallogin.user != request.user:
                _refuse(request, _("That is not the %(provider)s account that is linked here."))
            confirmation.note(request)
        elif not sociallogin.is_existing and links.is_banned(sociallogin.account.uid):
            # Without the ban's reason: the player may have linked somebody else by mistake.
            raise ImmediateHttpResponse(redirect("account_inactive"))
        elif not (sociallogin.is_existing or self.is_open_for_signup(request, sociallogin)):
            text = _(
                "No account is linked to that %(provider)s account, and sign-up is closed. If you"
                " have one, sign in with its password, and link it on your account page."
            )
            _refuse(request, text, sociallogin.get_redirect_url(request))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> NoReturn:
        state = extra_context.get("state", {})
        # Not every provider repeats the state with a refusal.
        if error == AuthError.CANCELLED or request.GET.get("error") == "access_denied":
            text = _("The sign-in at %(provider)s was cancelled or not allowed. Nothing changed.")
            _refuse(request, text, state.get("next"))
        if not state:
            _refuse(request, _STALE)
        cause = exception or {"error": request.GET.get("error")}
        raise ImmediateHttpResponse(failures.report(request, cause, state.get("next")))


def _check_may_link(request: HttpRequest) -> None:
    player = request.user
    if isinstance(player, Player):
        # allauth saves every field, which would undo a ban that came while the provider answered.
        player.refresh_from_db()
    if not isinstance(player, Player) or player.status != Status.MEMBER:
        _refuse(request, _STALE)


def _refuse(request: HttpRequest, text: Any, next_url: str | None = None) -> NoReturn:
    raise ImmediateHttpResponse(failures.turn_back(request, text, next_url))
