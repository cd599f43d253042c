"""Wins that a kill has left between their commit and their judging."""

from contests.rooms import rounds
from contests.tests.playing import daily_game, race_of
from games.tests.playing import started_game, unjudged_win
from leaderboard.feed.models import Highlight
from leaderboard.results import judging
from leaderboard.tests.reading import listed


def test_the_ticker_judges_a_win_that_was_left(ada, clock):
    unjudged_win(started_game(ada), 20_000)
    clock.advance()
    assert listed() == []
    clock.advance(judging.LEFT_TO_THE_TICKER_AFTER)
    assert listed() == [("ada", 20_000)]


def test_a_round_judges_its_wins_before_it_gives_places(ada, bea, clock, settings):
    settings.SWEEPER_FAIR_PLAY = True
    race, game, _ = race_of(ada, bea)
    clock.advance(seconds=4)
    unjudged_win(game, 100)
    rounds.end(race, clock.now)
    run = race.latest_round.runs.get(game=game)
    assert (ada.scores.get().standing, run.place) == ("held", None)


def test_a_day_judges_its_wins_before_it_names_its_winner(ada, clock):
    game = unjudged_win(daily_game(ada), 90_000)
    clock.to_midnight()
    assert Highlight.objects.get(kind="daily").score.game == game
