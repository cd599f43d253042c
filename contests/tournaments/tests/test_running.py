"""The ticker starts, goes on with and ends a tournament."""

from datetime import timedelta

import pytest

from accounts import changes as account_changes
from contests import dealing, limits, ticker
from contests.rooms import rounds, scoring, topics
from contests.rooms.models import Member
from contests.tests.playing import names_in, notices_of, win
from contests.tournaments import joining, running
from contests.tournaments.models import CalledOff, Total
from contests.tournaments.tests.holding import announce, fresh, game_of, next_round, play_round
from games.refusals import Refusal
from leaderboard.ratings.models import Contest
from tests.cast import make_player


def totals():
    return dict(Total.objects.values_list("member__player__username", "points"))


def test_its_rounds_start_by_themselves_and_it_is_rated_once(mo, ada, bea, clock):
    cup = announce(mo, ada, bea)
    clock.advance(minutes=59, seconds=59)
    assert not cup.rounds.exists()
    play_round(cup, clock, ada, bea)
    assert cup.rounds.get().starts_at == cup.starts_at + limits.COUNTDOWN
    assert fresh(cup).next_round_at == clock.now + limits.BREAK
    assert not Contest.objects.exists()
    play_round(cup, clock, ada, bea)
    assert totals() == {"ada": 300, "bea": 288}
    assert (fresh(cup).ended_at, fresh(cup).due_at) == (clock.now, None)
    assert Contest.objects.get().code == cup.code


def test_a_latecomer_plays_from_the_next_round_if_there_is_one(mo, ada, bea, cyd, clock, client_of):
    cup = announce(mo, ada, bea)
    next_round(cup, clock)
    page = client_of(cyd).post(f"{cup.get_absolute_url()}join/", follow=True)
    assert "You play from the next one" in page.text
    assert game_of(cup, cyd) is None
    win(game_of(cup, ada)), win(game_of(cup, bea))
    next_round(cup, clock)
    assert game_of(cup, cyd).is_in_progress
    page = client_of(mo).post(f"{cup.get_absolute_url()}join/", follow=True)
    assert "too late to join" in notices_of(page)


def test_nobody_waits_long_for_one_who_never_came_and_the_results_leave_them_out(
    mo, ada, bea, cyd, clock, client
):
    cup = announce(mo, ada, bea, cyd, round_count=1, level="hard")
    play_round(cup, clock, ada, bea)
    assert clock.now - cup.starts_at < timedelta(minutes=2)
    assert names_in(client.get(cup.get_absolute_url()).text) == ["ada", "bea"]


@pytest.mark.parametrize("joined", [0, 1])
def test_it_is_called_off_if_fewer_than_two_have_joined(joined, mo, ada, clock, client):
    cup = announce(mo, *[ada][:joined])
    clock.advance(hours=1)
    assert "fewer than two players came" in client.get(cup.get_absolute_url()).text
    assert (cup.rounds.count(), fresh(cup).due_at) == (0, None)


def test_a_banned_player_is_not_one_of_the_two(mo, ada, bea, clock):
    cup = announce(mo, ada, bea)
    account_changes.ban(bea)
    clock.advance(hours=1)
    assert fresh(cup).called_off == CalledOff.TOO_FEW


@pytest.mark.parametrize("round_count", [1, 3])
def test_one_player_alone_wins_nothing(round_count, mo, ada, bea, clock):
    cup = announce(mo, ada, bea, round_count=round_count)
    play_round(cup, clock, ada)
    assert (fresh(cup).called_off, totals()) == (CalledOff.TOO_FEW, {})
    assert not Contest.objects.exists()


def test_a_latecomer_is_the_second_who_came(mo, ada, bea, cyd, clock):
    cup = announce(mo, ada, bea)
    next_round(cup, clock)
    joining.join(cup, cyd, clock.now)
    win(game_of(cup, ada))
    clock.advance(minutes=2)
    assert (fresh(cup).ended_at, fresh(cup).next_round_at) == (None, clock.now + limits.BREAK)


@pytest.mark.parametrize("played", [0, 1])
def test_after_a_short_outage_pages_get_a_break_to_connect_again(played, mo, ada, bea, clock):
    cup = announce(mo, ada, bea)
    for _ in range(played):
        play_round(cup, clock, ada, bea)
    clock.now = fresh(cup).next_round_at
    clock.advance(minutes=14)
    assert cup.rounds.count() == played
    clock.advance(limits.BREAK)
    assert cup.rounds.count() == played + 1


@pytest.mark.parametrize("played", [0, 1])
def test_after_a_long_outage_it_is_called_off_and_says_so(played, mo, ada, bea, clock, client):
    cup = announce(mo, ada, bea)
    for _ in range(played):
        play_round(cup, clock, ada, bea)
    clock.advance(weeks=3)
    for path in ("", "screen/"):
        page = client.get(cup.get_absolute_url() + path).text
        assert ("the site was down" in page, 'id="podium"' in page) == (True, False)
    assert (cup.rounds.count(), totals()) == (played, {})


def test_a_long_outage_within_a_round_calls_it_off_too(mo, ada, bea, clock):
    cup = announce(mo, ada, bea)
    next_round(cup, clock)
    clock.advance(days=2)
    assert fresh(cup).called_off == CalledOff.MISSED
    assert not game_of(cup, ada).is_in_progress


def test_a_deal_that_fails_is_tried_again(mo, ada, bea, clock, monkeypatch):
    def busy(*_):
        raise Refusal("busy", "Busy")

    cup = announce(mo, ada, bea)
    with monkeypatch.context() as patch:
        patch.setattr(dealing, "deal", busy)
        clock.advance(hours=1)
    clock.advance(limits.TICKER_RETRY)
    assert cup.rounds.count() == 1


@pytest.mark.parametrize("meanwhile", ["another process", "called off"])
def test_what_happens_during_a_deal_is_respected(meanwhile, mo, ada, bea, clock, monkeypatch):
    cup, deal = announce(mo, ada, bea, is_weekly=True), dealing.deal

    def slow(*arguments):
        monkeypatch.setattr(dealing, "deal", deal)
        if meanwhile == "called off":
            running.call_off(fresh(cup), CalledOff.BY_HAND, clock.now)
        else:
            clock.advance(limits.TICKER_RETRY)
        return deal(*arguments)

    monkeypatch.setattr(dealing, "deal", slow)
    clock.advance(hours=1)
    assert cup.rounds.count() == (meanwhile == "another process")
    assert cup.series.tournaments.count() == 2


def test_a_late_look_at_a_round_that_has_ended_does_not_stop_the_next(mo, ada, bea, clock):
    cup = announce(mo, ada, bea)
    play_round(cup, clock, ada, bea)
    rounds.review(cup.room_ptr, clock.now)
    ticker.tick(clock.now + limits.BREAK)
    assert cup.rounds.count() == 2


def test_a_rounds_first_moves_share_one_look_for_their_room(
    mo, ada, bea, clock, django_assert_num_queries
):
    cup = announce(mo, ada, bea)
    next_round(cup, clock)
    games = [game_of(cup, player) for player in (ada, bea)]
    with django_assert_num_queries(1):
        for game in games:
            topics.refresh_progress(game)


def test_it_takes_200_and_every_finisher_beats_those_who_did_not_finish(mo, ada, bea, clock):
    cup = announce(mo)
    players = [make_player(f"p{number}") for number in range(limits.MOST_IN_A_TOURNAMENT - 1)]
    Member.objects.bulk_create(Member(room=cup, player=p, seen_at=clock.now) for p in players)
    joining.join(cup, ada, clock.now)
    with pytest.raises(Refusal, match="takes 200 players"):
        joining.join(cup, bea, clock.now)
    next_round(cup, clock)
    assert cup.rounds.get().runs.count() == 200
    assert scoring.points(scoring.Effort(9000, 1, True), 200) == 101
