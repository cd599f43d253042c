import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from games.tests.playing import lost_game, started_game, won_game
from leaderboard.scores import set_standing
from leaderboard.tests.reading import contest_win, crowd, scored, text_of
from tests.cast import make_guest, make_player


def test_a_profile_gives_the_records_of_each_level_and_no_email_address(ada, client):
    started_game(ada)
    lost_game(ada)
    won_game(ada, 20_000)
    won_game(ada, 15_000)
    won_game(ada, 30_000, mode="no-guess")
    page = client.get("/players/ada/")
    assert "Easy 15.000 s … 3 66.7% 2/4 2 2 1 Easy no-guess 30.000 s … 1 100% 1/1 1" in text_of(
        page
    )
    assert ada.email not in page.text


def test_the_rank_follows_the_page(ada, client):
    crowd(2)
    scored(ada, 20_000)
    address = "/leaderboard/rank-of/ada/?level=easy"
    assert f'hx-get="{address}"' in client.get("/players/ada/").text
    assert text_of(client.get(address)) == "#3"
    assert text_of(client.get("/leaderboard/rank-of/ada/?level=hard")) == "–"


def test_the_history_links_to_replays_and_leaves_out_restarts_and_unfinished_games(ada, client):
    games = [started_game(ada), lost_game(ada), won_game(ada, 200), started_game(ada)]
    client.force_login(ada)
    page = client.get("/players/ada/").text
    links = [reverse("replays:replay", args=[game.public_id]) for game in games]
    assert [link in page for link in links] == [False, True, True, False]
    assert "Held for review" in page


@pytest.mark.parametrize("standing", ["held", "hidden"])
def test_a_win_that_does_not_count_is_listed_for_its_player_and_moderators_alone(
    ada, bea, client, standing
):
    lost_game(ada, 5000)
    scored(ada, 20_000)
    set_standing(scored(ada, 7777), standing)
    moderator = make_player("mo", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="view_queuedscore"))
    for viewer, is_listed in [(None, False), (bea, False), (ada, True), (moderator, True)]:
        if viewer:
            client.force_login(viewer)
        for query in ("", "result=won", "board=easy&sort=oldest"):
            page = client.get(f"/players/ada/?{query}").text
            assert ("7.777" in page, "20.000" in page) == (is_listed, True)
        assert "5.000" in client.get("/players/ada/").text
        assert "7.777" not in client.get("/players/ada/?sort=time").text


def test_a_secret_game_looks_the_same_to_others_when_its_win_is_held(ada, client):
    game = contest_win(ada)
    before = text_of(client.get("/players/ada/"))
    set_standing(game.score, "held")
    assert "Shown when the contest is over" in before
    assert text_of(client.get("/players/ada/")) == before


def test_a_guest_has_no_profile(db, client):
    guest = make_guest()
    won_game(guest)
    for address in ("/players/{}/", "/leaderboard/rank-of/{}/"):
        assert client.get(address.format(guest.username)).status_code == 404


def test_a_secret_games_result_is_shown_to_its_player_alone(ada, client):
    game = contest_win(ada, 21_000)
    assert "21.000" not in client.get("/players/ada/").text
    client.force_login(ada)
    own = client.get("/players/ada/").text
    assert "21.000" in own
    assert game.public_id not in own


@pytest.mark.parametrize(("wins", "rows"), [(1, 1), (30, 25)])
def test_the_history_is_paged_in_the_same_few_queries(
    ada, client, wins, rows, django_assert_num_queries
):
    for n in range(wins):
        scored(ada, 9000 + n)
    with django_assert_num_queries(12):
        page = client.get("/players/ada/")
    assert len(page.context["page"].rows) == rows
    assert page.text.count("<circle cx=") - page.text.count('class="report"') == 2 * wins
    last = client.get("/players/ada/?page=99").context["page"]
    assert last.rows[-1].game.time_ms == 9000


def test_the_chart_shows_the_level_asked_for_or_the_one_won_most(ada, client):
    won_game(ada, mode="no-guess")
    won_game(ada, mode="no-guess")
    won_game(ada)
    for query, title in [("", "no-guess"), ("level=easy", "Easy<"), ("level=hard", "no-guess")]:
        assert title in client.get(f"/players/ada/?{query}").text.split("Progress")[1][:20]


def test_a_name_is_found_whatever_its_case(ada, client):
    assert "No finished games yet" in client.get("/players/ADA/").text


@pytest.mark.parametrize(
    "name", ["nobody", "bea", "%00", "a%25", "x" * 5000, "ada/x", "%F0%9F%92%A3"]
)
def test_an_unknown_or_banned_player_is_not_found(ada, bea, client, name):
    bea.status = "banned"
    bea.save()
    assert client.get(f"/players/{name}/").status_code == 404
