from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from contests.races import lobbies
from contests.races.models import Race
from games import lifecycle
from games.models import Game, Kind, Move
from games.tests import playing
from leaderboard.models import Best, Tally
from tests.cast import make_player


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def prune(*arguments):
    call_command("prune", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


def restarted_game(player, days):
    lifecycle.abandon(game := playing.started_game(player, at=days_ago(days)), days_ago(days))
    return game


def test_only_expired_sessions_go(ada_client):
    expired = (Session(session_key=f"old-{n}", expire_date=days_ago(1)) for n in range(250))
    Session.objects.bulk_create(expired)
    assert "sessions deleted: 250" in prune()
    assert Session.objects.get().pk == ada_client.session.session_key


def test_only_games_left_long_ago_go(ada, bea):
    restarted_game(ada, 31)
    kept = {
        playing.won_game(ada, at=days_ago(400)),
        playing.lost_game(ada, at=days_ago(400)),
        restarted_game(ada, 29),
        resumed := playing.started_game(ada, at=days_ago(90)),
    }
    playing.move(resumed, "flag", resumed.mines.index("*"))
    playing.started_game(bea, at=days_ago(31))
    playing.new_game(make_player("cy"), at=days_ago(31))
    assert "games deleted: 3" in prune()
    assert set(Game.objects.all()) == kept
    assert set(Move.objects.values_list("game", flat=True)) == {game.pk for game in kept}


def test_practice_goes_however_it_ended_unless_it_was_played_lately(ada):
    source = playing.started_game(ada)

    def practice(days):
        board = source.minefield, source.position
        return lifecycle.start_from_position(ada.pk, Kind.PRACTICE, *board, days_ago(days))

    mine = source.mines.index("*")
    practice(31)
    playing.move(practice(31), "reveal", mine, ms=1000)
    playing.move(resumed := practice(31), "flag", mine)
    playing.move(just_lost := practice(31), "reveal", mine)
    kept = {source, resumed, just_lost, practice(29)}
    assert "boards deleted: 2" in prune()
    assert set(Game.objects.all()) == kept


def test_only_races_that_were_never_started_go(ada, bea):
    lobbies.create(ada, "easy", days_ago(32))
    recent = lobbies.create(bea, "easy", days_ago(2))
    assert "races deleted: 1" in prune()
    assert Race.objects.get() == recent


def test_rankings_and_profiles_stay_as_they_were(ada):
    playing.won_game(ada, at=days_ago(9))
    restarted_game(ada, 8)
    before = [list(model.objects.values()) for model in (Best, Tally)]
    assert "games deleted: 1" in prune("--days", "7")
    assert [list(model.objects.values()) for model in (Best, Tally)] == before


@pytest.mark.parametrize("days", ["0", "-1", "9" * 30])
def test_days_that_make_no_sense_are_refused(days):
    with pytest.raises(CommandError, match="--days must be from 1"):
        prune(f"--days={days}")
