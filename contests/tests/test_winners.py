"""Contests' winners in the feed."""

from django.utils import timezone

from accounts.models import Player
from contests.races.models import Race
from contests.tests.playing import daily_game, lose, names_in, race_of, win
from leaderboard.feed import highlights, snapshots
from leaderboard.scores import set_standing


def winners():
    return [(line.kind, line.name) for line in highlights.latest(timezone.now())]


def test_a_days_winner_is_news_once_the_day_is_over_though_nobody_opens_it(ada, bea, cyd, clock):
    win(daily_game(bea), 70_000)
    fastest = win(daily_game(ada), 60_000)
    win(daily_game(cyd), 80_000)
    assert snapshots.snapshot("latest") == ""
    clock.to_midnight(seconds=1)
    assert f"/games/{fastest.public_id}/" in snapshots.snapshot("latest")
    assert winners() == [("daily", "ada")]
    set_standing(fastest.score, "hidden")
    assert names_in(snapshots.snapshot("latest")) == ["bea"]
    Player.objects.filter(pk=bea.pk).update(status="banned")
    assert winners() == [("daily", "cyd")]


def test_a_public_races_winner_is_news_once_it_is_over(ada, bea, clock):
    _, first, second = race_of(ada, bea)
    Race.objects.update(kind="open-race")
    win(first, 20_000)
    assert winners() == []
    win(second, 30_000)
    assert winners() == [("race", "ada")]


def test_a_race_between_friends_is_no_news(ada, bea, clock):
    race, first, second = race_of(ada, bea)
    win(first, 20_000)
    lose(second)
    assert race.rounds.get().is_over
    assert winners() == []


def test_a_days_rows_say_whose_they_are_so_that_a_page_can_show_them_move(ada, client, clock):
    win(daily_game(ada), 60_000)
    rows = client.get("/daily/").text.split('data-ranking="daily"')[1]
    assert f'data-player="{ada.pk}" data-value="60.000"' in " ".join(rows.split())
