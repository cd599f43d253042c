"""A round in any kind of room."""

import pytest

from contests import dealing
from contests.races import lists
from contests.rooms import changes, members, rounds, standings, topics
from contests.rooms.models import Room, RoomKind
from contests.tests.playing import clear_some, win
from games import engine
from tests.cast import make_guest


@pytest.fixture
def guest(db):
    return make_guest()


def round_of(clock, *players):
    room = Room(kind=RoomKind.PARTY, level="medium", lives=3, created_at=clock.now)
    changes.save(room, clock.now)
    with changes.changing(room, clock.now):
        listed = [members.add(room, player, clock.now, nickname="Zoë") for player in players]
        board = dealing.deal(engine.LEVELS["medium"], players[0].pk)
        rounds.start(room, "medium", listed, board, clock.now)
    clock.advance(seconds=3)
    return room, *(rounds.game_of(room, player.pk) for player in players)


def test_a_guest_can_run_alone_and_win_under_a_nickname(guest, clock):
    room, game = round_of(clock, guest)
    rounds.review(room, clock.now)
    assert (room.latest_round.is_over, game.lives) == (False, 3)
    win(game)
    (run,) = standings.of(room.rounds.get())
    assert (run.place, run.player_id, run.name, run.progress) == (1, guest.pk, "Zoë", 1)


def test_a_partys_round_has_no_page_or_topic_of_a_race(ada, ada_client, clock):
    room, _ = round_of(clock, ada)
    assert ada_client.get(f"/races/{room.code}/").status_code == 404
    assert ada_client.get("/races/").context["own_races"] == []
    assert lists.race_snapshot(room.code) is None


def test_ending_a_round_keeps_times_and_progress_and_is_told_once(ada, guest, clock, pushes):
    room, game, _ = round_of(clock, ada, guest)
    topic, stale = topics.signed(topics.PARTY, room.code), Room.objects.get()
    assert topic in pushes(lambda: clear_some(game, 5))
    progress = standings.of(stale.running_round)[0].progress
    clock.advance(seconds=20)
    told = [
        topic in pushes(lambda copy=copy: rounds.end(copy, clock.now)) for copy in (room, stale)
    ]
    assert told == [True, False]
    run = standings.of(room.latest_round)[0]
    assert (run.status, run.progress) == ("stopped", progress)
    assert progress > 0
    game.refresh_from_db()
    assert (game.time_ms, game.finished_at, game.is_secret(clock.now)) == (20_000, clock.now, False)
