"""How a profile slows down when its player has ten times the games, on SQLite."""

import argparse
import os
import sys
import tempfile
import time
from datetime import timedelta
from random import Random
from statistics import median

import django

GROWTH, MOST_SLOWING, ROUNDS = 10, 2, 9
# The player has one game on Hard, their first, so a filter for it passes over all the others.
QUERIES = (
    *("", "sort=oldest", "sort=time", "sort=rate", "result=won", "result=lost"),
    *("board=hard", "board=hard&result=won"),
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="1,000 to 10,000 games")
    few = 1000 if parser.parse_args().quick else 10_000
    with tempfile.TemporaryDirectory(prefix="sweeper-bench-") as folder:
        for name in [name for name in os.environ if name.startswith("SWEEPER_")]:
            del os.environ[name]
        os.environ.update(DATABASE_URL="", REDIS_URL="", SWEEPER_DATA_DIR=folder)
        os.environ["DJANGO_SETTINGS_MODULE"] = "sweeper_site.settings"
        django.setup()
        return 0 if _compare((few, few * GROWTH)) else 1


def _compare(sizes: tuple[int, int]) -> bool:
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    for size in sizes:
        _fill(size)
    client, within = Client(headers={"host": "localhost"}), True

    def cpu_ms(size: int, query: str) -> float:
        start = time.process_time()
        if (status := client.get(f"/players/p{size}/?{query}").status_code) != 200:
            raise AssertionError(f"{query} answered {status}.")
        return (time.process_time() - start) * 1000

    print(f"{'Median CPU ms, by games':<26}{sizes[0]:>9,}{sizes[1]:>9,}{'ratio':>8}{'limit':>7}")
    for query in QUERIES:
        turns = [[cpu_ms(size, query) for size in sizes] for _ in range(ROUNDS)]
        small, large = map(median, zip(*turns, strict=True))
        within &= large / small <= MOST_SLOWING
        print(f"?{query:<25}{small:>9.1f}{large:>9.1f}{large / small:>8.2f}{MOST_SLOWING:>7}")
    return within


def _fill(size: int) -> None:
    """A third of the games are won, a third lost and a third restarted."""
    from django.utils import timezone

    from accounts.models import Player
    from games.models import Game
    from leaderboard.models import Score, Tally
    from leaderboard.scores import store

    player, random, now = Player.objects.create_user(f"p{size}"), Random(1), timezone.now()
    board = {"width": 9, "height": 9, "mine_count": 10, "mines": "." * 81, "tiles": "0" * 81}
    games = Game.objects.bulk_create(
        Game(
            **board,
            player=player,
            level="easy" if number else "hard",
            status=("lost", "won", "abandoned")[number % 3],
            bbbv=random.randint(5, 40),
            time_ms=random.randint(5000, 60_000),
            finished_at=now - timedelta(minutes=size - number),
        )
        for number in range(size)
    )
    scores = Score.objects.bulk_create(
        Score(
            **{
                name: getattr(game, name) for name in ("player", "level", "mode", "time_ms", "rate")
            },
            game=game,
            flagless=False,
            achieved_at=game.finished_at or now,
        )
        for game in games[1::3]
    )
    store(min(scores, key=lambda score: score.time_ms))
    for level in ("easy", "hard"):
        Tally.objects.get_or_create(player=player, level=level, mode="classic")


if __name__ == "__main__":
    sys.exit(main())
