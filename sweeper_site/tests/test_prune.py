from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Player
from contests.parties import hosting
from contests.parties.models import Party
from contests.races import lobbies
from contests.races.models import Race
from contests.tests.partying import party_of
from games import lifecycle
from games.kinds import Kind
from games.lessons.models import Progress
from games.models import Game, Move
from games.tests import playing
from leaderboard.models import Best, Tally
from leaderboard.moderation.models import News
from tests.cast import make_guest, make_player


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def prune(*arguments):
    call_command("prune", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


@pytest.fixture
def wait(monkeypatch):
    """Moves the clock to that many days after the test's start."""
    start = timezone.now()
    return lambda days: monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days))


def restarted_game(player, days):
    lifecycle.abandon(game := playing.started_game(player, at=days_ago(days)), days_ago(days))
    return game


def test_only_expired_sessions_go(ada_client):
    expired = (Session(session_key=f"old-{n}", expire_date=days_ago(1)) for n in range(250))
    Session.objects.bulk_create(expired)
    assert "sessions deleted: 250" in prune()
    assert Session.objects.get().pk == ada_client.session.session_key


def test_a_notice_waits_for_its_player_as_long_as_a_result(ada):
    for days in (401, 399):
        kept = ada.notices.create(news=News.HIDDEN, about="Easy", created_at=days_ago(days))
    assert "Notices deleted: 1" in prune()
    assert ada.notices.get() == kept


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


def test_a_guest_with_a_win_or_a_lesson_stays_400_days_and_any_other_30(db, wait):
    winner, learner, loser = make_guest(), make_guest(), make_guest()
    playing.won_game(winner)
    playing.lost_game(winner)
    Progress.objects.create(player=learner, lesson="flags", boards=3)
    playing.lost_game(loser)
    wait(29)
    assert "guests deleted: 0" in prune()
    wait(31)
    assert "Unused guests deleted: 1\nThose guests' games deleted: 1" in prune()
    wait(399)
    prune()
    assert (set(Player.everyone.all()), Game.objects.count()) == ({winner, learner}, 2)
    wait(401)
    assert "Unused guests deleted: 2\nThose guests' games deleted: 2" in prune()
    assert not Player.everyone.exists()


def test_a_played_party_stays_400_days_with_its_guests_and_an_empty_one_30(client, db, wait):
    host = make_guest()
    played, mia, noah = party_of(host, "Mia", "Noah")
    hosting.start_round(played)
    party_of(make_guest(), "Zoe")
    wait(31)
    assert "Parties deleted: 1\nUnused guests deleted: 2" in prune()
    wait(399)
    assert "Parties deleted: 0\nUnused guests deleted: 0" in prune()
    assert set(Player.everyone.all()) == {host, mia, noah}
    assert "Noah" in client.get(f"{played.get_absolute_url()}screen/").text
    wait(402)
    assert "Parties deleted: 1\nUnused guests deleted: 3" in prune()
    assert not Party.objects.exists()


def test_a_practice_win_stays_400_days(ada, wait):
    source = playing.lost_game(ada)
    board = source.minefield, playing.started_game(ada).position
    practice = lifecycle.start_from_position(ada.pk, Kind.PRACTICE, *board, timezone.now())
    playing.finish_by_winning(practice, 9000)
    wait(399)
    assert "boards deleted: 0" in prune()
    wait(401)
    assert "boards deleted: 1" in prune()


@pytest.mark.parametrize(("days", "deleted"), [(7, 1), (600, 0)])
def test_days_governs_guests_and_parties_either_way(ada, wait, days, deleted):
    playing.won_game(make_guest())
    hosting.start_round(party_of(ada, "Mia")[0])
    wait(9 if deleted else 500)
    said = prune("--days", str(days))
    assert f"Parties deleted: {deleted}\nUnused guests deleted: {2 * deleted}" in said


def test_old_copies_go_but_never_a_backup(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (folder := tmp_path / "backups").mkdir()

    def copy(label, days, suffix=""):
        (path := folder / f"{label}-{days_ago(days):%Y%m%d}-000000-000000.sqlite3{suffix}").touch()
        return path

    for old in [("before-migration", 31), ("before-restore", 401), ("damaged", 401)]:
        copy(*old)
    copy("damaged", 401, "-wal")
    young = {copy("before-migration", 28), copy("before-restore", 398), copy("damaged", 398)}
    backup = copy("backup", 900)
    assert "copies of the database deleted: 3" in prune()
    assert set(folder.iterdir()) == {*young, backup}
    assert "copies of the database deleted: 3" in prune("--days", "7")
    assert list(folder.iterdir()) == [backup]
