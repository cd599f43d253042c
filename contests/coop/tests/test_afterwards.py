"""What is kept of a team's game: its replay, each player's history and export."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts import deletion, merging
from accounts.models import Player
from accounts.signals import player_deleting
from accounts.tests.forms import export_of
from contests.coop import hosting
from contests.coop.models import Team
from contests.coop.tests.teaming import playing_team, team_of
from games import engine
from games.models import Game
from games.tests.boards import PROVABLE, PROVEN_MINE, PROVEN_SAFE
from games.tests.playing import won_game
from games.tests.teaming import act, clear, open_on
from leaderboard.models import Score
from tests.cast import make_guest, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def won(ada, bea):
    _, game = playing_team(ada, bea)
    for player in (bea, ada):
        act(game, player, "flag", PROVEN_MINE)
    return clear(game, ada, bea)


def test_it_is_in_each_players_own_history_and_ranks_nobody(won, ada, bea, cyd, client_of):
    solo = won_game(bea)
    for player in (ada, bea):
        assert won.public_id in client_of(player).get(player.get_absolute_url()).text
        assert won.public_id not in client_of(cyd).get(player.get_absolute_url()).text
    for sort, games in (("newest", [solo, won]), ("oldest", [won, solo])):
        page = client_of(bea).get(bea.get_absolute_url(), {"sort": sort}).text
        assert sorted(games, key=lambda game: page.rindex(game.public_id)) == games
    assert [score.game for score in Score.objects.all()] == [solo]


def test_its_replay_names_each_moves_author_for_the_team_alone(won, bea, cyd, client_of):
    address = f"/games/{won.public_id}/"
    page = client_of(bea).get(address).text
    assert 'data-authors="ABAAB' in page
    assert ">ada</bdi>" in page
    for outsider in (client_of(None), client_of(cyd), sign_in(Client(), make_guest())):
        assert outsider.get(address).status_code == 404
    assert client_of(bea).get(f"{address}challenge/").status_code == 404


def test_the_export_has_it_once_with_moves_that_replay(won, ada, bea, client_of):
    for player in (ada, bea):
        data = export_of(client_of(player))
        (game,) = data["games"]
        moves = [move[:3] for move in game["moves"]]
        assert engine.replay(width=5, height=5, mines=game["mines"], moves=moves).status == "won"
        assert len(game["authors"]) == len(moves)
        assert [each["name"] for each in game["team"] if each["is_own"]] == [player.username]
        assert [place["nickname"] for place in data["coop"]] == [player.username]
        assert data["contests"]["races"] == []


def test_the_export_of_a_game_in_progress_has_no_mines(ada, bea, client_of):
    playing_team(ada, bea)
    (game,) = export_of(client_of(bea))["games"]
    assert not game.keys() & {"mines", "moves"}


def test_a_deleted_player_leaves_the_others_their_game_until_the_last_goes(
    won, ada, bea, client_of
):
    deletion.erase(ada)
    page = client_of(bea).get(f"/games/{won.public_id}/").text
    assert "Former player" in page
    assert ">ada<" not in page
    assert Game.objects.get().moves.count() == won.move_count
    deletion.erase(bea)
    assert not Game.objects.exists()


@pytest.mark.parametrize("place", [0, 1])
def test_the_last_player_keeps_the_game_when_two_are_deleted_at_once(ada, bea, cyd, place):
    others = [bea, cyd]
    _, game = playing_team(ada, *others)
    deletion.mark_deleted(ada)
    waiting = [leaving := others.pop(place)]

    def let_the_other_go_first(execute, statement, *rest):
        if waiting and statement.startswith('UPDATE "games_game" SET "player_id"'):
            deletion.mark_deleted(waiting.pop())
            player_deleting.send(Player, player=leaving)
        return execute(statement, *rest)

    with connection.execute_wrapper(let_the_other_go_first):
        deletion.erase(ada)
    Player.everyone.filter(pk=leaving.pk).delete()
    assert not waiting
    assert clear(game, *others).status == "won"


def test_a_game_outlives_the_guest_who_kept_its_row(ada, bea, clock):
    merged, pruned = make_guest(), make_guest()
    games = []
    for guest in (merged, pruned):
        team = team_of(guest, guest, ada)
        hosting.deal(team, guest, "", clock.now)
        games.append(clear(open_on(team.game, guest, PROVABLE), ada))
    merging.promise(merged, bea)
    merging.merge(merged, bea)
    clock.advance(days=40)
    call_command("prune", days=30, stdout=StringIO())
    assert list(Game.objects.shared_with(ada.pk).order_by("pk")) == games
    assert [list(map(str, game.team())) for game in games] == [
        ["Gus", "ada"],
        ["Former player", "ada"],
    ]
    assert not Score.objects.exists()
    assert not bea.tallies.exists()


def test_the_others_play_on_when_the_host_is_deleted(ada, bea):
    team, game = playing_team(ada, bea)
    deletion.erase(ada)
    assert clear(game, bea).status == "won"
    assert team.is_hosted_by(bea)


@pytest.mark.parametrize("has_own_seat", [False, True])
def test_a_guest_who_signs_in_plays_on(ada, bea, has_own_seat):
    guest = make_guest()
    team, game = playing_team(ada, guest, *[bea] * has_own_seat)
    act(game, guest, "flag", PROVEN_MINE)
    merging.promise(guest, bea)
    merging.merge(guest, bea)
    assert act(game, bea, "reveal", PROVEN_SAFE).receipt["count"] == (1 if has_own_seat else 2)
    assert str(game.team()[1]) == ("Former player" if has_own_seat else "Gus")
    assert team.room.members.count() == 2


def test_prune_takes_closed_rooms_and_given_up_boards_but_no_result(ada, clock):
    guest = make_guest()
    _, won = playing_team(ada, guest)
    clear(won, guest)
    team, given_up = playing_team(ada)
    hosting.deal(team, ada, given_up.handle, clock.now, gives_up=True)
    clock.advance(days=40)
    call_command("prune", stdout=StringIO())
    assert not Team.objects.exists()
    assert list(Game.objects.all()) == [won]
    assert Player.everyone.filter(pk=guest.pk).exists()
