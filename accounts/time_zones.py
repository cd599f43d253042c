"""Choosing a time zone. With `data-own-zone`, site/time-zone.js starts a field at the browser's."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy as _


@cache
def names() -> list[str]:
    """Without the system's own aliases, which another machine may lack."""
    places = {zone for zone in available_timezones() if "/" in zone}
    return ["UTC", *sorted(zone for zone in places if not zone.startswith(("Etc/", "SystemV/")))]


class TimeZoneField(forms.ChoiceField):
    widget = forms.Select({"translate": "no"})

    def __init__(self, **options: Any) -> None:
        super().__init__(
            label=_("Time zone"),
            choices=lambda: [(zone, zone.replace("_", " ")) for zone in names()],
            **options,
        )
