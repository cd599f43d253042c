"""Contests end because their time is up. tests/stack has the same with real processes."""

import asyncio
from datetime import timedelta

from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext

from contests import limits, ticker
from contests.daily.models import DailyBoard
from contests.parties import hosting
from contests.races import quick
from contests.rooms.models import Room, Round
from contests.tests.partying import party_of
from contests.tests.playing import daily_game, race_of
from games.models import Game
from games.tests.playing import finish_by_winning
from live import topics


def stored():
    return [
        list(model.objects.order_by("pk").values()) for model in (Room, Round, DailyBoard, Game)
    ]


def test_a_tick_with_nothing_due_is_one_query_through_indexes(ada, bea, clock):
    race_of(ada, bea)
    daily_game(ada)
    with CaptureQueriesContext(connection) as queries:
        ticker.tick(clock.now)
    (query,) = queries
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # It would rather read the whole of tables as small as these.
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {query['sql']}")
        plan = str(cursor.fetchall())
    assert "contests_room_due_at" in plan
    assert "contests_dailyboard_due_at" in plan


def test_no_page_ends_a_contest_and_the_ticker_ends_them_all(ada, bea, ada_client, clock):
    race, *_ = race_of(ada, bea)
    party, _ = party_of(ada, "Mia")
    hosting.start_round(party)
    day = daily_game(ada).attempt.board.day
    clock.now += timedelta(days=1)
    before = stored()
    pages = [race.get_absolute_url(), party.get_absolute_url(), f"/daily/{day}/"]
    parts = [f"{pages[0]}place/", f"{pages[1]}screen/", f"{pages[2]}mine/"]
    for path in ("/leaderboard/", "/races/", "/daily/", *pages, *parts):
        assert ada_client.get(path).status_code == 200
    topics.snapshot("feed.latest")
    assert stored() == before

    ticker.tick(clock.now)
    assert not Game.objects.in_progress().exists()
    assert list(Round.objects.values_list("is_over", "room__due_at")) == [(True, None)] * 2
    assert DailyBoard.objects.values_list("is_over", "due_at").get() == (True, None)


def test_no_page_starts_an_open_race(ada, bea, ada_client, clock):
    race = [quick.enter(player, clock.now) for player in (ada, bea)][-1]
    clock.now += limits.PUBLIC_START_AFTER
    ada_client.post(f"{race.get_absolute_url()}role/", {"role": "starting"})
    assert not Game.objects.exists()
    ticker.tick(clock.now)
    assert Game.objects.count() == 2


def test_a_start_that_fell_due_while_the_site_was_down_is_called_off(ada, bea, clock):
    for player in (ada, bea):
        quick.enter(player, clock.now)
    clock.advance(hours=1)
    assert (Game.objects.count(), Room.objects.get().due_at) == (0, None)


def test_a_race_ends_although_the_site_died_just_after_its_last_move(ada, bea, clock):
    race, *games = race_of(ada, bea)
    for game in games:
        # What waits for the commit never runs.
        finish_by_winning(game, 5000)
    assert not race.rounds.get().is_over
    clock.advance(limits.REVIEW_EVERY)
    assert race.rounds.get().is_over


def test_each_attempt_at_the_daily_board_ends_at_its_own_time(ada, bea, clock):
    daily_game(ada)
    clock.advance(minutes=10)
    daily_game(bea)
    for minutes, playing in ((19, 2), (1, 1), (9, 1), (1, 0)):
        clock.advance(minutes=minutes)
        assert Game.objects.in_progress().count() == playing


def test_a_row_that_cannot_be_claimed_waits_and_holds_up_no_other(monkeypatch, clock, caplog):
    rows, attended = [ticker.Due("room", pk, clock.now) for pk in (1, 2)], []

    def attend(due, now):
        attended.append(due.pk)
        if due.pk == 1:
            raise OperationalError("database or disk is full")
        return True

    async def five_ticks():
        ticking = asyncio.create_task(ticker._keep_ticking())
        while attended.count(2) < 5:
            await asyncio.sleep(0.005)
        ticking.cancel()

    monkeypatch.setattr(limits, "TICK", timedelta(milliseconds=5))
    monkeypatch.setattr(limits, "TICKER_RETRY", timedelta(hours=1))
    monkeypatch.setattr(ticker, "_find_due", lambda now: rows)
    monkeypatch.setattr(ticker, "_attend", attend)
    asyncio.run(asyncio.wait_for(five_ticks(), 30))
    assert (attended.count(1), caplog.text.count("disk is full")) == (1, 1)
