from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from contests.tests.playing import names_in
from contests.tournaments import joining, seasons
from contests.tournaments.models import CalledOff, Tournament
from contests.tournaments.tests.holding import announce, fresh, next_round, play_round

BERLIN = ZoneInfo("Europe/Berlin")


def coming():
    return Tournament.objects.coming().get(rounds=None)


@pytest.mark.parametrize(
    ("first", "in_utc"),
    [
        ("2041-03-24 19:00", ["03-24 18:00", "03-31 17:00", "04-07 17:00"]),
        ("2041-10-20 19:00", ["10-20 17:00", "10-27 18:00", "11-03 18:00"]),
        # The clocks skip 2:30 in the second week, or show it twice.
        ("2041-03-24 02:30", ["03-24 01:30", "03-31 01:30", "04-07 00:30"]),
        ("2041-10-20 02:30", ["10-20 00:30", "10-27 00:30", "11-03 01:30"]),
    ],
)
def test_it_keeps_its_local_time(first, in_utc, mo, clock):
    announce(mo, starts_at=datetime.fromisoformat(first).replace(tzinfo=BERLIN), is_weekly=True)
    for expected in in_utc:
        assert f"{coming().starts_at.astimezone(UTC):%m-%d %H:%M}" == expected
        clock.advance(coming().starts_at - clock.now)


def test_after_weeks_of_outage_one_is_called_off_and_the_next_is_ahead(mo, clock):
    cup = announce(mo, is_weekly=True)
    clock.advance(weeks=5, days=1)
    assert fresh(cup).called_off == CalledOff.MISSED
    assert (coming().starts_at, coming().week) == (cup.starts_at + timedelta(weeks=6), 6)
    assert Tournament.objects.count() == 2


def test_a_season_adds_up_twelve_weeks_and_stays(mo, ada, bea, cyd, clock, client, monkeypatch):
    first = announce(mo, ada, bea, is_weekly=True, round_count=1)
    play_round(first, clock, ada, bea)
    for outage, order in ((0, (bea, cyd)), (9, (cyd, ada))):
        clock.advance(weeks=outage, days=8 if outage else 0)
        for player in order:
            joining.join(cup := coming(), player, clock.now)
        play_round(cup, clock, *order)
    assert (cup.week, cup.season) == (12, 2)
    table = client.get(first.get_absolute_url()).text.partition('id="season-table"')[2]
    assert names_in(table) == ["bea", "ada", "cyd"]
    assert [(row.name, row.points) for row in seasons.of(cup, None).rows] == [
        ("cyd", 150),
        ("ada", 144),
    ]
    monkeypatch.setattr(seasons, "LISTED", 1)
    rows = seasons.of(first, cyd.pk).rows
    assert [(row.place, row.points, row.tournaments) for row in rows] == [(1, 294, 2), (3, 144, 1)]


def test_calling_one_week_off_twice_leaves_the_next(mo, client_of):
    cup = announce(mo, is_weekly=True)
    for _ in range(2):
        page = client_of(mo).post(
            f"{cup.get_absolute_url()}call-off/", {"answer": "yes"}, follow=True
        )
    assert "called off by an organiser" in page.text
    assert coming().week == 1
    assert coming().get_absolute_url() in page.text


def test_ending_a_series_lets_its_running_tournament_finish(mo, ada, bea, clock, client_of):
    cup = announce(mo, ada, bea, is_weekly=True)
    next_round(cup, clock)
    client_of(mo).post(f"{cup.get_absolute_url()}call-off/", {"answer": "series"})
    assert list(Tournament.objects.coming()) == [cup]
    clock.advance(weeks=3)
    assert not Tournament.objects.coming().exists()


def event_of(client, tournament):
    answer = client.get(f"{tournament.get_absolute_url()}calendar.ics")
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    calendar = Calendar.from_ical(answer.content)
    assert calendar.get_missing_tzids() == set()
    (event,) = calendar.events
    return event


def test_the_calendar_file_holds_the_start_and_the_name_as_text(mo, client, clock):
    cup = announce(mo, title="Cup; BEGIN:VEVENT, 杯\\")
    event = event_of(client, cup)
    assert (event.start, event["summary"]) == (cup.starts_at, cup.title)
    assert event["url"].endswith(cup.get_absolute_url())
    assert "rrule" not in event
    clock.advance(hours=1)
    assert event_of(client, cup)["status"] == "CANCELLED"


def test_a_series_is_one_event_that_repeats_in_its_time_zone(mo, client, clock):
    cup = announce(mo, starts_at=datetime(2041, 3, 24, 19, tzinfo=BERLIN), is_weekly=True)
    event = event_of(client, cup)
    assert (event.start, event["dtstart"].params["tzid"]) == (cup.starts_at, "Europe/Berlin")
    assert event["rrule"]["freq"] == ["WEEKLY"]
    clock.advance(cup.starts_at - clock.now)
    assert event_of(client, coming())["uid"] == event["uid"]
