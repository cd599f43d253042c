"""For each line that it reads, a visitor opens some pages, and it prints what each cost.

bench_visit runs it on this source and on the release's, so it uses only what both have.
"""

import json
import sys
import time
from datetime import timedelta
from itertools import product
from random import Random

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

LANDING, PROFILE = "The landing page", "A profile with 500 games"
RACER = "The same with races and a daily board too"
PAGES = {LANDING: "/", PROFILE: "/players/keen/", RACER: "/players/racer/"}


@transaction.atomic
def fill() -> None:
    """Full top 3s, a full feed, and two players who have each won 300 games of 500."""
    from games.tests.playing import lost_game
    from leaderboard.tests.reading import scored
    from tests.cast import make_player

    random, now = Random(1), timezone.now()
    for player in [make_player(f"player{number}") for number in range(5)]:
        for level, mode in product(("easy", "medium", "hard", "field"), ("classic", "no-guess")):
            scored(player, random.randint(20_000, 90_000), level=level, mode=mode)
    for keen, number in product([make_player("keen"), make_player("racer")], range(500)):
        at = now - timedelta(hours=500 - number)
        if number % 5 < 3:
            scored(keen, random.randint(8000, 40_000), at, bbbv=random.randint(10, 30))
        else:
            lost_game(keen, at=at)


def race() -> None:
    """Outside a transaction, because a race ends after its last move's commit."""
    from accounts.models import Player
    from contests.tests.playing import daily_game, lose, race_of, win

    racer, rival = (Player.objects.get(username=name) for name in ("racer", "player0"))
    win(daily_game(racer), 200_000)
    for _ in range(5):
        _race, own, other = race_of(racer, rival, level="easy")
        win(own)
        lose(other)


def cost_of_a_visit(client: Client, address: str) -> float:
    """In CPU milliseconds, for a newcomer, with the new connection that each request gets."""
    client.cookies.clear()
    connection.close()
    start = time.process_time()
    status = client.get(address).status_code
    spent = time.process_time() - start
    assert status == 200
    return spent * 1000


def main() -> None:
    django.setup()
    call_command("migrate", verbosity=0)
    fill()
    race()
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    for _ in sys.stdin:
        costs = {page: cost_of_a_visit(client, address) for page, address in PAGES.items()}
        print(json.dumps(costs), flush=True)


if __name__ == "__main__":
    main()
