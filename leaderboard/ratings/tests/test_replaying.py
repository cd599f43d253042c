from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from accounts import deletion
from leaderboard.ratings import recording, replaying, shown, strength
from leaderboard.ratings.models import Change, Ledger, Rating
from leaderboard.ratings.recording import Finish
from leaderboard.ratings.strength import Entrant, Strength
from leaderboard.ratings.tests.rated import note, points, race, work_out
from leaderboard.tests.test_concurrency import at_once
from tests.cast import make_player

START = timezone.now() - timedelta(days=1)


@pytest.fixture(autouse=True)
def _short_steps(monkeypatch):
    monkeypatch.setattr(replaying, "CHANGES_AT_A_TIME", 7)


@pytest.fixture
def players(db):
    return [make_player(f"racer{number}") for number in range(8)]


def play(players, count, seed=0):
    """Note some results, and give them by their codes."""
    random, history = Random(seed), {}
    for number in range(count):
        history[str(number)] = finishes = {
            each.pk: Finish(random.randrange(4), has_left=random.random() < 0.2)
            for each in random.sample(players, random.randint(2, 5))
        }
        recording.record(str(number), finishes, START + timedelta(minutes=number))
    return history


def expected(history, never_played=lambda code, player_id: False):
    """The ratings of a site on which only the other results ever came about."""
    ratings = {}
    for code, finishes in history.items():
        played = {pk: each for pk, each in finishes.items() if not never_played(code, pk)}
        if len(played) > 1:
            before = [ratings.get(pk, (Strength(), 0)) for pk in played]
            entrants = [
                Entrant(old[0], each.order, each.has_left)
                for old, each in zip(before, played.values(), strict=True)
            ]
            for pk, old, new in zip(played, before, strength.after(entrants), strict=True):
                ratings[pk] = (new, old[1] + 1, START + timedelta(minutes=int(code)))
    return {pk: (new.points, results, at) for pk, (new, results, at) in ratings.items()}


def stored():
    rated = Rating.objects.filter(results__gt=0).exclude(player=None)
    return {each.player_id: (each.points, each.results, each.played_at) for each in rated}


def set_void(history, code, player_id, is_void):
    finish = history[code][player_id]._replace(is_void=is_void)
    recording.amend(code, {player_id: finish}, timezone.now())


@pytest.mark.parametrize("seed", range(3))
def test_a_void_gives_the_ratings_of_never_having_played_and_a_restore_undoes_it(players, seed):
    history, random = play(players, 20, seed), Random(seed)
    work_out()
    assert stored() == expected(history)
    results = [(code, pk) for code, finishes in history.items() for pk in finishes]
    voided = set(random.sample(results, 4))
    for result in voided:
        set_void(history, *result, True)
        # The next one comes in the middle of this one's replay.
        replaying.step()
    work_out()
    assert stored() == expected(history, lambda *result: result in voided) != expected(history)
    for result in voided:
        set_void(history, *result, False)
    work_out()
    assert stored() == expected(history)


def test_a_ban_for_cheating_voids_all_results_of_the_player_until_it_is_lifted(players):
    history, cheat = play(players, 15), players[0]
    recording.set_banned_for_cheating(cheat, True, timezone.now())
    work_out()
    assert stored() == expected(history, lambda code, pk: pk == cheat.pk) != expected(history)
    recording.set_banned_for_cheating(cheat, False, timezone.now())
    work_out()
    assert stored() == expected(history)


def test_a_deletion_changes_no_other_rating_not_even_in_a_later_replay(players):
    history, gone = play(players, 15), players[0].pk
    work_out()
    deletion.erase(players[0])
    other = next(pk for pk in history["0"] if pk != gone)
    for is_void in (True, False):
        set_void(history, "0", other, is_void)
        work_out()
    assert stored() == {pk: each for pk, each in expected(history).items() if pk != gone}
    assert not Rating.objects.filter(player=gone).exists()


def test_a_cheat_who_is_deleted_stays_void(ada, bea):
    code = race(ada, bea)
    recording.set_banned_for_cheating(ada, True, timezone.now())
    deletion.erase(ada)
    work_out()
    assert (points(bea), shown.changes_in(code)) == ([None], {})


def test_a_rating_does_not_go_back_in_time_during_a_replay(players):
    history = play(players, 20)
    work_out()
    before, player_id = stored(), next(iter(history["0"]))
    set_void(history, "0", player_id, True)
    after = expected(history, lambda *result: result == ("0", player_id))
    while replaying.step():
        assert all(each in (before[pk], after[pk]) for pk, each in stored().items())


def test_a_result_counts_once_however_often_it_is_noted(ada, bea):
    code = race(ada, bea)
    recording.record(code, {bea.pk: Finish(1), ada.pk: Finish(2)}, timezone.now())
    assert (points(ada, bea), Ledger.objects.get().due_at) == ([1563, 1437], None)


def test_a_step_that_is_killed_as_it_writes_is_made_again(ada, bea, monkeypatch):
    def die(_ids):
        raise SystemExit

    note(ada, bea)
    with monkeypatch.context() as patch:
        patch.setattr(replaying, "_update_ratings", die)
        with pytest.raises(SystemExit):
            replaying.step()
    assert Ledger.objects.get().due_at
    work_out()
    assert points(ada, bea) == [1563, 1437]


def test_a_step_that_a_void_overtakes_writes_nothing(ada, bea, monkeypatch):
    code, after = note(ada, bea), strength.after

    def overtaken(entrants):
        recording.amend(code, {ada.pk: Finish(1, is_void=True)}, timezone.now())
        return after(entrants)

    monkeypatch.setattr(strength, "after", overtaken)
    work_out()
    assert points(ada, bea) == [None, None]


def test_a_long_replay_is_done_in_turns(players, monkeypatch):
    monkeypatch.setattr(replaying, "_LONGEST_TURN_SECONDS", 0)
    history, turns, now = play(players, 10), [], timezone.now()
    while Ledger.objects.filter(due_at__lte=now).exists():
        turns.append(replaying.catch_up(now))
    assert (len(turns) > 1, sum(map(len, turns)) >= 10) == (True, True)
    assert stored() == expected(history)


@pytest.mark.django_db(transaction=True)
def test_no_sum_is_done_inside_a_transaction(ada, bea, monkeypatch):
    after, inside = strength.after, []

    def watched(entrants):
        inside.append(connection.in_atomic_block)
        return after(entrants)

    monkeypatch.setattr(strength, "after", watched)
    race(ada, bea)
    assert inside == [False]


@pytest.mark.django_db(transaction=True)
def test_processes_that_note_and_work_out_at_once_count_each_result_once(players):
    def finish(code):
        finishes = {each.pk: Finish(place) for place, each in enumerate(players)}
        recording.record(code, finishes, START)
        work_out()

    at_once(*[partial(finish, code) for code in "aabcd"])
    alike = {each.pk: Finish(place) for place, each in enumerate(players)}
    once_each = expected({"0" * length: alike for length in range(1, 5)})
    assert (stored(), Change.objects.count()) == (once_each, 4 * len(players))
