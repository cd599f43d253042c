from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts import changes
from games import lifecycle
from games.tests import playing
from games.watching import switch
from games.watching.tests.reading import polled
from leaderboard.tv import live_games
from tests.cast import make_guest, make_player, make_pupil, sign_in


@pytest.fixture
def start(db):
    def started(name, share=0.0, seconds_ago=5):
        """A watched game on the record's board, with this share of its clicks made."""
        player, now = make_player(name), timezone.now()
        switch.turn_on(player, now)
        game = playing.started_game(player, "medium", at=now - timedelta(seconds=seconds_ago))
        tiles = playing.winning_tiles(game)
        for tile in tiles[: int(share * len(tiles))]:
            playing.move(game, "reveal", tile, 1000 * seconds_ago)
        return game

    return started


def live(later=timedelta()):
    return [
        (game.name, game.beats_record) for game in live_games.live_games(timezone.now() + later)
    ]


def test_a_game_is_live_while_it_is_played_and_may_be_watched(start, ada):
    playing.started_game(ada)
    on, paused, banned = start("on"), start("paused"), start("banned")
    lifecycle.set_paused(paused, True, timezone.now())
    changes.ban(banned.player)
    assert live() == [("on", False)]
    assert live(live_games.IDLE) == []
    playing.move(on, "reveal", on.mines.index("*"))
    assert live_games.live_games(on.finished_at)
    assert live(live_games.BETWEEN_GAMES) == []


def test_only_a_ranked_game_that_is_further_than_the_record_was_is_on_its_pace(
    start, ada, settings
):
    settings.SWEEPER_FAIR_PLAY = False
    start("early")
    quick, aided = start("quick", 0.9), start("aided", 0.9)
    start("slow", 0.9, seconds_ago=700)
    lifecycle.make_practice(aided)
    assert not any(beats for _, beats in live())
    playing.won_game(ada, 600_000, "medium")
    assert live() == [("quick", True), ("early", False), ("aided", False), ("slow", False)]
    playing.finish_by_winning(quick, 6000)
    assert live()[0] == ("quick", True)


def test_a_members_only_site_tells_only_its_members(start, ada, bea, settings):
    start("cyd")
    viewers = (make_guest(), bea, ada, make_pupil("pia", ada))
    clients = [Client(), *(sign_in(Client(), viewer) for viewer in viewers)]
    changes.ban(bea)
    assert all("cyd" in polled(live_games.TOPIC, client) for client in clients)
    settings.SWEEPER_MEMBERS_ONLY = settings.SWEEPER_GUESTS = True
    told = [bool(polled(live_games.TOPIC, client)) for client in clients]
    assert told == [False, False, False, True, True]
