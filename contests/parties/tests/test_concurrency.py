"""Real threads and commits. SQLite takes turns by itself, so these matter most on PostgreSQL."""

import contextlib
from functools import partial

import pytest

from accounts import merging
from accounts.models import Player
from contests import limits
from contests.parties import hosting, joining, managing
from contests.parties.models import Party
from contests.rooms.models import Run
from contests.tests.partying import game_of, party_of, state_of, table_of
from contests.tests.playing import lose
from games.models import Game
from games.refusals import Refusal
from leaderboard.tests.test_concurrency import at_once
from tests.cast import make_guest

pytestmark = pytest.mark.django_db(transaction=True)


def on_own_copy(action, party, *arguments):
    """As a request would, which reads the party for itself and may be refused."""

    def run():
        with contextlib.suppress(Refusal):
            action(Party.objects.get(pk=party.pk), *arguments)

    return run


def joins(party, nickname, clock):
    return on_own_copy(joining.join, party, make_guest(), nickname, clock.now)


def test_a_nickname_and_the_last_place_each_go_to_one_player(ada, clock):
    party, *_ = party_of(ada, *(f"Pupil {number}" for number in range(38)))
    at_once(*[joins(party, nickname, clock) for nickname in ("Mia", "MIA", "mia")])
    assert party.members.count() == 39
    at_once(*[joins(party, nickname, clock) for nickname in ("Leo", "Zoe", "Max")])
    assert party.members.count() == 40


def test_buttons_pressed_in_two_tabs_act_once(ada, clock):
    party, *_ = party_of(ada, "Mia", "Leo")
    start = on_own_copy(hosting.start_round, party, 1)
    add = on_own_copy(hosting.add_round, party, clock.now, 6)
    at_once(start, start, add, add, joins(party, "Late", clock))
    state = state_of(party)
    assert (state.stage, state.party.round_count, party.members.count()) == ("running-1", 6, 3)
    assert Game.objects.count() == Run.objects.count()


def test_a_round_ends_once_as_its_runs_end_and_a_player_is_removed(ada, clock):
    party, *players = party_of(ada, "Mia", "Leo", "Zoe", lives=1)
    hosting.start_round(party)
    clock.advance(seconds=5)
    losses = [partial(lose, game_of(party, player)) for player in players[:2]]
    removal = on_own_copy(managing.set_removed, party, party.members.last().pk, True, clock.now)
    at_once(*losses, removal)
    clock.advance(limits.UNDO_TIME)
    assert state_of(party).stage == "standings-1"
    assert table_of(party) == [(1, "Mia", 0), (1, "Leo", 0)]


def test_a_guest_who_signs_in_as_a_round_starts_has_a_board(ada, bea):
    party, mia = party_of(ada, "Mia")
    Player.everyone.filter(pk=mia.pk).update(merges_into=bea)
    at_once(on_own_copy(hosting.start_round, party), partial(merging.merge, mia, bea))
    assert game_of(party, bea).is_in_progress
