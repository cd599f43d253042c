"""An edit form that saves only what was changed in it, however long it has been open."""

from typing import Any

from django import forms
from django.db import models
from django.http import QueryDict
from django.utils.translation import gettext as _

# In place of Django's two lists with arrows, which fail accessibility checks.
TICK_BOXES: Any = {models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}


class MergingForm(forms.ModelForm[Any]):
    """A field left as it was opened takes what is stored now, so a later ban or rename stays.

    A field that somebody else has changed too is an error, once. The admin must lock the row.
    """

    opened_with = forms.JSONField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        stored = {
            name: field.prepare_value(self.initial[name])
            for name, field in self.fields.items()
            if name in self.initial and not field.disabled
        }
        self.initial["opened_with"] = stored
        self.contested: list[str] = []
        if isinstance(self.data, QueryDict):
            self._merge(self.data.copy(), stored)

    def clean(self) -> dict[str, Any] | None:
        for name in self.contested:
            message = _("Somebody changed this after you opened the form. Save again to overrule.")
            self.add_error(name, message)
        return super().clean()

    def _merge(self, data: QueryDict, stored: dict[str, Any]) -> None:
        stamp = self.fields["opened_with"]
        try:
            opened = stamp.to_python(data.get("opened_with"))
        except forms.ValidationError:
            return
        if not isinstance(opened, dict):
            return
        for name in stored.keys() & opened.keys():
            field, typed, now = self.fields[name], self[name].data, stored[name]
            if not field.has_changed(opened[name], typed):
                data.setlist(name, [str(each) for each in (now if type(now) is list else [now])])
            elif field.has_changed(now, typed) and _differ(now, opened[name]):
                self.contested.append(name)
        data["opened_with"] = stamp.prepare_value(stored)
        self.data = data


def _differ(one: Any, other: Any) -> bool:
    return bool(sorted(one) != sorted(other) if isinstance(one, list) else one != other)
