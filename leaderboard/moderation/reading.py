"""Notices and bans, in their reader's words."""

from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from leaderboard.moderation.models import News, Notice
from leaderboard.moderation.options import OPTIONS, some


class Line(NamedTuple):
    text: str
    reason: str


class Unread(NamedTuple):
    lines: list[Line]
    last_id: int


def unread(player_id: int) -> Unread | None:
    """Oldest first. Like notices that follow each other share a line, as a bulk decision's do."""
    notices = list(Notice.objects.filter(player=player_id).order_by("pk"))
    lines = [
        Line(News(news).label % {"about": some([each.about for each in alike])}, translated(reason))
        for (news, reason), alike in groupby(notices, attrgetter("news", "reason"))
    ]
    return Unread(lines, notices[-1].pk) if notices else None


def translated(reason: str) -> str:
    """A usual reason is stored in the moderator's language. What they typed stays as it is."""
    for language, _name in settings.LANGUAGES:
        for usual in (each for option in OPTIONS.values() for each in option.usual_reasons):
            with translation.override(language):
                pressed = str(usual)
            if reason.startswith(pressed):
                return f"{usual}{reason.removeprefix(pressed)}"
    return reason
