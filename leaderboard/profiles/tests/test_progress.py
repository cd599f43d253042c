from datetime import UTC, datetime, timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.template import Context, Template
from django.utils import timezone

from games.models import Game
from games.tests.playing import lost_game, started_game, won_game
from leaderboard.models import Score, Tally
from leaderboard.profiles import chart, tallies
from leaderboard.rankings.time_left import time_left
from leaderboard.tests.reading import contest_win, scored, text_of

START = datetime(2025, 3, 1, tzinfo=UTC)


def daily(*values):
    return [chart.Mark(START + timedelta(days=day), value) for day, value in enumerate(values)]


def test_the_chart_places_wins_by_date_and_value_with_a_line_of_bests():
    drawn = chart.draw(daily(30, 39, 20), more_is_better=False)
    assert [value for _, value in drawn.ticks] == [20, 25, 30, 35, 40]
    places = [("0.00%", "50.00%"), ("50.00%", "5.00%"), ("100.00%", "100.00%")]
    assert [dot[:2] for dot in drawn.dots] == places
    assert drawn.best_line[:2] == [
        (places[0], ("100.00%", "50.00%")),
        (("100.00%", "50.00%"), places[2]),
    ]
    rates = chart.draw(daily(1.0, 1.3, 1.2), more_is_better=True)
    assert (rates.best, rates.best_line[-1][1][1]) == (1.3, rates.dots[1].y)


@pytest.mark.parametrize("usual", [[20], [20, 24, 22, 29]])
def test_an_eight_hour_win_lies_on_the_edge_and_leaves_the_scale_alone(usual):
    times = [8 * 3600, *usual]
    for more_is_better, values in [(False, times), (True, [40 / time for time in times])]:
        drawn = chart.draw(daily(*values), more_is_better)
        assert drawn.ticks == chart.draw(daily(*values[1:]), more_is_better).ticks
        assert [dot.is_off_scale for dot in drawn.dots] == [True, *[False] * len(usual)]
        assert drawn.dots[0].y == ("100.00%" if more_is_better else "0.00%")


@pytest.mark.parametrize(
    ("wins", "losses", "shown"),
    [(1, 205, "0.5%"), (205, 1, "99.5%"), (1, 9999, "under 0.1%"), (9999, 1, "over 99.9%")],
)
def test_a_win_rate_is_never_falsely_none_or_all(ada, client, wins, losses, shown):
    Tally.objects.create(player=ada, level="hard", mode="classic", wins=wins, losses=losses)
    assert f"{wins + losses} {shown} " in text_of(client.get("/players/ada/"))


def test_the_last_100_starts_count_restarts_and_outlive_pruning(ada, client):
    long_ago = timezone.now() - timedelta(days=90)
    Tally.objects.create(player=ada, level="easy", mode="classic", recent="l" * 96 + "wwww")
    started_game(ada, at=long_ago)
    lost_game(ada, at=long_ago + timedelta(minutes=1))
    won_game(ada)
    call_command("prune")
    assert Game.objects.count() == 2
    assert ada.tallies.get().recent == "wlr" + "l" * 96 + "w"
    assert "Wins in the last 100 starts: 2" in text_of(client.get("/players/ada/"))


def test_a_guests_starts_come_after_the_accounts_own(ada, bea):
    lost_game(ada)
    won_game(bea)
    tallies.merge(bea, ada)
    assert ada.tallies.get().recent == "wl"


def test_the_upgrade_fills_in_rates_and_only_those_starts_that_it_knows_whole(ada, bea):
    for player in (ada, bea):
        started_game(player)
        won_game(player)
        started_game(player)
        lost_game(player)
    bea.games.filter(status="abandoned").earliest("pk").delete()
    rates = dict(Score.objects.values_list("pk", "rate"))
    Score.objects.update(rate=0)
    Tally.objects.update(recent="")
    migration = import_module("leaderboard.migrations.0004_progress")
    migration.fill_recent(apps, SimpleNamespace(connection=connection))
    connection.cursor().execute(migration.RATES)
    assert (ada.tallies.get().recent, bea.tallies.get().recent) == ("lrwr", "lr")
    assert all(rates.values())
    assert dict(Score.objects.values_list("pk", "rate")) == pytest.approx(rates)


@pytest.mark.parametrize(
    ("query", "seconds"),
    [
        ("", [90, 5, 12, 10, 30]),
        ("sort=oldest&board=easy", [30, 10, 12, 5]),
        ("board=hard-no-guess", [90]),
        ("result=won", [90, 12, 10, 30]),
        ("result=Losses", [5]),
        ("sort=time&level=easy", [10, 12, 30]),
        ("sort=rate&board=easy", [12, 10, 30]),
        ("sort=rate&result=lost", [5]),
        ("board=hard-no-guess&result=lost", []),
        ("board=%00&sort=x&result=", [90, 5, 12, 10, 30]),
    ],
)
def test_the_history_filters_and_sorts(ada, bea, client, query, seconds):
    for time_ms, bbbv in [(30_000, 20), (10_000, 20), (12_000, 30)]:
        scored(ada, time_ms, bbbv=bbbv)
    lost_game(ada, 5000)
    scored(ada, 90_000, level="hard", mode="no-guess")
    scored(bea, 11_000)
    page = client.get(f"/players/ada/?{query}")
    assert [row.game.time_ms // 1000 for row in page.context["page"].rows] == seconds
    assert ("No game fits" in page.text) == (not seconds)


def test_the_next_page_keeps_the_choice(ada, client):
    for n in range(26):
        scored(ada, 9000 + n)
    address = "?level=easy&amp;mode=classic&amp;board=easy&amp;sort=time&amp;page=2#history"
    assert address in client.get("/players/ada/?sort=time").text


def test_a_filter_does_not_tell_how_a_secret_game_ended(ada, client):
    contest_win(ada)
    assert client.get("/players/ada/?result=won").context["page"].rows == []
    client.force_login(ada)
    assert len(client.get("/players/ada/?result=won").context["page"].rows) == 1


@pytest.mark.parametrize(
    ("now", "period", "said"),
    [
        ("2025-03-01 19:30:00", "today", "Time left today: 4 hours, 30 minutes."),
        ("2025-03-01 23:59:30", "today", "Time left today: 1 minute."),
        ("2025-03-01 19:30:00", "week", "Time left this week: 1 day, 4 hours."),
        ("2025-03-01 19:30:00", "all", ""),
    ],
)
def test_a_day_and_a_week_say_how_long_they_have_left(monkeypatch, now, period, said):
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(f"{now}+00:00"))
    assert time_left(period).replace("\xa0", " ") == said


def test_a_date_is_the_same_for_every_viewer_and_names_its_zone_without_the_script():
    html = Template("{{ moment|local }}").render(Context({"moment": START}))
    assert 'datetime="2025-03-01T00:00:00+00:00"' in html
    assert "1 Mar 2025, 00:00 UTC" in html


def test_a_dot_names_its_win_in_the_pages_language(ada, client):
    scored(ada, 9500, START)
    page = client.get("/players/ada/", headers={"Accept-Language": "de"})
    assert '9,500 · <time datetime="2025-03-01T00:00:00+00:00">' in page.text
    assert "2025-03-01 00:00 UTC" in page.text


def test_one_start_is_no_run_of_starts(ada, client):
    won_game(ada)
    assert "Wins in the last" not in text_of(client.get("/players/ada/"))
    lost_game(ada)
    assert "Wins in the last 2 starts: 1" in text_of(client.get("/players/ada/"))
