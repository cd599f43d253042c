from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games import lifecycle, refusals
from games.outcomes import WholeGame
from games.render import replies
from games.tests.playing import finish_by_winning, lost_game, started_game, won_game
from leaderboard.tests.reading import contest_win, crowd, scored, text_of


def result(client, game, query=""):
    return client.get(reverse("leaderboard:result", args=[game.public_id]) + query)


def test_a_win_shows_its_figures(ada, ada_client):
    game = won_game(ada, 20_000, flag=True)
    bbbv, clicks, text = game.bbbv, game.moves.count(), text_of(result(ada_client, game))
    assert f"Time 20.000 s 3BV {bbbv} 3BV/s {bbbv / 20:.2f} Clicks {clicks}" in text
    assert f"Efficiency {round(100 * bbbv / clicks)}%" in text
    assert "The fewest left clicks" in text
    assert "heading for" not in text


def test_a_new_best_shows_every_rank_that_it_earned_and_both_gaps(
    ada, bea, ada_client, django_assert_max_num_queries
):
    long_ago = timezone.now() - timedelta(days=8)
    scored(bea, 9000, long_ago, flagless=False, bbbv=15, clicks=30)
    scored(ada, 12_500, long_ago, clicks=20)
    game = scored(ada, 10_250, bbbv=30, clicks=40).game
    with django_assert_max_num_queries(24):
        text = text_of(result(ada_client, game, "?news"))
    assert text.startswith(
        "Rank 2 New best! Easy · All time 2.250 s faster than your old best, 12.500 s. Time"
    )
    assert "All ranks and details 1.250 s behind bea at rank 1." in text
    assert "Time 1 (1) 1 (1) 2 (1) 3BV/s 1 (1) 1 (1) 1 (1) Efficiency 1 (1) 1 (1) – Time" in text


def test_a_win_that_completes_the_three_levels_has_an_overall_rank(ada, ada_client):
    long_ago = timezone.now() - timedelta(days=8)
    for level in ("medium", "hard"):
        scored(ada, 90_000, long_ago, level, flagless=False)
    assert "Overall – – 1 Time" in text_of(result(ada_client, scored(ada, 9000).game))


def test_the_leader_sees_their_lead(ada, ada_client):
    crowd(2)
    assert "2.000 s ahead of p1" in text_of(result(ada_client, scored(ada, 9000).game))


def test_a_slower_win_says_how_far_it_is_and_is_celebrated_only_for_a_top_3(ada, ada_client):
    crowd(3)
    scored(ada, 11_500, timezone.now() - timedelta(days=8))
    plain = result(ada_client, scored(ada, 20_000, clicks=30).game, "?news")
    assert text_of(plain).startswith(
        "Rank 4 Easy · This week 8.500 s behind your best, 11.500 s at rank 2."
    )
    assert "9.000 s behind p1 at rank 1." in text_of(plain)
    assert "confetti" not in plain.text
    third_today = result(ada_client, scored(ada, 12_500).game, "?news")
    assert text_of(third_today).startswith("Rank 3 A place in a top 3! Easy · This week")
    assert "confetti" in third_today.text


def test_a_best_is_news_only_to_its_player_as_the_game_ends(ada, bea, ada_client):
    game = won_game(ada)
    assert "?news" not in ada_client.get(f"/play/?game={game.public_id}").text
    assert "?news" not in ada_client.get(f"/games/{game.public_id}/").text
    for later in (result(ada_client, game), result(ada_client, won_game(bea), "?news")):
        assert text_of(later).split(" Easy")[0].endswith("Personal best")
        assert "confetti" not in later.text


@pytest.mark.parametrize(
    ("seconds_later", "ack", "is_refused", "is_news"),
    [
        pytest.param(600, 7, False, True, id="the winning move is sent again after an outage"),
        pytest.param(1, None, True, True, id="a click was on its way"),
        pytest.param(1, None, False, False, id="another tab catches up"),
        pytest.param(600, None, True, False, id="a stale tab is clicked"),
    ],
)
def test_a_win_is_news_only_on_the_page_that_made_it(ada, seconds_later, ack, is_refused, is_news):
    game = won_game(ada)
    now = game.finished_at + timedelta(seconds=seconds_later)
    reply = replies.render(WholeGame.of(game, now, ack, refusals.paused() if is_refused else None))
    assert 'id="result"' in reply
    assert ("?news" in reply) == is_news


@pytest.mark.parametrize(("clicks", "shown"), [(250, "100%"), (251, "99%"), (249, "101%")])
def test_only_an_exact_efficiency_reads_100_percent(ada, ada_client, clicks, shown):
    game = scored(ada, 90_000, level="hard", bbbv=250, clicks=clicks).game
    assert f"Efficiency {shown}" in text_of(result(ada_client, game))


def test_a_held_win_says_so_plainly(ada, ada_client):
    text = text_of(result(ada_client, won_game(ada, 200)))
    assert "held for review" in text
    assert "Far faster than the world record" not in text
    assert "Rank" not in text


def test_a_win_in_no_time_has_no_rate(ada, ada_client):
    assert "3BV/s –" in text_of(result(ada_client, won_game(ada, 0)))


def test_a_practice_win_says_why_it_is_not_ranked(ada, ada_client):
    game = started_game(ada)
    lifecycle.make_practice(game)
    assert "practice game" in result(ada_client, finish_by_winning(game, 20_000)).text


def test_a_loss_has_its_pace_the_rates_of_what_it_cleared_and_no_rank(ada, ada_client):
    scored(ada, 9000)
    game = lost_game(ada, 5000)
    text = text_of(result(ada_client, game))
    assert text.startswith(f"This pace was heading for {5 * game.bbbv}.0 s . Your best is 9.000 s.")
    assert f"Time 5.000 s 3BV 1/{game.bbbv} 3BV/s 0.20 Clicks 2 Efficiency 50%" in text


def test_unfinished_and_unknown_games_have_no_result(ada, ada_client):
    assert result(ada_client, started_game(ada)).status_code == 404
    assert ada_client.get("/games/nothing/result/").status_code == 404


def test_a_secret_game_shows_little_to_its_player_and_nothing_to_others(ada, bea, ada_client):
    own = result(ada_client, contest_win(ada))
    assert "20.000 s" in own.text
    assert "3BV" not in own.text
    assert "href" not in own.text
    assert result(ada_client, contest_win(bea)).status_code == 404


def test_a_first_win_shows_one_rank_and_keeps_the_others_behind_a_disclosure(ada, ada_client):
    shown, folded = result(ada_client, won_game(ada), "?news").text.split("<details")
    assert (shown.count("data-medal"), folded.count("data-medal")) == (1, 18)
    assert "Easy · All time<" in shown
