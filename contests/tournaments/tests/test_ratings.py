"""What a public tournament does to ratings, from its last round to a moderator's decisions."""

import pytest

from accounts import deletion
from contests.tournaments.tests.holding import announce, fresh, game_of, play_round
from leaderboard.moderation import decisions
from leaderboard.ratings import strength
from leaderboard.ratings.models import Rating
from tests.cast import make_player


def as_newcomers(*names):
    """The points of players who finished their first contest in this order."""
    entrants = [strength.Entrant(strength.Strength(), order) for order, _ in enumerate(names)]
    return {name: new.points for name, new in zip(names, strength.after(entrants), strict=True)}


def ratings(clock):
    clock.advance()
    rated = Rating.objects.filter(results__gt=0).exclude(player=None)
    return dict(rated.values_list("player__username", "points"))


@pytest.fixture
def cup(mo, ada, bea, cyd, clock):
    """bea wins the last round but not the tournament, and dan never comes."""
    cup = announce(mo, ada, bea, cyd, make_player("dan"), round_count=3)
    for order in ((ada, bea, cyd), (ada, bea, cyd), (bea, ada, cyd)):
        assert ratings(clock) == {}
        play_round(cup, clock, *order)
    clock.advance()
    assert fresh(cup).ended_at
    return cup


def test_the_points_of_all_rounds_decide_and_the_absent_are_left_out(cup, clock):
    assert ratings(clock) == as_newcomers("ada", "bea", "cyd")


def test_a_hidden_win_voids_its_players_tournament_until_it_is_restored(cup, mo, ada, clock):
    score = game_of(cup, ada).score
    decisions.hide(mo, score, "A script")
    assert ratings(clock) == as_newcomers("bea", "cyd")
    decisions.restore(mo, score, "A hand after all")
    assert ratings(clock) == as_newcomers("ada", "bea", "cyd")


def test_a_ban_voids_it_and_a_deletion_moves_nobody(cup, mo, ada, bea, clock):
    decisions.ban(mo, ada, "A script")
    assert ratings(clock) == as_newcomers("bea", "cyd")
    decisions.unban(mo, ada, "A hand after all")
    deletion.erase(bea)
    all_three = as_newcomers("ada", "bea", "cyd")
    assert ratings(clock) == {name: all_three[name] for name in ("ada", "cyd")}


def test_a_decision_after_a_deletion_keeps_the_deleted_players_part(cup, mo, ada, bea, clock):
    deletion.erase(bea)
    decisions.hide(mo, game_of(cup, ada).score, "A script")
    assert ratings(clock) == {"cyd": as_newcomers("bea", "cyd")["cyd"]}
