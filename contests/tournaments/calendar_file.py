"""A tournament as an event that a calendar imports."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

from icalendar import Calendar, Event

from contests import limits
from contests.tournaments.models import Tournament

# How far ahead the file spells out its time zone's changes. Calendars know the zone by its name.
_ZONE_KNOWN_FOR = timedelta(days=5 * 366)


def as_ics(tournament: Tournament, address: str, now: datetime) -> bytes:
    """A series is one event that repeats, so importing it from a later week replaces it."""
    round_time = limits.RACE_TIME[tournament.level] + limits.BREAK
    event, calendar, host = Event(), Calendar(), urlsplit(address).hostname
    event.add("summary", tournament.title)
    event.add("description", address)
    event.add("url", address)
    event.add("dtstamp", now)
    event.add("duration", tournament.round_count * round_time)
    if (series := tournament.series) and tournament.repeats and not tournament.ended_at:
        event.add("uid", f"series-{series.pk}-{series.first_day}@{host}")
        event.add("dtstart", series.start_in(tournament.week))
        event.add("rrule", {"freq": "weekly"})
    else:
        event.add("uid", f"tournament-{tournament.code}@{host}")
        event.add("dtstart", tournament.starts_at)
        event.add("status", "CANCELLED" if tournament.called_off else "CONFIRMED")
    calendar.add("prodid", "-//Sweeper//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    day = tournament.starts_at.date()
    calendar.add_missing_timezones(day - timedelta(days=2), day + _ZONE_KNOWN_FOR)
    content: bytes = calendar.to_ical()
    return content
