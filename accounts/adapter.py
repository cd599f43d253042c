"""Where Sweeper departs from allauth's defaults."""

import logging
from email.utils import formataddr, parseaddr
from smtplib import SMTPRecipientsRefused
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.stages import EmailVerificationStage, LoginStage
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import banned, guest_question, guests, languages, limits, names, site_name, visitors
from accounts.forms import well_formed_address
from accounts.models import EMAIL_TAKEN, Player, Status, stored_address
from accounts.requests import Request
from accounts.sso import confirmation
from accounts.two_step import authenticators

logger = logging.getLogger(__name__)

_CONFIRMATION_MAILS = {
    "account/email/email_confirmation",
    "account/email/email_confirmation_signup",
    "account/email/account_already_exists",
}
_NOT_SENT = _(
    "The email could not be sent: the mail server did not take it. Try again, and if it still"
    " fails, tell whoever runs this site."
)
_ADDRESS_REFUSED = _(
    "The email could not be sent: the mail server refused the address. Check it and try again."
)
_NETWORK_LIMIT = _(
    "Too many wrong passwords from your network: the limit is %(most)d a minute. Wait a minute."
)


class AddressStage(EmailVerificationStage):  # type: ignore[misc]
    def handle(self) -> Any:
        # A sign-up with a taken address comes here without a user.
        player = self.login.user
        return (None, True) if player and _needs_no_address(player) else super().handle()


def _needs_no_address(player: Player) -> bool:
    """A pupil has none, and a banned player is turned away in this same request.

    Not so with two-step sign-in, where the ban could be lifted before the code is given.
    """
    return player.is_pupil or not (player.is_active or authenticators.is_on(player))


class BanStage(LoginStage):  # type: ignore[misc]
    """The last, so that a password without its two-step code does not show a ban's reason."""

    key = "ban"

    def handle(self) -> tuple[HttpResponse | None, bool]:
        if self.login.user.is_active:
            return None, True
        banned.remember(self.request, self.login.user)
        return redirect("account_inactive"), False


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": names.TAKEN,
        "email_taken": EMAIL_TAKEN,
        "username_password_mismatch": _("That name and password do not match."),
        "email_password_mismatch": _("That email address and password do not match."),
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your current password."),
        "too_many_login_attempts": _(
            "Too many wrong passwords for this account. Wait up to ten minutes, or reset your"
            " password."
        ),
    }

    def is_open_for_signup(self, request: Request) -> bool:
        return settings.SWEEPER_SIGN_UP in {"open", "code"}

    def is_safe_url(self, url: str) -> bool:
        # allauth's own check raises on a malformed address, and trusts every allowed host.
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def get_login_stages(self) -> list[str]:
        ours = {"allauth.account.stages.EmailVerificationStage": "accounts.adapter.AddressStage"}
        stages = [ours.get(stage, stage) for stage in super().get_login_stages()]
        return [*stages, "accounts.adapter.BanStage"]

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, str]]:
        by_password: list[dict[str, str]] = super().get_reauthentication_methods(user)
        return by_password or [{"id": "sso", "description": "", "url": reverse("sso_confirm")}]

    def is_reauthentication_required(self, **options: Any) -> bool:
        is_required: bool = super().is_reauthentication_required(**options)
        return is_required and not confirmation.is_fresh(self.request)

    def pre_login(self, request: Request, user: Player, **options: Any) -> None:
        """allauth turns a banned player away here. BanStage does it later."""

    def post_login(self, request: Request, user: Player, **options: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **options)
        response["Location"] = guest_question.before(request, response["Location"])
        guests.set_aside(request, response)
        visitors.forget(request, response)
        return response

    def clean_email(self, email: str) -> str:
        return well_formed_address(email)

    def get_password_change_redirect_url(self, request: Request) -> str:
        return reverse("account")

    def format_email_subject(self, subject: str) -> str:
        return f"[{site_name.get()}] {subject}"

    def get_from_email(self) -> str:
        """A sender that the host has named otherwise keeps that name."""
        name, address = parseaddr(sender := str(super().get_from_email()))
        return formataddr((site_name.get(), address)) if name == site_name.USUAL else sender

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Raises ValidationError, for the form to show, if the mail server does not take it."""
        # A pupil has no address.
        if not email:
            return
        is_confirmation = template_prefix in _CONFIRMATION_MAILS
        # The link in the last one still works.
        if is_confirmation and not limits.CONFIRMATION_MAILS.spend(email.lower()):
            return
        if template_prefix == "account/email/unknown_account":
            # allauth takes a banned account for none.
            if Player.objects.filter(email=stored_address(email), status=Status.BANNED).exists():
                template_prefix = "accounts/email/banned"
            context = context | {"sign_up": settings.SWEEPER_SIGN_UP}
        reader = context.get("user") or Player.objects.filter(email=stored_address(email)).first()
        try:
            with translation.override(languages.for_mail(reader, languages.active())):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("The mail server did not take a message: %r", error)
            if is_confirmation:
                limits.CONFIRMATION_MAILS.give_back(email.lower())
            is_address = isinstance(error, SMTPRecipientsRefused)
            raise ValidationError(_ADDRESS_REFUSED if is_address else _NOT_SENT) from error

    def authenticate(self, request: Request, **credentials: Any) -> Player | None:
        """allauth counts wrong passwords by typed login and host name. This counts by account."""
        network, account = limits.network(request), _counted_as(credentials)
        of_network = limits.WRONG_PASSWORDS_OF_A_NETWORK
        if not of_network.has_room(network):
            raise ValidationError(_NETWORK_LIMIT, params={"most": of_network.most})
        # Beforehand, so that guesses which arrive together are all counted.
        if not limits.WRONG_PASSWORDS.spend(account):
            raise self.validation_error("too_many_login_attempts")
        player: Player | None = super().authenticate(request, **credentials)
        if player:
            limits.WRONG_PASSWORDS.give_back(account)
        else:
            of_network.spend(network)
        return player


def _counted_as(credentials: dict[str, str]) -> object:
    login = credentials.get("email", credentials.get("username", "")).lower()
    players = Player.objects.filter(Q(username__iexact=login) | Q(email=login))
    # Each password has its own salt, so a new one starts a new count, whoever sets it.
    found = players.values_list("pk", "password")[:1]
    return found[0] if found else names.key(login)
