from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from games.models import Game
from leaderboard.groups import members
from leaderboard.groups.tests.grouping import make_group
from leaderboard.models import Score, Tally
from leaderboard.profiles import chart, months, records, wins
from leaderboard.scores import set_standing
from leaderboard.tests.reading import scored, text_of
from tests.cast import make_pupil

START = datetime(2024, 1, 1, tzinfo=UTC)
NOW = datetime(2025, 1, 15, tzinfo=UTC)


def many_wins(player, times, step=timedelta(days=1)):
    board = {"width": 9, "height": 9, "mine_count": 10, "level": "easy", "status": "won"}
    games = Game.objects.bulk_create(Game(player=player, **board) for _ in times)
    own = {"player": player, "level": "easy", "mode": "classic"}
    Score.objects.bulk_create(
        Score(
            **own,
            game=game,
            time_ms=ms,
            rate=20_000 / ms,
            flagless=True,
            achieved_at=START + n * step,
        )
        for n, (game, ms) in enumerate(zip(games, times, strict=True))
    )
    return records.Record("Easy", Tally(**own), None, None)


def test_the_median_rolls_over_the_latest_dots_and_keeps_slow_beginnings_on_the_scale():
    values = [100] * 15 + [20] * 30
    marks = [chart.Mark(START + timedelta(n), value, "", True) for n, value in enumerate(values)]
    drawn = chart.draw(marks, more_is_better=False)
    heights = [f"{point.split(',')[1]}%" for point in drawn.median_line.split()]
    assert heights == [drawn.dots[0].y] * 18 + [drawn.dots[-1].y] * 23
    assert not drawn.has_off_scale


def test_a_long_history_is_sampled_from_its_first_win_to_its_last_with_its_best(ada, bea):
    times = [60_000 - 30 * n for n in range(1000)]
    times[333:343] = range(5000, 5010)
    times[0], times[500] = 59_000, 4000
    record = many_wins(ada, times)
    many_wins(bea, [1000] * 20)
    Score.objects.filter(time_ms=4000).update(standing="hidden")
    charts = records.charts_of(record)
    days = [(dot.at - START).days for dot in charts.times.dots]
    assert charts.is_sample
    assert len(days) <= wins.MOST
    assert (days[0], days[-wins.LATEST :]) == (0, list(range(920, 1000)))
    assert max(later - day for day, later in pairwise(days)) <= 11
    assert (charts.times.best, charts.rates.best) == (5, 4)
    # The ten best, all in a row, do not bend the median.
    heights = [float(point.split(",")[1]) for point in charts.times.median_line.split()]
    assert heights[20:] == sorted(heights[20:])


def test_each_dot_opens_its_replay(ada, client):
    score = scored(ada, 9000)
    link = f'<a href="/games/{score.game.public_id}/" tabindex="-1">'
    assert client.get("/players/ada/").text.count(link) == 2


@pytest.mark.parametrize(
    ("this_month", "said"),
    [
        ([15_000], "25% less time"),
        ([20_000, 40_000], "50% more time"),
        ([20_050], "as long as"),
        ([], "January 2025 0 – –"),
    ],
)
def test_this_month_is_set_beside_the_last(ada, client, monkeypatch, this_month, said):
    monkeypatch.setattr(timezone, "now", lambda: NOW)
    new_year = NOW.replace(day=1)
    scored(ada, 5000, new_year - timedelta(days=32))
    for time_ms in (10_000, 20_000, 90_000):
        scored(ada, time_ms, new_year - timedelta(seconds=1))
    set_standing(scored(ada, 6000, new_year), "hidden")
    for time_ms in this_month:
        scored(ada, time_ms, new_year)
    page = text_of(client.get("/players/ada/"))
    assert "December 2024 3 20.000 s 1.00" in page
    assert said in page


def test_a_month_of_very_many_wins_goes_by_its_latest(ada, monkeypatch):
    monkeypatch.setattr(months, "MOST_WINS", 3)
    record = many_wins(ada, [9000, 9000, 3000, 2000, 1000])
    assert months.compare(record.tally, START).this[1:4] == (3, True, 2000)
    assert months.compare(record.tally, NOW) is None


def test_a_pupils_profile_opens_only_inside_their_groups_and_has_no_rank(ada, bea, client):
    scored(pia := make_pupil("pia", ada), 9000)
    addresses = ("/players/pia/", "/leaderboard/rank-of/pia/?level=easy")
    assert [client.get(each).status_code for each in addresses] == [404, 404]
    client.force_login(bea)
    assert [client.get(each).status_code for each in addresses] == [404, 404]
    members.add(make_group(ada, bea), [pia])
    assert "9.000" in client.get(addresses[0]).text
    assert client.get(addresses[1]).text.strip() == "–"
