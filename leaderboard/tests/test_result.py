from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from games import lifecycle
from games.tests.playing import finish_by_winning, lost_game, started_game, won_game
from leaderboard.tests.reading import contest_win, crowd, scored, text_of


def result(client, game):
    return client.get(reverse("leaderboard:result", args=[game.public_id]))


def test_a_win_shows_its_figures_its_rank_and_a_new_best(
    ada, ada_client, django_assert_num_queries
):
    crowd(2)
    game = won_game(ada, 20_000, flag=True)
    with django_assert_num_queries(9):
        response = result(ada_client, game)
    bbbv, clicks, text = game.bbbv, game.moves.count(), text_of(response)
    assert f"Time 20.000 s 3BV {bbbv} 3BV/s {bbbv / 20:.2f} Clicks {clicks}" in text
    assert f"Efficiency {round(100 * bbbv / clicks)}%" in text
    assert "New best! Rank 3 of all time Rank 3 this week Rank 3 today" in text
    assert "The fewest left clicks" in text


def test_a_slower_win_names_the_best_and_the_periods_that_it_leads(ada, ada_client):
    scored(ada, 9000, timezone.now() - timedelta(days=8))
    text = text_of(result(ada_client, won_game(ada, 20_000)))
    assert text.startswith("Rank 1 this week Rank 1 today Your best is still 9.000 s, at rank 1.")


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


def test_a_loss_has_the_rates_of_what_it_cleared_and_no_rank(ada, ada_client):
    game = lost_game(ada, 5000)
    text = text_of(result(ada_client, game))
    assert text.startswith(f"Time 5.000 s 3BV 1/{game.bbbv} 3BV/s 0.20 Clicks 2 Efficiency 50%")


def test_unfinished_and_unknown_games_have_no_result(ada, ada_client):
    assert result(ada_client, started_game(ada)).status_code == 404
    assert ada_client.get("/games/nothing/result/").status_code == 404


def test_a_secret_game_shows_little_to_its_player_and_nothing_to_others(ada, bea, ada_client):
    own = result(ada_client, contest_win(ada))
    assert "20.000 s" in own.text
    assert "3BV" not in own.text
    assert "href" not in own.text
    assert result(ada_client, contest_win(bea)).status_code == 404
