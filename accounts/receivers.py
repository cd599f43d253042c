from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver

from accounts import guest_question, languages, preferences
from accounts.models import Player
from accounts.requests import Request


@receiver(user_signed_up)
def follow_sign_up(request: Request, user: Player, **_: Any) -> None:
    languages.give_to_new_account(request, user)
    preferences.give_to_new_account(request, user)
    guest_question.follow_sign_up(request, user)


@receiver(user_logged_in)
def follow_sign_in(request: Request, user: Player, **_: Any) -> None:
    languages.note(user)
    guest_question.follow_sign_in(request, user)
