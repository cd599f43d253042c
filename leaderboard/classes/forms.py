from datetime import date, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.lessons.course import LESSONS
from leaderboard.classes import limits, lists


class NamesForm(forms.Form):
    # No `maxlength`, which would cut a pasted list without a word.
    names = forms.CharField(
        # The first cell of a spreadsheet's first row may be empty.
        strip=False,
        error_messages={"required": _("No name was found. Put each pupil on a line of their own.")},
    )

    def clean_names(self) -> list[lists.Name]:
        if len(self.cleaned_data["names"]) > limits.LONGEST_LIST:
            text = _("A list has at most %(most)d characters. Paste only the columns with names.")
            raise ValidationError(text % {"most": limits.LONGEST_LIST})
        return lists.read(self.cleaned_data["names"])


class HomeworkForm(forms.Form):
    lessons = forms.MultipleChoiceField(
        label=_("Lessons"),
        choices=[(slug, lesson.title) for slug, lesson in LESSONS.items()],
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Tick at least one lesson.")},
    )
    due_on = forms.DateField(
        label=_("Due on"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )

    def __init__(self, data: Any, today: date) -> None:
        super().__init__(data, initial={"due_on": today + timedelta(weeks=1)}, label_suffix="")
        self.today = today

    def clean_due_on(self) -> date:
        due_on: date = self.cleaned_data["due_on"]
        if abs(due_on - self.today) > limits.HOMEWORK_WITHIN:
            raise ValidationError(_("Choose a date within a year of today."))
        return due_on
