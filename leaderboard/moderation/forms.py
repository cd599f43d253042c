from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from leaderboard.moderation.models import LONGEST_REASON


class ReasonField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"label": _("Reason"), "max_length": LONGEST_REASON, **options})

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character and sends two.
        return " ".join((super().to_python(value) or "").split())


class ReportForm(forms.Form):
    reason = ReasonField(
        label=_("What looks wrong?"),
        help_text=_("Only moderators see your report and your name."),
        widget=forms.Textarea({"rows": 4}),
    )


class DecisionForm(forms.Form):
    reason = ReasonField(
        help_text=_("Goes into the log, with your name."),
        widget=forms.TextInput({"autofocus": True, "list": "usual-reasons", "size": 60}),
    )


class RenameForm(DecisionForm):
    field_order = ["name"]
    name = NameField(
        label=_("New name"), widget=forms.TextInput({"autofocus": True, "autocomplete": "off"})
    )
