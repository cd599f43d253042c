from typing import Any

from allauth.account.signals import password_reset, user_signed_up
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts import guest_question, languages, preferences
from accounts.models import Player
from accounts.requests import Request
from accounts.sso import links


@receiver(user_signed_up)
def follow_sign_up(request: Request, user: Player, **_: Any) -> None:
    languages.give_to_new_account(request, user)
    preferences.give_to_new_account(request, user)
    guest_question.follow_sign_up(request, user)


@receiver(user_logged_in)
def follow_sign_in(request: Request, user: Player, **_: Any) -> None:
    languages.note(user)
    guest_question.follow_sign_in(request, user)


@receiver(password_reset)
def follow_reset(request: Request, user: Player, **_: Any) -> None:
    """Whoever had the account before the owner of its address must not keep a way in."""
    if not links.of(user).exists():
        return
    links.remove(user)
    if provider := links.provider_name():
        text = gettext(
            "For safety, the link to %(provider)s is removed. You can link it again on your"
            " account page."
        )
        messages.info(request, text % {"provider": provider})
