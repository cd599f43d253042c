from collections import Counter
from random import Random
from statistics import correlation

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leaderboard.ratings.strength import Entrant, Strength, after

PLAYERS, RACES_EACH = 200, 30


def ranks(values):
    in_order = sorted(values)
    return [in_order.index(value) for value in values]


def simulate(seed, sizes, mine_share):
    """A run is its player's skill plus some luck, and a mine puts it behind the rest."""
    random = Random(seed)
    skills = [random.gauss(0, 1) for _ in range(PLAYERS)]
    strengths, played = [Strength()] * PLAYERS, Counter()
    for _ in range(RACES_EACH):
        waiting = random.sample(range(PLAYERS), PLAYERS)
        while waiting:
            size = random.choice(sizes)
            size = len(waiting) if len(waiting) < size + 2 else size
            racers, waiting = waiting[:size], waiting[size:]
            runs = {
                each: (random.random() >= mine_share, skills[each] + random.gauss(0, 0.7))
                for each in racers
            }
            racers.sort(key=runs.get, reverse=True)
            entrants = [Entrant(strengths[each], place) for place, each in enumerate(racers)]
            for each, new in zip(racers, after(entrants), strict=True):
                strengths[each] = new
            played.update(racers)
    assert set(played.values()) == {RACES_EACH}
    return correlation(ranks(skills), ranks([each.points for each in strengths]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("sizes", "mine_share"), [([2], 0), (range(2, 9), 0.1)])
def test_after_30_races_each_ratings_rank_200_players_as_their_skill_does(seed, sizes, mine_share):
    assert simulate(seed, sizes, mine_share) >= 0.9


strengths = st.builds(Strength, st.floats(800, 2400), st.floats(30, 200))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(strengths, st.booleans()), min_size=2, max_size=8))
def test_leaving_is_a_loss_and_never_better_than_coming_last(field):
    entrants = [Entrant(own, place, has_left) for place, (own, has_left) in enumerate(field)]
    stayed_last = [Entrant(e.strength, 99 if e.has_left else e.order) for e in entrants]
    for entrant, new, last in zip(entrants, after(entrants), after(stayed_last), strict=True):
        if entrant.has_left:
            assert new.mu < entrant.strength.mu
            assert new.mu <= last.mu
        else:
            assert new == last


def test_equals_who_tie_keep_their_points():
    assert [each.points for each in after([Entrant(Strength(), 0)] * 3)] == [1500] * 3


def test_a_tournament_of_200_newcomers_is_rated_in_its_order():
    rated = [each.mu for each in after([Entrant(Strength(), -total) for total in range(200)])]
    assert rated == sorted(rated)
    assert rated[0] < 1500 < rated[-1]
