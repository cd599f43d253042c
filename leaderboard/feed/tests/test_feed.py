from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import changes, deletion
from accounts.models import Player
from games import lifecycle
from games.tests.playing import lost_game, move, new_game, started_game, won_game
from leaderboard.feed import highlights, playing, snapshots
from leaderboard.feed.models import Feat, Highlight
from leaderboard.models import Score
from leaderboard.scores import delete, set_standing
from leaderboard.tests.reading import contest_win, crowd, names_in, scored, text_of
from live import topics
from tests.cast import make_guest, make_player

MINUTE = timedelta(minutes=1)


def lines(now=None):
    found = highlights.latest(now or timezone.now())
    return [(line.name, line.kind, line.time_ms, line.gain_ms) for line in found]


def test_records_and_bests_are_news_and_other_wins_are_not(ada, bea):
    scored(ada, 9000)
    scored(bea, 12_000)
    scored(bea, 13_000)
    assert lines() == [("bea", "best", 12_000, 0), ("ada", "record", 9000, 0)]
    scored(bea, 8000)
    assert lines() == [("bea", "record", 8000, 4000), ("ada", "record", 9000, 0)]


def test_equalling_a_record_is_no_record_and_a_banned_players_time_is_none_to_beat(ada, bea):
    scored(ada, 9000, timezone.now() - MINUTE)
    scored(bea, 9000)
    assert lines()[0] == ("bea", "best", 9000, 0)
    Player.objects.filter(pk__in=[ada.pk, bea.pk]).update(status="banned")
    scored(make_player("cy"), 20_000)
    assert lines() == [("cy", "record", 20_000, 0)]


def test_a_burst_leaves_only_the_newest_lines(db):
    crowd(12)
    assert [name for name, *_ in lines()] == [f"p{n}" for n in range(12, 4, -1)]


def test_a_held_win_is_news_only_once_it_is_approved(ada, bea):
    held = won_game(ada, 200).score
    assert lines() == []
    scored(bea, 90_000, level="hard")
    set_standing(held, "counted")
    assert lines() == [("ada", "record", 200, 0), ("bea", "record", 90_000, 0)]


@pytest.mark.parametrize(
    ("change", "names"),
    [
        pytest.param(lambda p: set_standing(p.scores.get(), "hidden"), [], id="hiding"),
        pytest.param(lambda p: delete(p.scores.get()), [], id="deleting the score"),
        pytest.param(changes.ban, [], id="a ban"),
        pytest.param(lambda p: changes.rename(p, "<b>"), ["<b>"], id="a new name"),
        pytest.param(deletion.mark_deleted, [], id="starting to delete the account"),
        pytest.param(deletion.erase, [], id="deleting the player"),
    ],
)
def test_open_pages_follow(ada, monkeypatch, django_capture_on_commit_callbacks, change, names):
    scored(ada, 9000)
    assert names_in(snapshots.snapshot("latest")) == ["ada"]
    monkeypatch.setattr("live.hub.deliver", (refreshed := []).append)
    with django_capture_on_commit_callbacks(execute=True):
        change(ada)
        assert not refreshed
    assert highlights.TOPIC in refreshed
    assert names_in(snapshots.snapshot("latest")) == names


def test_a_restored_score_returns_and_a_hidden_one_shows_in_no_gain(ada):
    first, second = scored(ada, 9000), scored(ada, 8000)
    set_standing(second, "hidden")
    assert lines() == [("ada", "record", 9000, 0)]
    set_standing(second, "counted")
    assert lines() == [("ada", "record", 8000, 1000)]
    set_standing(first, "hidden")
    assert lines() == [("ada", "record", 8000, 0)]


def test_a_restored_best_replaces_the_slower_one_that_stood_in(ada):
    set_standing(best := scored(ada, 8000), "hidden")
    scored(ada, 25_000)
    set_standing(best, "counted")
    assert lines() == [("ada", "record", 8000, 0)]


def test_a_long_run_of_bests_crowds_nobody_out(ada, bea):
    scored(bea, 5000)
    for time_ms in range(9045, 9000, -1):
        scored(ada, time_ms)
    assert lines() == [("ada", "best", 9001, 1), ("bea", "record", 5000, 0)]


def test_a_secret_game_is_never_shown(ada):
    contest_win(ada)
    highlights.add_contest(Feat.DAILY, "day", Score.objects.all(), timezone.now())
    assert lines() == []
    assert lines(timezone.now() + 61 * MINUTE) == [("ada", "daily", 20_000, 0)]


def test_a_best_costs_one_statement_and_another_win_none(ada):
    def statements(time_ms):
        with CaptureQueriesContext(connection) as queries:
            scored(ada, time_ms)
        return sum(Highlight._meta.db_table in query["sql"] for query in queries)

    assert (statements(9000), statements(9500), statements(8000)) == (1, 0, 1)


def test_playing_now_counts_each_player_who_has_moved_lately(ada, bea):
    now = timezone.now()
    lost_game(ada, at=now - MINUTE)
    started_game(ada, at=now)
    long_game = started_game(bea, "hard", at=now - 60 * MINUTE)
    new_game(make_player("waiting"))
    lifecycle.abandon(started_game(make_player("gone"), at=now - 9 * MINUTE), now - 3 * MINUTE)
    assert playing.count_playing(now) == 1
    move(long_game, "flag", long_game.mines.index("*"), 59 * 60_000)
    assert playing.count_playing(now) == 2
    assert playing.count_playing(now + 1.5 * MINUTE) == 1
    assert playing.count_playing(now + 3 * MINUTE) == 0


def test_only_the_newest_games_are_read_for_the_count(ada, bea, monkeypatch):
    monkeypatch.setattr(playing, "NEWEST_GAMES", 1)
    started_game(ada)
    started_game(bea)
    assert playing.count_playing(timezone.now()) == 1


def test_viewers_share_a_count(ada, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(snapshots, "COUNT_SECONDS", None)
    cache.clear()
    started_game(ada)
    assert "1 playing now" in snapshots.snapshot("playing")
    with django_assert_num_queries(0):
        assert "1 playing now" in snapshots.snapshot("playing")


@pytest.mark.parametrize("path", ["/", "/leaderboard/", "/tv/"])
def test_the_pages_hold_the_feed_with_its_replays(ada, client, path):
    scored(ada, 9000, level="hard", mode="no-guess")
    game = scored(ada, 8500, level="hard", mode="no-guess").game
    page = client.get(path)
    assert "ada 8.500 s New record · Hard no-guess −0.500 s" in text_of(page)
    assert f'href="/games/{game.public_id}/"' in page.text.split('id="feed"')[1].split("</ol>")[0]


def test_a_members_only_site_shows_visitors_no_feed(ada, client, settings):
    settings.SWEEPER_MEMBERS_ONLY = True
    scored(ada, 9000)
    assert "feed.latest" not in client.get("/").text
    names = [highlights.TOPIC, "feed.playing", "tv.replays", "first-page.easy.classic.all.any"]
    assert topics.for_guests(set(names)) == set()
    assert client.get("/tv/").status_code == 302


def test_a_guests_win_is_no_news(db):
    won_game(make_guest(), 60_000)
    assert lines() == []


def test_each_language_has_its_own_lines(ada):
    scored(ada, 9000)
    assert "New record" in snapshots.snapshot("latest")
    with translation.override("de"):
        assert "Leicht" in snapshots.snapshot("latest")
