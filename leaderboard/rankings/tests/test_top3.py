from datetime import timedelta

import pytest
from django.template import Context, Template
from django.utils import timezone

from accounts import changes, deletion
from accounts.models import Player
from games.tests.playing import won_game
from leaderboard.rankings import top3
from leaderboard.scores import delete, set_standing
from leaderboard.tests.reading import EASY, crowd, delete_in_admin, names_in, scored, text_of
from tests.cast import make_player


def test_a_win_is_pushed_to_each_top_3_that_it_enters(ada, pushes):
    crowd(3)
    pushed = pushes(lambda: won_game(ada, 11_500, flag=True))
    keys = [f"easy.classic.{period}.any" for period in ("today", "week", "all")]
    assert pushed == {key: ["p1", "ada", "p2"] for key in keys}


def test_a_win_that_changes_no_top_3_is_not_pushed(ada, pushes):
    first, *_ = crowd(3)
    assert pushes(lambda: won_game(ada, 20_000)) == {}
    assert pushes(lambda: won_game(first, 20_000)) == {}


def test_a_win_enters_todays_top_3_without_entering_that_of_all_time(ada, pushes):
    for name in ("old1", "old2", "old3"):
        scored(make_player(name), 5000, timezone.now() - timedelta(days=8))
    assert {key.split(".")[2] for key in pushes(lambda: won_game(ada))} == {"today", "week"}


def test_an_approved_win_from_before_today_is_pushed_where_it_belongs(ada, pushes):
    crowd(3)
    held = won_game(ada, 200, at=timezone.now() - timedelta(days=8)).score
    pushed = pushes(lambda: set_standing(held, "counted"))
    assert pushed == {key: ["ada", "p1", "p2"] for key in (EASY.key, "easy.classic.all.flagless")}


@pytest.mark.parametrize(
    "remove",
    [
        pytest.param(lambda p: set_standing(p.scores.get(), "hidden"), id="hiding"),
        pytest.param(lambda p: set_standing(p.scores.get(), "held"), id="holding"),
        pytest.param(lambda p: delete(p.scores.get()), id="deleting the score"),
        pytest.param(lambda p: delete_in_admin(p.scores.all()), id="scores in bulk"),
        pytest.param(lambda p: delete_in_admin(p.games.all()), id="deleting games"),
        pytest.param(changes.ban, id="ban"),
        pytest.param(deletion.erase, id="deleting the player"),
        pytest.param(
            lambda p: delete_in_admin(Player.objects.filter(pk=p.pk)), id="players in bulk"
        ),
    ],
)
def test_the_next_player_steps_in_by_whichever_route_the_leader_goes(db, pushes, remove):
    leader, *_ = crowd(4)
    pushed = pushes(lambda: remove(leader))
    assert list(pushed.values()) == [["p2", "p3", "p4"]] * 6


@pytest.mark.parametrize("remove", [delete, lambda score: set_standing(score, "hidden")])
def test_a_players_next_best_steps_in(ada, pushes, remove):
    crowd(2)
    best = scored(ada, 5000)
    scored(ada, 11_500)
    assert pushes(lambda: remove(best))[EASY.key] == ["p1", "ada", "p2"]


def test_an_approval_and_the_end_of_a_ban_are_pushed(ada, pushes):
    held = won_game(ada, 200).score
    assert pushes(lambda: set_standing(held, "counted"))[EASY.key] == ["ada"]
    changes.ban(ada)
    assert pushes(lambda: changes.unban(ada))[EASY.key] == ["ada"]


def test_a_new_name_is_pushed_and_stays_text(ada, pushes):
    scored(ada, 5000)
    name = '"><b>x</b>'
    assert pushes(lambda: changes.rename(ada, name))[EASY.key] == [name]
    assert "<b>" not in top3.snapshot(EASY.key)


@pytest.mark.parametrize("key", ["", "custom.classic.all.any", "easy", "easy.classic.all.any.x"])
def test_an_unknown_topic_has_no_snapshot(key):
    assert top3.snapshot(key) is None


def test_the_panel_shows_the_top_3_and_the_viewers_best_of_that_mode(
    ada, ada_client, django_assert_num_queries
):
    crowd(4)
    scored(ada, 20_050)
    with django_assert_num_queries(5):
        panel = ada_client.get("/leaderboard/top3-panel/?level=easy&mode=classic")
    assert names_in(panel.text) == ["p1", "p2", "p3"]
    assert "Your best 20.050 s" in text_of(panel)
    other = ada_client.get("/leaderboard/top3-panel/?level=easy&mode=no-guess")
    assert names_in(other.text) == []
    assert "Your best None yet" in text_of(other)


def test_the_panel_says_that_custom_boards_have_no_ranking(ada_client):
    assert "no ranking" in ada_client.get("/leaderboard/top3-panel/?level=custom").text


def test_the_landing_page_has_a_live_top_3_for_each_level_and_mode(ada, django_assert_num_queries):
    scored(ada, 70_000, level="hard", mode="no-guess")
    with django_assert_num_queries(1):
        html = Template("{% load leaderboard %}{% all_top3 %}").render(Context())
    assert html.count("data-live") == 8
    assert names_in(html.split('"top3.hard.no-guess.all.any"')[1].split("</ol>")[0]) == ["ada"]
