from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from leaderboard.moderation.models import LONGEST_REASON

OFFENSIVE_NAMES = _("Keeps choosing offensive names.")
BAN_DAYS = {
    "": _("Until it is lifted"),
    "1": _("A day"),
    "7": _("A week"),
    "30": _("30 days"),
    "365": _("A year"),
}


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


class NameReportForm(ReportForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"].label = _("What is wrong with it?")


class CloseNoticesForm(forms.Form):
    last = forms.IntegerField()


class DecisionForm(forms.Form):
    """The reason is typed, or comes as `preset` from the button that was pressed, or is both."""

    reason = ReasonField(
        help_text=_("Goes into the log, with your name."),
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": _("Give a reason.")},
    )
    # What the page showed: the log's last entry, and how many reports.
    seen = forms.IntegerField(required=False, min_value=0, widget=forms.HiddenInput)
    reports = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        if data and data.get("preset"):
            data = data.copy()
            data["reason"] = f"{data['preset']} {data.get('reason', '')}".strip()
        super().__init__(data, **options)

    def answers(self) -> dict[str, Any]:
        """The arguments for `options.decide`."""
        return {key: value for key, value in self.cleaned_data.items() if key != "reports"}

    def renewed(self, **shown: int) -> Self:
        """With what was typed and its errors, for a page that shows how things stand now."""
        self.data = {key: self.data.get(key) for key in self.fields} | shown
        return self


class ToldForm(DecisionForm):
    """For a decision whose reason the player is told."""

    note = ReasonField(
        label=_("Private note"),
        help_text=_("Only moderators see it, in the log."),
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def __init__(self, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["reason"].help_text = _("The player may read it, without your name.")


class BanForm(ToldForm):
    days = forms.TypedChoiceField(
        label=_("Length"), choices=BAN_DAYS, coerce=int, empty_value=None, required=False
    )
    keeps_ratings = forms.BooleanField(
        label=_("Not for cheating: their rated races still count"), label_suffix="", required=False
    )

    def clean_keeps_ratings(self) -> bool:
        """The usual reason says it already, so that one press decides."""
        reason: str = self.cleaned_data.get("reason", "")
        return self.cleaned_data["keeps_ratings"] or reason.startswith(str(OFFENSIVE_NAMES))


class RenameForm(DecisionForm):
    field_order = ["name"]
    name = NameField(label=_("New name"), widget=forms.TextInput({"autocomplete": "off"}))
