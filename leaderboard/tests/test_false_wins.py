"""What the feed and a profile say once a false win is taken away, and when it is given back."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.tests.forms import export_of
from games.tests.playing import lost_game, started_game, won_game
from leaderboard.moderation.tests.cast import PLAYERS, SCORES, client_of, decide, make_moderator
from leaderboard.tests.reading import delete_in_admin, scored, text_of
from tests.cast import PASSWORD


@pytest.fixture
def moderator(db):
    return client_of(make_moderator())


def feed(client):
    return text_of(client.get("/")).split("Latest results")[1]


@pytest.mark.parametrize(("take", "give_back"), [("hide", "restore"), ("ban", "unban")])
def test_the_true_record_is_one_while_the_false_one_does_not_count(
    ada, bea, client, moderator, take, give_back
):
    false = scored(ada, 2000)
    scored(bea, 9000)
    subject = (SCORES, false) if take == "hide" else (PLAYERS, ada)
    decide(moderator, subject[0], take, subject[1])
    assert "bea 9.000 s New record" in feed(client)
    scored(bea, 8000)
    assert "bea 8.000 s New record" in feed(client)
    decide(moderator, subject[0], give_back, subject[1])
    assert "bea 8.000 s Personal best" in feed(client)
    assert "ada 2.000 s New record" in feed(client)


@pytest.mark.parametrize(
    "delete",
    [
        pytest.param(lambda p: delete_in_admin(p.scores.all()), id="the score"),
        pytest.param(lambda p: delete_in_admin(p.games.all()), id="the game"),
        pytest.param(
            lambda p: client_of(p).post("/account/delete/", {"password": PASSWORD}), id="the player"
        ),
    ],
)
def test_the_true_record_is_one_after_a_deletion(ada, bea, client, delete):
    scored(ada, 2000)
    scored(bea, 9000)
    assert "bea 9.000 s Personal best" in feed(client)
    delete(ada)
    assert "bea 9.000 s New record" in feed(client)


def test_the_true_record_may_be_a_later_win_of_the_same_player(ada, client, moderator):
    false = scored(ada, 2000)
    scored(ada, 9000)
    decide(moderator, SCORES, "hide", false)
    assert "ada 9.000 s New record" in feed(client)


def test_a_best_behind_a_time_that_was_since_improved_never_was_a_record(ada, bea, client):
    for player, time_ms in [(ada, 8000), (bea, 9000), (ada, 7000)]:
        scored(player, time_ms)
    assert "bea 9.000 s Personal best" in feed(client)


def play(player, ends, since=timedelta(days=1)):
    """Wins, losses and restarts in this order. An x is a false win, whose scores it gives."""
    makers = {"w": won_game, "x": won_game, "l": lost_game, "r": started_game}
    start = timezone.now() - since
    games = [makers[end](player, at=start + timedelta(minutes=n)) for n, end in enumerate(ends)]
    return [game.score for game, end in zip(games, ends, strict=True) if end == "x"]


def figures(client):
    """Games, win rate, last 100, streak and longest streak."""
    return " ".join(text_of(client.get("/players/ada/")).split("… ")[1].split()[:5])


@pytest.mark.parametrize(
    ("ends", "with_them", "without"),
    [
        ("wlwxx", "5 80% 4/5 3 3", "3 66.7% 2/3 1 1"),
        ("wxwlw", "5 80% 4/5 1 3", "4 75% 3/4 1 2"),
        ("wwwrxl", "5 80% 4/6 0 3", "4 75% 3/5 0 3"),
    ],
)
def test_a_profile_leaves_out_hidden_wins_until_they_are_restored(
    ada, client, moderator, ends, with_them, without
):
    false = play(ada, ends)
    assert figures(client) == with_them
    decide(moderator, SCORES, "hide", *false)
    assert figures(client) == without
    decide(moderator, SCORES, "restore", *false)
    assert figures(client) == with_them


@pytest.mark.parametrize("rows", ["scores", "games"])
def test_a_profile_leaves_out_a_deleted_win_once(ada, client, moderator, rows):
    hidden, deleted = play(ada, "wxlwxw")
    pk = deleted.pk if rows == "scores" else deleted.game_id
    decide(moderator, SCORES, "hide", hidden, deleted)
    delete_in_admin(getattr(ada, rows).filter(pk=pk))
    assert figures(client) == "4 75% 3/4 2 2"
    decide(moderator, SCORES, "restore", hidden)
    assert figures(client) == "5 80% 4/5 2 2"


def test_a_pruned_restart_still_parts_two_streaks(ada, client, moderator):
    false = play(ada, "wrwxx", since=timedelta(days=90))
    call_command("prune", days=30)
    decide(moderator, SCORES, "hide", *false)
    assert figures(client) == "2 100% 2/3 1 1"


def test_a_streak_from_before_the_last_100_starts_loses_its_hidden_wins(ada, client, moderator):
    false = play(ada, "wxwlw")
    ada.tallies.update(recent="wl")
    decide(moderator, SCORES, "hide", *false)
    assert figures(client) == "4 75% 1/2 1 2"


def test_the_export_counts_wins_as_the_profile_does(ada, ada_client, moderator):
    won_game(ada, 19_000)
    decide(moderator, SCORES, "hide", won_game(ada, 12_000).score)
    (tally,) = export_of(ada_client)["tallies"]
    assert [tally[key] for key in ("wins", "streak", "longest_streak", "recent")] == [1, 1, 1, "w"]
