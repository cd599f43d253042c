"""What has happened lately, in the active language.

Results are read from the feed, so nothing goes out that is not on a public page, and a game does
no work for a webhook.
"""

from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import uuid4

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import site_name
from contests.tournaments.models import Tournament
from games.render.times import seconds
from leaderboard.feed import highlights, winners
from leaderboard.feed.models import Feat
from leaderboard.moderation.queue import Queue
from sweeper_site.community.webhooks.models import Topic
from sweeper_site.dates import calendar


class Event(NamedTuple):
    type: str
    # Sets it apart from others of its type.
    subject: str
    at: datetime
    text: str
    path: str
    data: dict[str, Any]

    @property
    def key(self) -> str:
        return f"{self.type} {self.subject}"


def since(start: datetime, now: datetime, topics: Iterable[str]) -> list[Event]:
    """Oldest first."""
    found = (event for topic in topics for event in _SOURCES[topic](start, now))
    return sorted((event for event in found if event.at >= start), key=attrgetter("at"))


def test(now: datetime) -> Event:
    text = _("This is a test from %(site)s.") % {"site": site_name.get()}
    return Event("webhook.test", str(uuid4()), now, text, "/", {})


def _records(start: datetime, now: datetime) -> Iterator[Event]:
    text = _("New record: %(name)s has cleared %(board)s in %(time)s s.")
    for line in highlights.since(start, now):
        if line.kind == Feat.RECORD:
            yield _win("record.set", line.public_id, text, line)


def _daily_winners(start: datetime, now: datetime) -> Iterator[Event]:
    text = _("%(name)s has won the daily board in %(time)s s.")
    for line in highlights.since(start, now):
        if line.kind == Feat.DAILY:
            yield _win("daily.won", line.contest, text, line, day=line.contest)


def _win(kind: str, subject: str, text: str, line: highlights.Line, **more: str) -> Event:
    text %= {"name": line.name, "board": line.board, "time": seconds(line.time_ms)}
    data = {
        "player": line.name,
        "level": line.level,
        "mode": line.mode,
        "time_ms": line.time_ms,
        "game": line.public_id,
    }
    path = reverse("replays:replay", args=[line.public_id])
    return Event(kind, subject, line.at, text, path, data | more)


def _tournaments(start: datetime, now: datetime) -> Iterator[Event]:
    for coming in Tournament.objects.seen_by(None).coming().filter(created_at__gte=start):
        text = _("The tournament “%(title)s” starts on %(start)s.")
        text %= {"title": coming.title, "start": calendar(coming.starts_at.astimezone(UTC), "full")}
        data: dict[str, Any] = {"title": coming.title, "starts_at": coming.starts_at}
        path = coming.get_absolute_url()
        yield Event("tournament.announced", path, coming.created_at, text, path, data)
    for path, lines in groupby(winners.latest(), attrgetter("address")):
        first, *others = lines
        names = [line.name for line in (first, *others)]
        text = _("First place in the tournament “%(title)s”: %(names)s.")
        text %= {"title": first.title, "names": ", ".join(names)}
        data = {"title": first.title, "players": names, "points": first.points}
        yield Event("tournament.won", path, first.at, text, path, data)


def _cases(start: datetime, now: datetime) -> Iterator[Event]:
    """One for each minute in which any came. It says nothing of them: one may be a pupil's."""
    scores = Queue().scores().filter(waits_since__gte=start).annotate(at=F("waits_since"))  # type: ignore[misc]
    names = Queue().name_reports().filter(created_at__gte=start)
    times = [*scores.values_list("at", flat=True), *names.values_list("created_at", flat=True)]
    text, path = _("A new case waits for the moderators."), reverse("moderation:queue")
    for minute, at in {f"{at:%Y-%m-%dT%H:%M}": at for at in sorted(times)}.items():
        yield Event("case.opened", minute, at, text, path, {})


_SOURCES: dict[str, Callable[[datetime, datetime], Iterator[Event]]] = {
    Topic.RECORD: _records,
    Topic.DAILY: _daily_winners,
    Topic.TOURNAMENT: _tournaments,
    Topic.CASE: _cases,
}
