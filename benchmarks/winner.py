"""For each line that it reads, a new player wins in several ways, and it prints what each cost.

bench_win runs it on this source and on an earlier commit's, so it uses only what both have.
"""

import json
import sys
import time
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

import django
from django.apps import apps
from django.core.management import call_command
from django.utils import timezone

LONGEST = "The longest Hard game allowed"


def cost_of_a_win(player, time_ms: int, level: str = "easy", idle_moves: int = 0) -> float:
    """The CPU milliseconds of the last move, in a game uneven enough for fair play to count."""
    from games.tests.playing import move, started_game, winning_tiles

    game = started_game(player, level, at=timezone.now() - timedelta(milliseconds=time_ms))
    _add_idle_moves(game, idle_moves)
    *others, last = winning_tiles(game)
    for number, tile in enumerate(others, 1):
        move(game, "reveal", tile, time_ms * number**2 // (len(others) + 1) ** 2)
    start = time.process_time()
    move(game, "reveal", last, time_ms)
    spent = time.process_time() - start
    assert player.scores.get(game=game).standing == "counted"
    return spent * 1000


def _add_idle_moves(game, count: int) -> None:
    """Flags, chords and reveals that open nothing. Stored at once, since making them is slow."""
    from games.models import Move

    mine = game.mines.index("*")
    idle = cycle([("flag", mine), ("chord", 0), ("flag", mine), ("reveal", 0)])
    Move.objects.bulk_create(
        Move(game=game, number=number, action=action, tile=tile, ms=number**2 // 100_000)
        for number, (action, tile) in enumerate(islice(idle, count), game.move_count + 1)
    )
    game.move_count += count
    game.save()


def main() -> None:
    django.setup()
    from tests.cast import make_player

    assert Path(apps.get_app_config("leaderboard").path).parent.samefile("."), "The wrong source."
    call_command("migrate", verbosity=0)
    for turn, _ in enumerate(sys.stdin):
        player = make_player(f"player{turn}")
        times = {
            "A first win": 40_000,
            "A win that is no best": 50_000,
            "A personal best": 30_000,
            "A record": 20_000 - turn,
        }
        costs = {kind: cost_of_a_win(player, time_ms) for kind, time_ms in times.items()}
        costs["A record on Hard"] = cost_of_a_win(player, 90_000 - turn, "hard")
        costs[LONGEST] = cost_of_a_win(player, 95_000, "hard", idle_moves=9200)
        print(json.dumps(costs), flush=True)


if __name__ == "__main__":
    main()
