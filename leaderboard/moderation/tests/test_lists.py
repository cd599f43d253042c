from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import Game
from games.tests.playing import started_game, won_game
from leaderboard.moderation import decisions
from leaderboard.moderation.tests.cast import LOG, PLAYERS, QUEUE, SCORES
from tests.cast import make_player

GAMES = "/admin/games/game/"
LISTS = [QUEUE, SCORES, PLAYERS, LOG, GAMES]


def test_no_list_makes_more_queries_for_more_rows(mod_client, moderator):
    def add_rows(name):
        player = make_player(name)
        won_game(player, 200).score.reports.create(reporter=moderator, reason="odd")
        decisions.hide(moderator, won_game(player).score, "Bot")

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert mod_client.get(path).status_code == 200
        return len(made)

    add_rows("first")
    # The site's first page also fills the cache of whose tournament is near.
    queries(QUEUE)
    few = {path: queries(path) for path in LISTS}
    for number in range(4):
        add_rows(f"more{number}")
    assert {path: queries(path) for path in LISTS} == few


def test_no_page_shows_an_unfinished_or_secret_board(root_client, ada, held):
    Game.objects.update(secret_until=timezone.now() + timedelta(hours=1))
    secret, unfinished = held.game, started_game(ada)
    details = [(SCORES, held), (PLAYERS, ada), (GAMES, secret), (GAMES, unfinished)]
    paths = [f"{at}{row.pk}/{view}/" for at, row in details for view in ["change", "delete"]]
    for path in [*LISTS, *paths]:
        page = root_client.get(path, follow=True)
        assert page.status_code == 200
        for giveaway in [secret.mines, unfinished.mines, "3BV", ": reveal", ">Watch<", "data-tile"]:
            assert giveaway not in page.text, path


@pytest.mark.parametrize(
    "address",
    [
        f"{SCORES}?game__mines__startswith=x",
        f"{SCORES}?game__moves__tile=3",
        f"{SCORES}?game__bbbv=9",
        f"{LOG}?score__game__mines__contains=x",
        f"{PLAYERS}?games__mines__startswith=x",
        f"{PLAYERS}?email__startswith=a",
        f"{PLAYERS}?password__startswith=a",
        f"{GAMES}?mines__startswith=x",
        f"{GAMES}?level__exact=%00",
        f"{SCORES}?level__exact=%00",
        f"{SCORES}?player={10**30}",
        f"{SCORES}decide/hide/?ids=1,x",
        f"{SCORES}decide/hide/?ids={10**30}",
        f"{PLAYERS}decide/rename/?ids=1,2",
    ],
)
def test_an_address_cannot_ask_what_the_page_does_not_offer(root_client, address):
    assert root_client.get(address).status_code == 400


@pytest.mark.parametrize("path", LISTS[1:])
@pytest.mark.parametrize("tail", ["?q=%00", "?p=999", "?o=99", "?q=%22", f"{10**30}/change/"])
def test_odd_searches_pages_and_ids_lead_to_a_valid_view(root_client, held, path, tail):
    assert root_client.get(path + tail, follow=True).status_code == 200


def test_a_players_row_leads_to_their_scores_games_and_log(mod_client, moderator, ada, bea):
    for player in [ada, bea]:
        decisions.hide(moderator, won_game(player).score, "Bot")
    for path in [SCORES, GAMES, LOG]:
        assert f"{path}?player={ada.pk}" in mod_client.get(PLAYERS).text
        [row] = mod_client.get(path, {"player": ada.pk}).context["cl"].result_list
        assert row.player == ada
