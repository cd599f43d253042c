"""The superuser's forms. None can ban or rename: those are decisions."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField, free_name
from accounts.models import Player
from accounts.superusers import LAST_SUPERUSER, leaves_no_superuser

# In place of Django's two lists with arrows, which fail accessibility checks.
TICK_BOXES: Any = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}


class ChangesOnlyForm(forms.ModelForm[Any]):
    """A field that was left alone stays as it is stored, so an old page gives back no right."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Data that does not say what its page showed is compared with what is stored.
        if not self.is_bound or any(name.startswith("initial-") for name in self.data):
            for field in self.fields.values():
                field.show_hidden_initial = not field.disabled

    def clean(self) -> dict[str, Any] | None:
        for name in self.fields.keys() - self.changed_data:
            self.cleaned_data[name] = self.initial[name]
        return super().clean()


class PlayerForm(ChangesOnlyForm, auth_forms.UserChangeForm[Player]):
    class Meta:
        labels = {"groups": _("Roles")}
        help_texts = {"groups": _("A player has all the rights of each of their roles.")}

    def clean(self) -> dict[str, Any] | None:
        """The instance is still as stored."""
        cleaned = super().clean()
        if not self.cleaned_data.get("is_superuser") and leaves_no_superuser([self.instance]):
            self.add_error("is_superuser", LAST_SUPERUSER)
        return cleaned


class NewPlayerForm(auth_forms.AdminUserCreationForm):  # type: ignore[type-arg]
    username = NameField()

    def clean_username(self) -> str:
        return free_name(self.cleaned_data["username"])


class PasswordForm(auth_forms.AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        is_off = self.cleaned_data.get("usable_password") == "false"
        if is_off and leaves_no_superuser([self.user]):
            self.add_error("usable_password", LAST_SUPERUSER)
        return super().clean()
