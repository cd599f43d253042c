from datetime import UTC, datetime, timedelta
from typing import Any, cast
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import pasted
from accounts.time_zones import TimeZoneField
from contests import limits
from contests.tournaments.announcing import Plan
from games.models import LevelName
from leaderboard.groups.models import Group


class TournamentForm(forms.Form):
    title = forms.CharField(
        label=_("Name"),
        max_length=limits.LONGEST_TITLE,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )
    # A group's code, or nothing for everyone.
    audience = forms.ChoiceField(label=_("Who may join"), required=False)
    day = forms.DateField(label=_("Date"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(label=_("Starts at"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = TimeZoneField()
    level = forms.ChoiceField(
        label=_("Level"), choices=[(name, LevelName(name).label) for name in limits.RACE_TIME]
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=limits.MOST_ROUNDS, initial=limits.USUAL_ROUNDS
    )
    weekly = forms.BooleanField(label=_("Every week"), required=False)

    def __init__(self, audiences: list[Group | None], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._groups = {group.code if group else "": group for group in audiences}
        audience = cast(forms.ChoiceField, self.fields["audience"])
        audience.choices = [
            (code, group.name if group else _("Everyone")) for code, group in self._groups.items()
        ]
        audience.required = "" not in self._groups
        soon = (timezone.now() + timedelta(minutes=90)).replace(minute=0)
        self.initial.update(day=soon.date(), time=soon.time())
        self.fields["time_zone"].widget.attrs["data-own-zone"] = not self.is_bound

    def clean_title(self) -> str:
        title = " ".join(pasted.unwrapped(self.cleaned_data["title"]).split())
        if not title:
            raise forms.ValidationError(self.fields["title"].error_messages["required"])
        return title

    def clean(self) -> None:
        if {"day", "time", "time_zone"} <= self.cleaned_data.keys() and (why := self._bad_start()):
            self.add_error(None, why)

    def plan(self) -> Plan:
        given = self.cleaned_data
        return Plan(
            given["title"],
            self._start(),
            given["level"],
            given["rounds"],
            given["weekly"],
            self._groups[given["audience"]],
        )

    def _start(self) -> datetime:
        given = self.cleaned_data
        return datetime.combine(given["day"], given["time"], ZoneInfo(given["time_zone"]))

    def _bad_start(self) -> str:
        start, now = self._start(), timezone.now()
        if start <= now:
            return str(_("That time has passed. Check the date and the time zone."))
        if start > now + timedelta(days=limits.MOST_DAYS_AHEAD):
            text = _("A tournament can be announced at most %(days)d days ahead.")
            return text % {"days": limits.MOST_DAYS_AHEAD}
        first, second = (start.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
        if first > second:
            return str(_("The clocks go forward that day, and skip this time. Pick another."))
        if first < second:
            return str(_("The clocks go back that day, so this time comes twice. Pick another."))
        return ""
