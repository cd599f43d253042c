import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import pasted, time_zones
from leaderboard.groups import limits

# Zero-width spaces, and what would turn the text after a name around. Emoji keep their joiners.
_UNSEEN = re.compile("[\0\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


class TextField(forms.CharField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser would cut what is pasted short and say nothing.
        return {"dir": "auto"}


class NameField(TextField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Name of the group"),
            max_length=limits.LONGEST_NAME,
            widget=forms.TextInput({"id": "group-name", "autocomplete": "off"}),
            error_messages={"required": _("Give the group a name.")},
        )

    def to_python(self, value: Any) -> str:
        name = " ".join(_UNSEEN.sub("", value or "").split())
        return name if pasted.visible(name) else ""


class NoticeField(TextField):
    def to_python(self, value: Any) -> str:
        return "\n".join((value or "").replace("\0", "").strip().splitlines())


class NewGroupForm(forms.Form):
    name = NameField()
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-own-zone": True}))

    def clean_time_zone(self) -> str:
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones.names() else "UTC"


class NameForm(forms.Form):
    name = NameField()


class TimeZoneForm(forms.Form):
    time_zone = time_zones.TimeZoneField(help_text=_("The league’s weeks follow it."))


class NoticeForm(forms.Form):
    notice = NoticeField(
        label=_("Notice"),
        required=False,
        max_length=limits.LONGEST_NOTICE,
        help_text=_("It is pinned to the top of the group’s page. Empty it to take it down."),
        widget=forms.Textarea({"rows": 3}),
    )
