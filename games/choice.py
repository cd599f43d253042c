"""The level picker: which board a player wants next."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games import engine
from games.models import LevelName, Mode
from games.refusals import Refusal

DEFAULTS = {"level": "easy", "mode": "classic", "width": "24", "height": "16", "mines": "70"}
_CUSTOM_FIELDS = ("width", "height", "mines")


@dataclass(frozen=True)
class Choice:
    level: engine.Level
    mode: str

    def as_fields(self) -> dict[str, str]:
        fields = {"level": self.level.slug, "mode": self.mode}
        if self.level.slug == engine.CUSTOM:
            sizes = (*self.level.grid, self.level.mines)
            fields |= dict(zip(_CUSTOM_FIELDS, map(str, sizes), strict=True))
        return fields


class _SlugField(forms.ChoiceField):
    def to_python(self, value: Any) -> str:
        return re.sub(r"[\s_]+", "-", str(value or "").strip().lower())


class _CountField(forms.IntegerField):
    def to_python(self, value: Any) -> int | None:
        # "1,000" and "1 000". A count has no fraction, so "1.000" is a thousand too.
        return super().to_python(re.sub(r"(?<=\d)[,.\s](?=\d{3}\s*$)", "", str(value or "")))


def _side_field(message: Any) -> forms.IntegerField:
    text = message % {"least": engine.MIN_SIDE, "most": engine.MAX_SIDE}
    return _CountField(
        min_value=engine.MIN_SIDE,
        max_value=engine.MAX_SIDE,
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), text),
    )


class ChoiceForm(forms.Form):
    level = _SlugField(
        choices=LevelName,
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("There is no such level.")),
    )
    mode = _SlugField(
        choices=Mode, required=False, error_messages={"invalid_choice": _("There is no such mode.")}
    )
    width = _side_field(_("The width must be a whole number from %(least)d to %(most)d."))
    height = _side_field(_("The height must be a whole number from %(least)d to %(most)d."))
    mines = _CountField(
        error_messages=dict.fromkeys(
            ("required", "invalid"), _("The mines must be a whole number.")
        )
    )

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("level") != engine.CUSTOM:
            for name in _CUSTOM_FIELDS:
                self.errors.pop(name, None)
            data["rules"] = engine.LEVELS.get(data.get("level", ""))
        elif not self.errors:
            try:
                data["rules"] = engine.custom_level(data["width"], data["height"], data["mines"])
            except ValueError:
                text = _("A board of %(width)d × %(height)d holds from 1 to %(most)d mines.")
                most = engine.most_mines(data["width"], data["height"])
                self.add_error("mines", text % {**data, "most": most})


def read_choice(fields: Mapping[str, Any]) -> Choice:
    level, mode = fields.get("level", ""), fields.get("mode", "")
    # Speed players restart all the time, and the form costs more than a move.
    if level in engine.LEVELS and mode in Mode.values:
        return Choice(engine.LEVELS[level], mode)
    form = ChoiceForm(fields)
    if not form.is_valid():
        problems = (str(problem) for problems in form.errors.values() for problem in problems)
        raise Refusal("bad-board", " ".join(problems))
    return Choice(form.cleaned_data["rules"], form.cleaned_data["mode"] or Mode.CLASSIC)


def remembered_fields(player: Player) -> dict[str, str]:
    return {**DEFAULTS, **player.last_choice}


def remember(player_id: int, last_choice: dict[str, str], choice: Choice) -> None:
    if (fields := last_choice | choice.as_fields()) != last_choice:
        Player.everyone.filter(pk=player_id).update(last_choice=fields)
