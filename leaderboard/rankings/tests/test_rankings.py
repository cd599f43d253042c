from dataclasses import replace
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.models import LevelName, Mode
from leaderboard.rankings.ranking import Period
from leaderboard.tests.reading import EASY, listed, scored

MONDAY = datetime(2024, 12, 30, tzinfo=UTC)
MOMENT = timedelta(microseconds=1)
TODAY, WEEK = replace(EASY, period=Period.TODAY), replace(EASY, period=Period.WEEK)


def test_a_player_stands_once_with_their_best(ada, bea):
    for player, ms in [(ada, 9000), (bea, 8000), (ada, 7000), (ada, 7500)]:
        scored(player, ms)
    assert listed() == [("ada", 7000), ("bea", 8000)]


def test_of_equal_times_the_earlier_comes_first_and_repeating_it_costs_nothing(ada, bea):
    scored(ada, 9000, MONDAY + MOMENT)
    scored(bea, 9000, MONDAY)
    scored(bea, 9000, MONDAY + 2 * MOMENT)
    assert listed() == [("bea", 9000), ("ada", 9000)]


def test_levels_modes_and_flagless_games_rank_apart(ada):
    scored(ada, 5000, flagless=False)
    scored(ada, 6000)
    scored(ada, 4000, mode="no-guess")
    scored(ada, 3000, level="field")
    assert listed() == [("ada", 5000)]
    assert listed(replace(EASY, flagless=True)) == [("ada", 6000)]
    assert listed(replace(EASY, mode=Mode.NO_GUESS)) == [("ada", 4000)]
    assert listed(replace(EASY, level=LevelName.FIELD)) == [("ada", 3000)]


def test_days_and_weeks_roll_over_at_midnight_utc_without_a_write(ada):
    scored(ada, 5000, MONDAY - MOMENT)
    assert listed(TODAY, MONDAY - MOMENT) == listed(WEEK, MONDAY - MOMENT) == [("ada", 5000)]
    assert listed(TODAY, MONDAY) == listed(WEEK, MONDAY) == []
    scored(ada, 9000, MONDAY)
    sunday_night = MONDAY + timedelta(days=7) - MOMENT
    assert listed(TODAY, sunday_night) == []
    assert listed(WEEK, sunday_night) == [("ada", 9000)]
    assert listed(EASY, sunday_night) == [("ada", 5000)]
    assert listed(TODAY, MONDAY - MOMENT) == listed(WEEK, MONDAY - MOMENT) == [("ada", 5000)]


def test_a_win_dated_ahead_by_a_wrong_clock_keeps_nobody_off_todays_ranking(ada):
    now = timezone.now()
    scored(ada, 5000, now + timedelta(days=400))
    scored(ada, 9000, now)
    assert [entry.time_ms for entry in TODAY.top(now)] == [9000]
