import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.management import call_command
from django.test import Client

from accounts import deletion
from accounts.models import Player
from contests.challenges import recordings
from contests.daily import attempts
from contests.rooms import rounds
from contests.tests.playing import race_of
from games import engine
from games.engine import Action, Grid, Minefield
from games.kinds import Kind
from games.models import Game, State
from games.play import moves
from games.tests import playing
from leaderboard import scores
from leaderboard.models import Score, Standing, Tally
from tests.cast import PASSWORD, claim_guest, make_guest, make_player, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def win(ada):
    return playing.won_game(ada, 20_000)


def address(game, rest="challenge/"):
    return f"/games/{game.public_id}/{rest}"


def take(client, recorded, **fields):
    response = client.post(address(recorded, "challenge/start/"), fields)
    return Game.objects.get(public_id=response.url.partition("?game=")[2])


def words(response):
    return " ".join(unescape(re.sub(r"<[^>]+>", "", response.text)).split())


def points_of(client, game):
    return json.loads(
        re.search(r'data-points="(.*?)"', client.get(address(game, "ghost/")).text)[1]
    )


def test_a_challenge_has_the_recordings_board_and_first_tile_whatever_came_before_it(ada, client):
    game = playing.new_game(ada)
    for action in ("flag", "reveal", "flag"):
        playing.move(game, action, 3)
    dealt = playing.started_game(make_player("dealer"), first=40).minefield
    moves.make_move(game, Action.REVEAL, 40, game.created_at, dealt)
    opening = game.position
    playing.finish_by_winning(game, 9_000)

    taken = take(client, game)
    assert (taken.mines, taken.tiles, taken.mode) == (game.mines, opening.tiles, "classic")
    assert taken.player.is_guest
    points = points_of(client, game)
    assert [points[0], points[-1]] == [[0, round(opening.progress, 4)], [9_000, 1]]
    assert points == sorted(points)


def test_no_time_on_a_seen_board_is_ranked_counted_or_held(win, bea, client_of, settings):
    settings.SWEEPER_FAIR_PLAY = True
    taken = playing.finish_by_winning(take(client_of(bea), win), 50)
    assert (taken.status, taken.ranked) == (State.WON, False)
    assert not Score.objects.filter(player=bea).exists()
    assert not Tally.objects.filter(player=bea).exists()
    assert "could be seen beforehand" in words(Client().get(address(taken)))


def test_a_guests_challenge_gets_no_score_when_it_comes_to_an_account(win, bea, client):
    taken = playing.finish_by_winning(take(client, win), 5_000)
    client.post("/", {"login": "bea", "password": PASSWORD})
    claim_guest(client)
    assert bea.games.get() == taken
    assert not bea.scores.exists()
    assert "bea cleared Easy in 5.000 s" in words(Client().get(address(taken)))


def test_starting_twice_or_starting_again_twice_leaves_one_game(win, client):
    first = take(client, win)
    assert take(client, win) == first
    second = take(client, win, given_up=first.public_id)
    assert take(client, win, given_up=first.public_id) == second != first
    assert list(Game.objects.in_progress()) == [second]
    assert client.get(address(win), {"game": first.public_id}).context["game"] == second


def test_a_challenge_leaves_the_solo_game_alone(win, bea, client_of):
    solo = playing.started_game(bea)
    take(client_of(bea), win)
    assert bea.games.solo().in_progress().get() == solo


def test_a_finished_challenge_is_shown_only_to_its_player_and_by_its_address(win, client):
    taken = playing.finish_by_winning(take(client, win), 5_000)
    named = {"game": taken.public_id}
    assert 'data-status="won"' in client.get(address(win), named).text
    for response in (client.get(address(win), {"game": "\0"}), Client().get(address(win), named)):
        assert 'data-status="idle"' in response.text
    assert Client().get(address(taken, "comparison/")).status_code == 404


@pytest.mark.parametrize(
    ("time_ms", "said"),
    [
        (18_500, "You beat ada, who took 20.000 s, by 1.500 s."),
        (20_001, "ada was faster by 0.001 s, and took 20.000 s."),
        (20_000, "A tie: ada took 20.000 s too."),
    ],
)
def test_the_result_compares_and_a_guests_link_works_for_its_receiver(
    win, ada, client, client_of, time_ms, said
):
    taken = playing.finish_by_winning(take(client, win), time_ms)
    result = client.get(address(taken, "comparison/"))
    assert said in words(result)
    assert f'value="http://testserver{address(taken)}"' in result.text
    receiver = client_of(ada)
    assert "the answer to ada’s 20.000 s" in words(receiver.get(address(taken)))
    assert take(receiver, taken).mines == win.mines
    assert points_of(receiver, taken)[-1] == [time_ms, 1]


def test_a_loss_is_compared_by_progress_and_has_no_link(win, client):
    taken = take(client, win)
    playing.move(taken, "reveal", taken.mines.index("*"), 3_000)
    result = client.get(address(taken, "comparison/"))
    assert re.search(r"You opened [\d.]+% of the safe tiles. ada cleared", words(result))
    assert "send-back" not in result.text


def test_a_link_unfurls_except_on_a_members_only_site(win, client, settings):
    for path in (address(win), address(win, "")):
        assert 'og:title" content="ada cleared Easy in 20.000 s"' in client.get(path).text
    settings.SWEEPER_MEMBERS_ONLY = True
    for path in (address(win), address(win, ""), address(win, "ghost/")):
        page = client.get(path, follow=True).text
        assert "og:title" not in page
        assert "20.000" not in page


def test_the_preview_of_a_challenges_win_says_that_its_board_was_known(win, client):
    taken = playing.finish_by_winning(take(client, win), 50)
    previews = [
        re.search(r'og:description"\s+content="(.*?)"', Client().get(address(game)).text)[1]
        for game in (win, taken)
    ]
    assert ["could be seen beforehand" in preview for preview in previews] == [False, True]


def test_a_race_win_can_be_raced_only_once_the_race_is_over(ada, bea, client_of, clock):
    race, game, _ = race_of(ada, bea)
    clock.advance(seconds=30)
    won, rival = playing.finish_by_winning(game, 20_000), client_of(bea)
    assert rival.get(address(won)).status_code == 404
    assert rival.get(address(won, "ghost/")).status_code == 404
    assert rival.post(address(won, "challenge/start/")).status_code == 404
    rounds.end(race, clock.now)
    assert take(rival, won).mines == won.mines


def test_a_ghost_goes_by_its_players_present_name(win, client):
    take(client, win)
    Player.objects.filter(pk=win.player_id).update(username="adele")
    assert "Recording adele 20.000 s" in words(client.get(address(win)))
    assert "Recording adele 20.000 s" in pace(client, "record")


def test_without_guests_a_visitor_is_asked_to_sign_in(win, client, settings):
    settings.SWEEPER_GUESTS = False
    assert "Sign in to play" in client.get(address(win)).text
    assert client.post(address(win, "challenge/start/")).url == f"/?next={address(win)}"


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda win: scores.set_standing(win.score, Standing.HELD),
        lambda win: scores.set_standing(win.score, Standing.HIDDEN),
        lambda win: Player.objects.filter(pk=win.player_id).update(status="banned"),
        lambda win: deletion.mark_deleted(win.player),
        lambda win: deletion.erase(win.player),
    ],
    ids=["held", "hidden", "banned", "being deleted", "deleted"],
)
def test_a_withdrawn_win_is_no_ghost_anywhere(win, client, clock, withdraw):
    taken = playing.finish_by_winning(take(client, win), 5_000)
    assert 'id="challenge"' in client.get(address(win, "")).text
    withdraw(win)
    assert 'id="challenge"' not in client.get(address(win, "")).text
    assert client.get(address(win)).status_code == 404
    assert client.get(address(win, "ghost/")).status_code == 404
    assert client.post(address(win, "challenge/start/")).status_code == 404
    assert "no longer available" in client.get(address(taken, "comparison/")).text
    assert "ada’s" not in words(Client().get(address(taken)))
    assert "20.000" not in pace(client, "record")
    assert recordings.near_pace(None, "easy", clock.now) is None


def test_a_daily_win_can_be_raced_only_once_its_board_is_public(ada, client_of, clock):
    attempts.start(ada)
    won, client = playing.finish_by_winning(ada.games.get(), 90_000), client_of(ada)
    assert client.get(address(won)).status_code == 404
    assert client.get(address(won, "ghost/")).status_code == 404
    assert client.post(address(won, "challenge/start/")).status_code == 404
    clock.advance(days=2)
    assert take(client, won).mines == won.mines


def test_a_loss_and_a_win_by_the_first_tile_cannot_be_raced(ada, clock):
    level = engine.Level("custom", Grid(5, 5), 1)
    at_once = playing.started_game(ada, level, minefield=Minefield.with_mines(level.grid, [24]))
    assert at_once.status == State.WON
    for game in (at_once, playing.lost_game(ada)):
        assert recordings.find(game.public_id, clock.now) is None


def test_share_gives_the_link_or_says_why_there_is_none(win, ada, client_of):
    client = client_of(ada)
    assert f"http://testserver{address(win)}" in client.get(address(win, "share/")).text
    scores.set_standing(win.score, Standing.HELD)
    assert "held for review" in client.get(address(win, "share/")).text


def test_prune_deletes_only_old_unfinished_challenges(win, client, clock):
    finished = playing.finish_by_winning(take(client, win), 5_000)
    take(client, win, given_up=take(client, win).public_id)
    Game.objects.update(created_at=clock.now - timedelta(days=31))
    recent = take(Client(), win)
    call_command("prune")
    assert set(Game.objects.filter(kind=Kind.CHALLENGE)) == {finished, recent}


def pace(client, chosen, level="easy"):
    return words(client.get("/play/pace/", {"pace": chosen, "level": level, "mode": "classic"}))


def test_the_pace_is_the_players_best_or_the_record(win, ada, bea, client_of):
    playing.won_game(ada, 30_000)
    playing.won_game(bea, 10_000)
    client = client_of(ada)
    assert "Recording ada 20.000 s" in pace(client, "best")
    assert "Recording bea 10.000 s" in pace(client, "record")
    assert "Win a game on this level" in pace(client, "best", "hard")
    assert pace(client, "off") == pace(client, "best", "custom") == ""


def test_a_guests_best_sets_their_pace(win, client):
    sign_in(client, guest := make_guest())
    playing.won_game(guest, 40_000)
    playing.won_game(guest, 35_000)
    playing.finish_by_winning(take(client, win), 5_000)
    assert "Recording Guest 35.000 s" in pace(client, "best")


def test_the_win_offered_is_near_the_players_own_pace(win, ada, clock, django_assert_num_queries):
    assert recordings.near_pace(ada, "hard", clock.now) is None
    assert recordings.near_pace(ada, "easy", clock.now) == win
    others = {
        seconds: playing.won_game(make_player(f"player{seconds}"), seconds * 1000, mode=mode)
        for seconds, mode in [(5, "classic"), (22, "no-guess"), (40, "classic"), (65, "classic")]
    }
    with django_assert_num_queries(6):
        assert recordings.near_pace(ada, "easy", clock.now) == others[22]
    assert recordings.near_pace(None, "easy", clock.now) == others[65]
