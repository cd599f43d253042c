import unicodedata
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import BaseSignupForm, LoginForm, ResetPasswordForm, SignupForm
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts import names, pasted
from accounts.models import EMAIL_TAKEN, Player, Status, stored_address

AWAITS_CONFIRMATION = _(
    "That name is taken, and waits for its address to be confirmed. If it is yours, give the same"
    " password as before."
)
# Phones would capitalise and "correct" a name or a code.
_VERBATIM = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class NameField(forms.CharField):
    """A well-formed name. No `maxlength`, which would cut a pasted name without a word."""

    default_validators = [names.check_username]

    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "username", **_VERBATIM})
        super().__init__(**{"label": _("Username"), "widget": widget, **options})

    def to_python(self, value: Any) -> str | None:
        return super().to_python(names.tidy(value or ""))


class AddressInput(forms.EmailInput):
    """Drops what was pasted unseen, before the field can call the address invalid for it."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return pasted.visible(data.get(name, ""))


def free_name(typed: str, *among: Q) -> str:
    """The name as it would be stored. Raises ValidationError if it is malformed or taken."""
    name: str = NameField().clean(typed)
    Player(username=name).check_name_is_free(*among)
    return name


def well_formed_address(typed: str) -> str:
    """The address as it would be stored. Form fields allow longer ones than the column holds."""
    email: str = Player._meta.get_field("email").clean(stored_address(typed), None)
    return email


def free_address(typed: str) -> str:
    email = well_formed_address(typed)
    if Player.objects.filter(email=email).exists():
        raise ValidationError(EMAIL_TAKEN)
    return email


def set_address(player: Player, email: str, *, verified: bool) -> None:
    """Raises IntegrityError if another account has the address."""
    with transaction.atomic():
        player.email = email
        player.save(update_fields=["email"])
        # allauth would still accept the old address for signing in and for resets.
        EmailAddress.objects.filter(user=player).exclude(email=player.email).delete()
        EmailAddress.objects.update_or_create(
            user=player, email=player.email, defaults={"primary": True, "verified": verified}
        )


def _plain(code: str) -> str:
    code = unicodedata.normalize("NFKC", pasted.visible(pasted.unwrapped(code)))
    return "".join(code.split()).casefold()


def is_join_code(typed: str) -> bool:
    return constant_time_compare(_plain(typed), _plain(settings.SWEEPER_JOIN_CODE))


def awaiting_confirmation(name: str) -> Player | None:
    """The player of that name, if they have never got in because their address is unconfirmed."""
    if settings.ACCOUNT_EMAIL_VERIFICATION != "mandatory":
        return None
    new = Player.objects.filter(last_login=None, status=Status.MEMBER, is_staff=False)
    return new.filter(username__iexact=name, emailaddress__verified=False).first()


class SignInForm(LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"auto_id": "sign-in-%s", **kwargs})
        self.fields["login"].label = _("Username or email")
        self.fields["login"].widget.attrs.update(_VERBATIM, autocomplete="username")

    def clean_login(self) -> str:
        login = pasted.visible(super().clean_login())
        if "@" in login:
            return stored_address(login)
        # allauth wants the stored spelling, give or take its case.
        named = Player.objects.filter(username__iexact=login)
        return named.values_list("username", flat=True).first() or login


class ResetForm(ResetPasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].widget = AddressInput(self.fields["email"].widget.attrs)


class NewAccountRules(BaseSignupForm):  # type: ignore[misc]
    """For allauth's sign-up forms, with a password or through the provider."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"auto_id": "sign-up-%s", **kwargs})
        self.fields["username"] = NameField(help_text=_("Shown on the leaderboard."))
        self.fields["email"].widget = AddressInput(self.fields["email"].widget.attrs)
        self.fields["email"].help_text = _("For resetting your password. Never shown to players.")
        if settings.SWEEPER_SIGN_UP == "code":
            self.fields["join_code"] = forms.CharField(
                label=_("Join code"),
                help_text=_("Ask whoever runs this site."),
                widget=forms.TextInput({"autocomplete": "off", **_VERBATIM}),
            )
            self.order_fields(["join_code"])

    def clean_join_code(self) -> None:
        if not is_join_code(self.cleaned_data["join_code"]):
            raise ValidationError(_("That is not the join code."))

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # Without the code, nobody learns who has an account.
        return name if self.has_error("join_code") else self.claim(name)

    def claim(self, name: str) -> str:
        names.refuse_reserved(name)
        return free_name(name)

    def validate_unique_email(self, value: str) -> str:
        if self.has_error("join_code"):
            return value
        return super().validate_unique_email(value)  # type: ignore[no-any-return]


class SignUpForm(NewAccountRules, SignupForm):  # type: ignore[misc]
    # Whoever mistyped their address signs up again with the same name and password.
    returning: Player | None = None

    def claim(self, name: str) -> str:
        if not (player := awaiting_confirmation(name)):
            return super().claim(name)
        if not get_adapter().reauthenticate(player, self["password1"].data or ""):
            raise ValidationError(AWAITS_CONFIRMATION)
        self.returning = player
        return name

    def validate_unique_email(self, value: str) -> str:
        if self.returning and self.returning.email == value:
            return value
        return super().validate_unique_email(value)

    def save(self, request: HttpRequest) -> Player:
        if self.returning is None:
            return super().save(request)  # type: ignore[no-any-return]
        # This also ends the link that went to the earlier address.
        set_address(self.returning, self.cleaned_data["email"], verified=False)
        return self.returning

    def try_save(self, request: HttpRequest) -> tuple[Player | None, HttpResponse | None]:
        """Raises ValidationError if someone took the name or the address since it was checked."""
        try:
            return super().try_save(request)  # type: ignore[no-any-return]
        except IntegrityError as error:
            if self.returning is None:
                Player(username=self.cleaned_data["username"]).clean()
            raise ValidationError({"email": EMAIL_TAKEN}) from error
