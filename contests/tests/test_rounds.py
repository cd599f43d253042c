"""Races without a lobby, from which parties are made."""

import pytest

from accounts.models import Player
from contests import dealing
from contests.models import Race
from contests.races import news, running, standings
from contests.races.signals import race_ended, round_changed
from contests.tests.playing import clear_some, win
from games import engine


@pytest.fixture
def guest(db, clock):
    return Player.everyone.create(username="guest 1", status="guest", guest_seen_at=clock.now)


def round_of(clock, *players):
    board = dealing.deal(engine.LEVELS["medium"], players[0].pk)
    race = running.start_round("abc234", "medium", players, board, clock.now, lives=3)
    clock.advance(seconds=3)
    return race, *(running.game_of(race, player.pk) for player in players)


def test_a_guest_can_run_alone_and_win_under_a_nickname(guest, clock):
    race, game = round_of(clock, guest)
    running.end_if_due(race, clock.now)
    assert (race.is_over, game.lives) == (False, 3)
    win(game)
    (run,) = standings.runs(race, clock.now, {guest.pk: "Zoë"})
    assert (run.rank, run.player_id, run.name, run.progress) == (1, guest.pk, "Zoë", 1)


def test_a_round_has_no_page_or_topic_of_its_own(ada, ada_client, clock):
    race, _ = round_of(clock, ada)
    assert ada_client.get(f"/races/{race.code}/").status_code == 404
    assert ada_client.get("/races/").context["own_races"] == []
    assert news.race_snapshot(race.code) is None


def test_ending_a_round_keeps_times_and_progress_and_is_told_once(ada, guest, clock):
    race, game, _ = round_of(clock, ada, guest)
    heard = []

    def hear(signal, race=None, party_code=None, **_):
        heard.append(race or party_code)

    race_ended.connect(hear)
    round_changed.connect(hear)
    clear_some(game, 5)
    assert set(heard) == {"abc234"}
    clock.advance(seconds=20)
    for stale in (race, Race.objects.get()):
        running.end(stale, clock.now)
    assert heard.count(race) == 1
    run = standings.runs(race, clock.now)[0]
    assert (run.status, run.progress) == ("stopped", game.position.progress)
    game.refresh_from_db()
    assert (game.time_ms, game.finished_at, game.is_secret(clock.now)) == (20_000, clock.now, False)
