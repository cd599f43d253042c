from datetime import date, timedelta

import pytest

from contests.daily import history
from contests.daily.history import Outcome
from contests.daily.models import DailyBoard
from contests.tests.playing import daily_game, lose, win
from leaderboard.scores import set_standing

TODAY = date(2028, 3, 1)
MARKS = {"w": Outcome.CLEARED, "x": Outcome.MISSED, "p": Outcome.PLAYING}


@pytest.mark.parametrize(
    ("days_up_to_today", "current", "longest"),
    [
        ("-", 0, 0),
        ("www", 3, 3),
        ("ww-", 2, 2),
        ("ww--", 0, 2),
        ("wwx", 0, 2),
        ("wwp", 2, 2),
        ("wwp-", 2, 2),
        ("ww-p", 0, 2),
        ("www-w", 1, 3),
        ("wxww", 2, 2),
    ],
)
def test_a_streak_is_the_days_cleared_in_a_row(days_up_to_today, current, longest):
    marks = enumerate(reversed(days_up_to_today))
    outcomes = {TODAY - timedelta(ago): MARKS[mark] for ago, mark in marks if mark in MARKS}
    assert history.streak(outcomes, TODAY)[:2] == (current, longest)


def test_a_held_win_keeps_a_streak_and_a_hidden_one_does_not(ada, clock):
    for standing in ("counted", "held", "hidden"):
        set_standing(win(daily_game(ada)).score, standing)
        clock.advance(days=1)
    lose(daily_game(ada))
    clock.advance(days=1)
    daily_game(ada)
    outcomes = [outcome for _, outcome in sorted(history.outcomes_of(ada.pk).items())]
    assert outcomes == ["cleared", "held", "missed", "missed", "playing"]


def test_the_calendar_offers_the_days_that_were_played(db):
    for day in (date(2028, 1, 31), date(2028, 2, 29)):
        DailyBoard.objects.create(day=day, first_tile=0)
    month = history.month(" 2028-2 ", TODAY, {date(2028, 2, 29): Outcome.MISSED}, TODAY)
    cells = [cell for week in month.weeks for cell in week if cell]
    assert [cell.day.day for cell in cells] == list(range(1, 30))
    assert [(cell.day.day, cell.outcome) for cell in cells if cell.has_board] == [(29, "missed")]
    assert (month.earlier.month, month.later.month) == (1, 3)
    assert history.month("2028-01", TODAY, {}, TODAY).earlier is None


@pytest.mark.parametrize("asked", ["", "soon", "2028-13", "0001-01", "2999-12", "\0", "٢٠٢٨-٠١"])
def test_any_other_month_is_the_present_one(db, asked):
    month = history.month(asked, TODAY, {}, TODAY)
    assert (month.first, month.later) == (TODAY, None)
