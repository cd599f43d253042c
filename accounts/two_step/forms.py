import unicodedata
from typing import Any

from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts import limits, pasted

# In the session, until the app's first code is accepted.
OFFERED_SECRET = "two_step_secret"


class CodeField(forms.CharField):
    """allauth drops spaces and dashes. A Chinese keyboard also types full-width digits."""

    def __init__(self) -> None:
        hints = {"autocomplete": "one-time-code", "inputmode": "numeric"}
        super().__init__(label=_("Code"), widget=forms.TextInput(hints))

    def to_python(self, value: Any) -> str:
        return unicodedata.normalize("NFKC", pasted.visible(value or ""))


class CodeForm(AuthenticateForm):  # type: ignore[misc]
    code = CodeField()

    def clean_code(self) -> str:
        """allauth would count wrong codes with its limit on passwords, which is switched off."""
        # Beforehand, so that guesses which arrive together are all counted.
        if not limits.WRONG_CODES.spend(self.user.pk):
            raise ValidationError(_("Too many wrong codes for this account. Wait ten minutes."))
        code: str = super().clean_code()
        limits.WRONG_CODES.give_back(self.user.pk)
        return code


class TurnOnForm(ActivateTOTPForm):  # type: ignore[misc]
    code = CodeField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # allauth makes a new one for each page, and a phone may reload it behind the app.
        self.secret: str = context.request.session.setdefault(OFFERED_SECRET, self.secret)
