import math
from datetime import timedelta
from itertools import accumulate, pairwise
from random import Random

import pytest
from django.utils import timezone

from accounts.tests.forms import export_of
from games import engine
from games.engine import Action, Position, Status
from games.tests.playing import move, started_game, winning_tiles
from leaderboard.fair_play import evidence
from leaderboard.moderation import decisions
from leaderboard.moderation.models import QueuedScore
from leaderboard.moderation.tests.cast import QUEUE, case_of, client_of, make_moderator
from leaderboard.rankings.ranking import all_time
from tests.cast import make_player

# Each gives the milliseconds before a move that goes so many tiles.
SOLVERS = {
    "uniform": lambda random, _: random.uniform(150, 600),
    "normal": lambda random, _: max(random.gauss(300, 100), 90),
    "lognormal": lambda random, _: random.lognormvariate(5.5, 0.5),
    "exponential": lambda random, _: 80 + random.expovariate(1 / 250),
    "pauses": lambda random, _: random.uniform(120, 300) + 2000 * (random.random() < 0.08),
}
SOLVER = SOLVERS["uniform"]


def hand(random, tiles):
    return (150 + 120 * math.log2(1 + tiles)) * random.lognormvariate(0, 0.25)


def timed(grid, tiles, wait, random):
    distances = (math.dist(grid.place(a), grid.place(b)) for a, b in pairwise(tiles))
    times = accumulate((round(wait(random, distance)) for distance in distances), initial=0)
    return [("reveal", tile, ms) for tile, ms in zip(tiles, times, strict=True)]


def played(level, wait, seed):
    """A win that goes to one of the nearest safe tiles each time."""
    random, level = Random(seed), engine.LEVELS[level]
    minefield, grid = engine.deal(level, 0, random), level.grid
    position, tiles = Position.untouched(grid, level.mines), [0]
    safe = [tile for tile in range(grid.size) if tile not in minefield.mines]
    while (
        position := engine.play(position, minefield, Action.REVEAL, tiles[-1])
    ).status != Status.WON:
        here, safe = grid.place(tiles[-1]), [tile for tile in safe if position.tiles[tile] == "."]
        tiles.append(random.choice(sorted(safe, key=lambda t: math.dist(here, grid.place(t)))[:12]))
    return minefield, timed(grid, tiles, wait, random)


def win(player, wait, level="hard", seed=1, deliver=lambda ms: ms):
    started = timezone.now() - timedelta(hours=3) + timedelta(minutes=5 * seed)
    game = started_game(player, level, at=started, seed=seed)
    for _, tile, ms in timed(game.grid, [0, *winning_tiles(game)], wait, Random(seed))[1:]:
        move(game, "reveal", tile, deliver(ms))
    return game.score


@pytest.mark.parametrize("solver", SOLVERS)
def test_solvers_with_random_waits_are_unlike_a_hand(solver):
    verdicts = [evidence.measure(*played("hard", SOLVERS[solver], n)).verdict for n in range(10)]
    assert verdicts.count("unlike-a-hand") >= 9


def test_a_hand_is_never_unlike_one_however_its_moves_are_batched():
    for seed in range(8):
        minefield, moves = played("medium", hand, seed)
        for period in (1, 100, 300, 1000, 3000):
            late = [(action, tile, math.ceil(ms / period) * period) for action, tile, ms in moves]
            assert evidence.measure(minefield, late).verdict != "unlike-a-hand"


def test_a_low_figure_says_nothing_when_some_moves_came_in_one_message():
    """Without a socket, a page has one request in flight. A fast hand then keeps its beat."""
    minefield, moves = played("hard", SOLVER, 1)
    assert evidence.measure(minefield, moves).verdict == "unlike-a-hand"
    for index in range(10, len(moves), 35):
        moves[index] = (*moves[index][:2], moves[index - 1][2])
    assert evidence.measure(minefield, moves).verdict == "bunched"


def test_moves_that_change_nothing_and_flags_before_the_clock_are_left_out():
    minefield, moves = played("medium", hand, 1)
    flags = [("flag", tile, 0) for tile in sorted(minefield.mines)[:3]]
    padded = [each for made in moves for each in (made, ("reveal", 0, made[2]))]
    assert evidence.measure(minefield, flags + padded) == evidence.measure(minefield, moves)


def test_a_doubted_record_stays_ranked_and_waits_until_it_is_decided(ada, ada_client):
    moderator, score = make_moderator(), win(ada, SOLVER)
    assert (score.standing, score.hold_reason) == ("counted", "distance")
    assert [entry.name for entry in all_time("hard", "classic").top(timezone.now())] == ["ada"]
    result = ada_client.get(f"/games/{score.game.public_id}/result/").text
    assert "Personal best" in result
    assert "review" not in result
    assert [score["hold_reason"] for score in export_of(ada_client)["scores"]] == [""]
    assert case_of(score) in client_of(moderator).get(QUEUE, {"reason": "distance"}).text
    assert 'data-verdict="unlike-a-hand"' in client_of(moderator).get(case_of(score)).text
    decisions.approve(moderator, score, "Seen it")
    assert not QueuedScore.objects.exists()


def test_only_a_win_that_enters_an_all_time_top_3_is_queued(ada, bea):
    for name in ("cy1", "cy2", "cy3"):
        win(make_player(name), lambda *step: hand(*step) * 0.8, "medium")
    win(ada, lambda *step: SOLVER(*step) * 3, "medium")
    assert not QueuedScore.objects.exists()
    fast = win(bea, lambda *step: SOLVER(*step) * 0.6, "medium")
    win(bea, lambda *step: SOLVER(*step) * 0.7, "medium")
    assert [score.pk for score in QueuedScore.objects.all()] == [fast.pk]


def test_short_wins_are_judged_together(ada, bea):
    for seed in range(1, 10):
        win(ada, lambda *step: SOLVER(*step) * 4, "easy", seed)
        win(bea, lambda *step: hand(*step) * 4, "easy", seed)
    record = win(ada, SOLVER, "easy", 10)
    win(bea, hand, "easy", 10)
    assert QueuedScore.objects.filter(pk=record.pk).exists()
    assert not QueuedScore.objects.filter(player=bea).exists()
    plots = client_of(make_moderator()).get(case_of(record)).context["plots"]
    assert [plot.evidence.verdict for plot in plots] == ["too-few", "unlike-a-hand"]


def test_nothing_is_queued_with_fair_play_off(ada, settings):
    settings.SWEEPER_FAIR_PLAY = False
    assert not win(ada, SOLVER, "medium").hold_reason


@pytest.mark.parametrize("arrival_ms", [0, 20_000])
def test_a_win_through_an_outage_is_told_of_the_connection(ada, ada_client, arrival_ms):
    score = win(ada, hand, "easy", deliver=lambda _: arrival_ms)
    result = ada_client.get(f"/games/{score.game.public_id}/result/").text
    assert "The connection kept this time from being ranked." in result
    assert score.get_hold_reason_display() not in result


def test_another_held_win_is_told_no_reason(ada, ada_client):
    score = win(ada, lambda *_: 400, "medium")
    result = ada_client.get(f"/games/{score.game.public_id}/result/").text
    assert "held for review" in result
    assert "connection" not in result
    assert score.get_hold_reason_display() not in result
