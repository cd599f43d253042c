"""Finishing a lost daily board, and playing a past one, give nothing away and change no record."""

from django.test import Client
from django.utils import timezone

from contests.tests.playing import daily_game, looks_in, lose, notices_of, race_of, win
from games.models import Game
from games.player_data import export_games
from games.tests.playing import move, winning_tiles


def retry(client, game):
    return client.post(f"/games/{game.public_id}/retry/", follow=True)


def test_no_route_shows_the_mines_of_a_retried_daily_board(ada, bea, client_of, clock):
    own, other = client_of(ada), client_of(bea)
    game = daily_game(ada)
    move(game, "flag", winning_tiles(game)[0])
    games = [lose(game)]
    assert 'id="retry"' in own.get("/daily/").text
    for _ in range(2):
        games.append(lose(retry(own, games[-1]).context["game"]))
    for lost in games[1:]:
        page = own.get("/play/", {"game": lost.public_id})
        assert "exploded" in looks_in(page)
        assert not {"mine", "wrong-flag"} & looks_in(page)
        assert 'id="coach"' not in page.text
        assert "contest is over" in own.get(f"/games/{lost.public_id}/coach/").text
    games.append(retry(own, games[-1]).context["game"])
    move(games[-1], "flag", games[-1].tiles.index("F"))
    win(games[-1])
    for practice in games[1:]:
        for part in ("", "moves/", "rawvf/", "odds/1/", "guesses/0/", "result/"):
            for client in (own, other):
                assert client.get(f"/games/{practice.public_id}/{part}").status_code == 404
    for exported in next(export_games(ada, timezone.now())):
        assert not {"mines", "bbbv", "moves", "start"} & exported.keys()
    day = own.get("/daily/").context
    assert (day["game"], day["rank"], day["streak"].current) == (game, None, 0)
    clock.advance(days=1)
    replays = [client.get(f"/games/{games[1].public_id}/") for client in (own, other)]
    assert [page.status_code for page in replays] == [200, 404]


def test_a_race_is_retried_only_once_it_is_over(ada, bea, ada_client, clock):
    race, game, rival = race_of(ada, bea)
    clock.advance(minutes=1)
    lose(game)
    assert 'id="retry"' not in ada_client.get(race.get_absolute_url()).text
    assert "no running race" in retry(ada_client, game).text
    assert not Game.objects.private().exists()
    lose(rival)
    assert 'id="retry"' in ada_client.get(race.get_absolute_url()).text
    assert retry(ada_client, game).context["game"].mines == game.mines


def test_a_day_is_practised_only_once_its_last_attempt_has_ended(ada, bea, client_of, clock):
    client, day = client_of(bea), f"/daily/{clock.today}/"
    clock.to_midnight(minutes=-1)
    game = daily_game(ada)
    opening = game.tiles
    for _ in range(2):
        assert 'id="practise"' not in client.get(day).text
        assert "once its day is over" in notices_of(client.post(f"{day}practice/", follow=True))
        clock.advance(minutes=2)
    lose(game)
    assert 'id="practise"' in client.get(day).text
    first, again = (client.post(f"{day}practice/", follow=True).context["game"] for _ in range(2))
    assert (first, first.tiles, first.mines) == (again, opening, game.mines)
    win(first)
    assert client.get(day).context["streak"].played == bea.scores.count() == 0
    assert Client().post(f"{day}practice/").url.startswith("/try/?game=")
    assert "no board" in notices_of(client.post("/daily/2020-01-01/practice/", follow=True))
