"""Changing one's email address.

An account has one address. A new one that awaits its confirmation exists only in the signed link,
so asking for an address neither reserves it nor lets it sign in. allauth's own flow stores it at
once, so that the owner of a mistyped address could reset the account's password.
"""

from datetime import timedelta
from typing import Any, cast

from allauth.account.adapter import get_adapter
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import changes, limits
from accounts.forms import AddressInput, free_address, set_address
from accounts.models import EMAIL_TAKEN, Player, stored_address
from accounts.sso import confirmation

LINK_LASTS = timedelta(days=3)


class EmailChangeForm(forms.Form):
    email = forms.EmailField(
        label=_("New email address"),
        widget=AddressInput({"autocomplete": "email"}),
    )
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_email(self) -> str:
        if stored_address(self.cleaned_data["email"]) == self.user.email:
            raise ValidationError(_("That is your address already."))
        return free_address(self.cleaned_data["email"])

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self.user, self.cleaned_data["password"]):
            raise get_adapter().validation_error("enter_current_password")


class PupilAddressForm(EmailChangeForm):
    """The teacher has seen the password on the slip, and must not keep a way in."""

    password1 = forms.CharField(
        label=_("New password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        if password == self["password"].data:
            raise ValidationError(_("Choose a password that your teacher does not know."))
        validate_password(password, self.user)
        return password


def _keep_new_password(request: HttpRequest, form: EmailChangeForm) -> None:
    """It ends every other session of a pupil."""
    if isinstance(form, PupilAddressForm):
        form.user.save(update_fields=["password"])
        update_session_auth_hash(request, form.user)


def _salt(player: Player) -> str:
    # A link dies with the address or the password that asked for it.
    return f"accounts.addresses:{player.pk}:{player.email}:{player.password}"


def _change(request: HttpRequest, email: str, *, verified: bool) -> HttpResponse:
    player = cast(Player, request.user)
    try:
        with transaction.atomic():
            if player.is_pupil and not changes.make_member(player):
                return redirect("account")
            set_address(player, email, verified=verified)
    except IntegrityError:
        messages.error(request, EMAIL_TAKEN)
        return redirect("account_email")
    messages.success(request, _("Your email address is now %(email)s.") % {"email": email})
    return redirect("account")


@sensitive_post_parameters("password", "password1")
@login_required
@confirmation.in_place_of_password
@limits.for_each_account(limits.ADDRESS_CHANGES)
def change_email(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    if player.is_pupil and not player.is_released:
        return render(request, "accounts/ask_teacher.html", status=403)
    kind = PupilAddressForm if player.is_pupil else EmailChangeForm
    form = kind(player, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "accounts/email_change.html", {"form": form})
    email = form.cleaned_data["email"]
    if player.is_pupil:
        # The link is signed with it. It is stored only once the link has been sent.
        player.set_password(form.cleaned_data["password1"])
    if settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory":
        _keep_new_password(request, form)
        return _change(request, email, verified=False)
    path = reverse("confirm_new_email", args=[signing.dumps(email, salt=_salt(player))])
    context = {"user": player, "link": request.build_absolute_uri(path)}
    try:
        get_adapter().send_mail("accounts/email/new_address", email, context)
    except ValidationError as not_sent:
        form.add_error(None, not_sent)
        return render(request, "accounts/email_change.html", {"form": form})
    _keep_new_password(request, form)
    messages.info(request, _("To finish, open the link sent to %(email)s.") % {"email": email})
    return redirect("account")


@login_required
def confirm_new_email(request: HttpRequest, key: str) -> HttpResponse:
    try:
        email = signing.loads(key, salt=_salt(cast(Player, request.user)), max_age=LINK_LASTS)
    except signing.BadSignature:
        messages.error(request, _("That link is used, too old, or for another account."))
        return redirect("account_email")
    if request.method == "POST":
        return _change(request, email, verified=True)
    return render(request, "accounts/email_confirm.html", {"email": email})
