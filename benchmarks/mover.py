"""For each line that it reads, a player plays a Hard game, and it prints what a move cost.

bench_watch runs it on this source and on an earlier commit's, so it uses only what both have.
"""

import asyncio
import json
import sys
import time
from pathlib import Path
from random import Random

import django
from django.apps import apps
from django.core.management import call_command

MOVES = 200


async def cost_of_a_move(page, game, moves) -> float:
    """In CPU milliseconds, from the message's text to the reply's."""
    from games.tests.page import step
    from live import hub

    hub.start()
    await page.ask(game=game.handle)
    start = time.process_time()
    for number, (action, tile, _) in enumerate(moves, game.move_count + 1):
        assert (await page.ask(step(game, action, tile, number))).receipt["count"] == number
    return (time.process_time() - start) * 1000 / len(moves)


def main() -> None:
    django.setup()
    from benchmarks.play import hand
    from games.tests.page import Page
    from games.tests.playing import started_game
    from tests.cast import make_player

    assert Path(apps.get_app_config("games").path).parent.samefile("."), "The wrong source."
    call_command("migrate", verbosity=0)
    for turn, _ in enumerate(sys.stdin):
        game = started_game(player := make_player(f"player{turn}"), "hard", seed=turn)
        moves = hand.plan(game.position, game.minefield, Random(turn))[:-1][:MOVES]
        cost = asyncio.run(cost_of_a_move(Page(player), game, moves))
        print(json.dumps({"An unwatched move": cost}), flush=True)


if __name__ == "__main__":
    main()
