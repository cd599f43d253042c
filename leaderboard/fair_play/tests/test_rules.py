from itertools import accumulate
from random import Random

import pytest

from games.engine import LEVELS, Ahead, Grid, Minefield, Position, deal, look_ahead, play
from leaderboard.fair_play.rules import judge

# Steps that open nothing, as (action, tile).
PADDING = [("flag", 0), ("reveal", 1), ("chord", 1)]


def verdict(level, steps):
    """Judge a game with a step for each gap: a number opens a tile, and a tuple is padding.

    The board is one row in which mines and numbers alternate, so that each reveal clears 1 3BV.
    """
    tiles = iter(range(3, 10_000, 2))
    steps = [("reveal", 1, 0)] + [
        step if isinstance(step, tuple) else ("reveal", next(tiles), step) for step in steps
    ]
    clock = accumulate(gap for _, _, gap in steps)
    moves = [(action, tile, ms) for (action, tile, _), ms in zip(steps, clock, strict=True)]
    width = next(tiles) - 1
    return judge(level, Minefield.with_mines(Grid(width, 1), range(0, width, 2)), moves)


def hand(count, seed=1):
    """The gaps of a very strong player: about 160 ms, some under 100 and a few long."""
    random = Random(seed)
    return [round(random.lognormvariate(5.1, 0.4)) for _ in range(count)]


def after_outage(gaps, start, count):
    """`count` moves reach the server together, when the last of them is made."""
    end = start + count
    return [*gaps[:start], sum(gaps[start:end]), *[0] * (count - 1), *gaps[end:]]


@pytest.mark.parametrize(
    ("level", "count"), [("easy", 4), ("easy", 21), ("medium", 45), ("hard", 160)]
)
def test_play_at_the_pace_of_the_records_counts(level, count):
    assert {verdict(level, hand(count, seed)) for seed in range(100)} == {None}


@pytest.mark.parametrize(("level", "count", "burst"), [("easy", 16, 7), ("hard", 170, 30)])
def test_a_short_burst_after_an_outage_counts_wherever_it_comes(level, count, burst):
    games = (after_outage(hand(count), start, burst) for start in range(count - burst + 1))
    assert {verdict(level, gaps) for gaps in games} == {None}


def test_a_chord_made_in_one_motion_with_its_flag_is_no_rush():
    steps = [step for gap in hand(30) for step in [("flag", 0, 2 * gap), 40]]
    assert verdict("easy", steps) is None


def test_flags_before_the_first_reveal_are_no_burst():
    assert verdict("easy", [*[("flag", 0, 0)] * 200, *hand(12)]) is None


def test_a_win_far_under_the_record_is_held():
    assert verdict("hard", hand(80)) == "time"
    assert verdict("easy", [0] * 10) == "time"


def test_clearing_too_much_a_second_is_held():
    assert verdict("easy", [0, 0, 0, 0, 100, 100, 100, 100]) == "rate"


@pytest.mark.parametrize(("level", "count"), [("easy", 3), ("easy", 20), ("hard", 250)])
@pytest.mark.parametrize("quickest", [0, 30, 60])
def test_a_solver_at_full_speed_is_held_though_it_waits_first(level, count, quickest):
    random = Random(1)
    gaps = [60_000, *(quickest + random.randrange(20) for _ in range(count))]
    assert verdict(level, gaps) == "rate"


def test_a_solver_that_waits_and_then_sends_a_few_moves_each_round_trip_is_held():
    assert verdict("easy", [60_000, *[1, 1, 120] * 4]) == "rate"


@pytest.mark.parametrize("padding", PADDING)
def test_slow_moves_that_open_nothing_do_not_cover_for_a_solver(padding):
    idling = [(*padding, gap) for gap in hand(20)]
    assert verdict("easy", [*idling, *[5] * 12]) == "rate"
    assert verdict("medium", [*idling, *[5] * 10] * 6) == "rate"


def test_a_long_burst_is_held_though_the_rest_is_slow():
    assert verdict("hard", [*hand(200), *[20] * 90]) == "rate"


def test_a_metronome_is_held_from_20_gaps_up_though_it_waits_and_jitters():
    beats = [400 + n % 3 * 10 for n in range(19)]
    assert verdict("easy", beats) is None
    assert verdict("easy", [9000, *beats]) == "rhythm"


def test_a_metronome_that_also_flags_on_the_beat_is_held():
    assert verdict("easy", [400, ("flag", 0, 400), 400] * 7) == "rhythm"


@pytest.mark.parametrize("padding", PADDING)
def test_uneven_moves_that_open_nothing_do_not_cover_for_a_metronome(padding):
    steps = [step for gap in hand(20) for step in [(*padding, gap), 900 - gap]]
    assert verdict("easy", steps) == "rhythm"


def test_a_beat_that_the_round_trip_sets_is_no_metronome():
    """By POST, the moves made while a request is on its way go together in the next."""
    assert verdict("easy", [200] * 30) == "rhythm"
    assert verdict("easy", [*[200] * 15, 0, *[200] * 14]) is None


def won_in_rounds(seed):
    """An Easy board, and lists of clicks that clear it. Each list is proved by those before it."""
    level, rounds = LEVELS["easy"], [[40]]
    minefield = deal(level, 40, Random(seed))
    position = play(Position.untouched(level.grid, level.mines), minefield, "reveal", 40)
    while position.status == "playing":
        if not (reveals := look_ahead(position, minefield, Ahead())[1]):
            return minefield, []
        rounds.append([next(iter(reveal)) for reveal in reveals])
        for tile in rounds[-1]:
            position = play(position, minefield, "reveal", tile)
    return minefield, rounds


def test_an_outage_explains_only_the_moves_that_a_page_allows_without_a_reply():
    verdicts = {}
    for minefield, rounds in map(won_in_rounds, range(60)):
        first, *rest = [tile for tiles in rounds for tile in tiles] or [None]
        burst = [("reveal", tile, 4000 + 2 * n) for n, tile in enumerate(rest)]
        # The first list is sent ahead, and its numbers prove the second.
        beyond = sum(map(len, rounds[3:]))
        if len(rest) >= 6 and (not beyond or beyond > len(rest) / 3):
            found = judge("easy", minefield, [("reveal", first, 0), *burst])
            verdicts.setdefault(bool(beyond), set()).add(found)
    assert verdicts == {False: {None}, True: {"rate"}}
