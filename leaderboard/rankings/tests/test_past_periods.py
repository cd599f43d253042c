from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import changes
from leaderboard.scores import set_standing
from leaderboard.tests.reading import names_in, scored, text_of

WEDNESDAY = datetime(2025, 1, 15, 12, tzinfo=UTC)
LAST_WEEK = "/leaderboard/?level=easy&period=week&date=2025-01-06"


@pytest.fixture(autouse=True)
def wins(ada, bea, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: WEDNESDAY)
    scored(bea, 4000, WEDNESDAY - timedelta(days=35))
    scored(bea, 9000, WEDNESDAY - timedelta(days=7))
    scored(ada, 7000, WEDNESDAY - timedelta(days=6))
    scored(bea, 5000, WEDNESDAY)


def steps(page):
    return [(each := page.context[name]) and each.url for name in ("earlier", "later")]


def test_last_week_has_a_winner_and_the_steps_pass_over_weeks_that_have_none(client):
    this_week = "/leaderboard/?level=easy&period=week"
    long_ago = f"{this_week}&date=2024-12-09"
    assert steps(client.get(this_week)) == [LAST_WEEK, None]
    page = client.get(LAST_WEEK)
    assert names_in(page.text) == ["ada", "bea"]
    assert "Easy · Week of 6 Jan 2025" in text_of(page)
    assert "Time left" not in page.text
    assert "top3.easy" not in page.text
    assert "first-page" not in page.text
    assert steps(page) == [long_ago, this_week]
    assert steps(client.get(long_ago)) == [None, LAST_WEEK]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("period=today&date=2025-01-09", ["ada"]),
        ("date=2025-1-9", ["ada"]),
        ("date=+2025-01-09+", ["ada"]),
        ("period=week&date=2025-01-12", ["ada", "bea"]),
        ("period=week&date=2025-W02", ["ada", "bea"]),
        ("period=all&date=2025-01-09", ["bea", "ada"]),
        ("period=week&date=0001-01-01", []),
        ("period=week&date=9999-12-31", ["bea"]),
        ("period=week&date=2025-02-31", ["bea"]),
        ("period=week&date=soon", ["bea"]),
    ],
)
def test_a_date_names_its_day_or_week_and_any_other_gives_the_current_one(client, query, names):
    assert names_in(client.get(f"/leaderboard/?{query}").text) == names


def test_the_other_filters_and_the_search_keep_the_date(client):
    tabs = client.get(LAST_WEEK).context["filters"]
    assert all("date=2025-01-06" in tab.url for tab in tabs["level"])
    assert not any("date=" in tab.url for tab in tabs["period"])
    assert "9.000" in client.get("/leaderboard/find/?period=week&date=2025-01-06&name=be").text


def test_a_past_week_follows_moderation(client, ada, bea):
    set_standing(ada.scores.get(), "hidden")
    assert names_in(client.get(LAST_WEEK).text) == ["bea"]
    changes.ban(bea)
    assert "Nobody won then." in client.get(LAST_WEEK).text
