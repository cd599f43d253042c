from itertools import accumulate
from random import Random

import pytest

from leaderboard.fair_play import judge


def reveals(gaps):
    return [("reveal", ms) for ms in accumulate(gaps, initial=0)]


def hand(count, seed=1):
    """The gaps of a very strong player: about 160 ms, some under 100 and a few long."""
    random = Random(seed)
    return [round(random.lognormvariate(5.1, 0.4)) for _ in range(count)]


def after_outage(gaps, start, count):
    """`count` moves reach the server together, when the last of them is made."""
    end = start + count
    return [*gaps[:start], sum(gaps[start:end]), *[0] * (count - 1), *gaps[end:]]


@pytest.mark.parametrize(
    ("level", "bbbv", "count"),
    [("easy", 5, 4), ("easy", 28, 21), ("medium", 40, 45), ("hard", 130, 160)],
)
def test_play_at_the_pace_of_the_records_counts(level, bbbv, count):
    assert {judge(level, bbbv, reveals(hand(count, seed))) for seed in range(200)} == {None}


@pytest.mark.parametrize(("level", "count", "burst"), [("easy", 16, 8), ("hard", 170, 30)])
def test_a_short_burst_after_an_outage_counts(level, count, burst):
    assert judge(level, count // 2, reveals(after_outage(hand(count), 5, burst))) is None


def test_flags_before_the_first_reveal_are_no_burst():
    assert judge("easy", 10, [("flag", 0)] * 200 + reveals(hand(12))) is None


def test_a_win_far_under_the_record_is_held():
    assert judge("hard", 100, reveals(hand(80))) == "time"
    assert judge("easy", 5, reveals([0] * 10)) == "time"


def test_clearing_too_much_a_second_is_held():
    assert judge("easy", 40, reveals(hand(12))) == "rate"


@pytest.mark.parametrize(("level", "count"), [("easy", 5), ("easy", 20), ("hard", 250)])
@pytest.mark.parametrize("quickest", [0, 30, 60])
def test_a_solver_at_full_speed_is_held_though_it_waits_first(level, count, quickest):
    random = Random(1)
    gaps = [60_000, *(quickest + random.randrange(20) for _ in range(count))]
    assert judge(level, count, reveals(gaps)) == "rate"


def test_slow_flags_do_not_cover_for_a_solver():
    flags = [("flag", ms) for ms in accumulate(hand(100))]
    rush = [("reveal", flags[-1][1] + 5 * n) for n in range(1, 20)]
    assert judge("easy", 15, [("reveal", 0), *flags, *rush]) == "rate"


def test_a_long_burst_is_held_though_the_rest_is_slow():
    assert judge("hard", 150, reveals([*hand(200), *[20] * 90])) == "rate"


def test_a_metronome_is_held_from_20_gaps_up_though_it_waits_and_jitters():
    beats = [400 + n % 3 * 10 for n in range(19)]
    assert judge("easy", 15, reveals(beats)) is None
    assert judge("easy", 15, reveals([9000, *beats])) == "rhythm"
