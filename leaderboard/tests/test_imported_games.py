"""Who sees an imported game, what it counts for, and how long it is kept."""

from datetime import timedelta

from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts import deletion
from games import player_data
from games.engine import LEVELS
from games.imports.tests.files import LOSS, evf, won_file
from games.imports.tests.uploading import imported, share
from games.lessons import losses
from games.models import Game, Move
from games.tests.playing import won_game
from games.tests.studying import address, get
from leaderboard.feed.playing import count_playing
from leaderboard.groups.tests.grouping import make_group
from tests.cast import make_player, make_pupil, sign_in


def sees(player, game):
    client, name = sign_in(Client(), player) if player else Client(), game.public_id
    paths = [address(route, name) for route in ("replay", "moves", "download", "pauses")]
    paths += address("odds", name, 1), f"/games/{name}/result/"
    (status,) = {client.get(path).status_code for path in paths}
    return {200: True, 404: False}[status]


def test_it_is_private_until_shared_and_can_be_made_so_again(ada_client, ada, bea):
    game, root = imported(ada_client), make_player("root", is_staff=True, is_superuser=True)
    assert [sees(each, game) for each in (ada, bea, root, None)] == [True, False, False, False]
    for _tap in range(2):
        share(ada_client, game)
        assert sees(None, game)
    page = get(Client(), "replay", game).text
    assert "From a file of Metasweeper" in page
    assert "delete-import" not in page
    share(ada_client, game, shared=False)
    assert not sees(None, game)


def test_a_pupil_shares_no_further_than_their_groups(client, ada, bea):
    pupil, classmate = make_pupil("pia", ada), make_pupil("paul", ada)
    make_group(ada, pupil, classmate)
    game = imported(sign_in(client, pupil))
    assert not sees(ada, game)
    share(client, game)
    assert [sees(each, game) for each in (ada, classmate, bea, None)] == [True, True, False, False]


def test_only_its_owner_shares_or_deletes_it_and_no_other_kind_of_game(ada_client, bea):
    games = imported(ada_client), won_game(bea)
    for game in games:
        assert share(sign_in(ada_client, bea), game, shared=False).status_code == 404
        ada_client.post(f"/import/delete/?game={game.public_id}")
    assert Game.objects.count() == 2


def test_deleting_asks_first_and_can_be_repeated(ada_client):
    game = imported(ada_client)
    path = f"/import/delete/?game={game.public_id}"
    assert 'value="yes"' in ada_client.get(path).text
    assert game.public_id in ada_client.get("/import/").text
    assert [ada_client.post(path).url for _tap in range(2)] == ["/import/"] * 2
    assert not Move.objects.exists()


def test_it_counts_for_nothing_even_when_shared(ada_client, ada):
    game, now = imported(ada_client, won_file(LEVELS["easy"], 1)), timezone.now()
    imported(ada_client, evf(moves=LOSS, won=False, started=0))
    share(ada_client, game)
    assert not ada.scores.exists()
    assert not ada.tallies.exists()
    assert not losses.latest(ada, now)
    assert not count_playing(now)
    assert game.public_id not in ada_client.get("/players/ada/").text
    assert 'id="challenge"' not in get(ada_client, "replay", game).text
    race = reverse("challenges:challenge", args=[game.public_id])
    assert ada_client.get(race).status_code == 404


def test_it_is_exported_never_pruned_and_deleted_with_its_player(ada_client, ada):
    imported(ada_client, evf(moves=LOSS, won=False))
    Game.objects.update(created_at=timezone.now() - timedelta(days=5000))
    call_command("prune", days=1)
    ((data,),) = player_data.export_games(ada, timezone.now())
    assert (data["kind"], data["origin"], data["is_withheld"]) == ("imported", "Metasweeper", True)
    assert data["moves"] == [["reveal", 0, 0, 0], ["reveal", 3, 1, 900]]
    deletion.erase(ada)
    assert not Game.objects.exists()
