"""The CPU time of a hint with its proof, against that of a hint by the odds alone."""

import argparse
import pickle
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from games import engine
from games.analysis import advice
from games.engine import Action, Look, Position, Status
from games.solver import library

LIMIT = 3
ROUNDS = 3


def plain_hint(position: Position, near: int) -> advice.Suggestion:
    """The nearest of the tiles with the lowest odds, which is all that a hint was in 1.0."""
    odds = library.mine_odds(position)
    least, (x, y) = min(odds.values()), position.grid.place(near)

    def effort(tile: int) -> tuple[bool, int]:
        column, row = position.grid.place(tile)
        return position.tiles[tile] == Look.FLAG, (column - x) ** 2 + (row - y) ** 2

    tile = min((tile for tile in odds if odds[tile] <= least * (1 + 1e-12)), key=effort)
    return advice.Suggestion(tile, odds[tile], position.tiles[tile] == Look.FLAG)


def positions(random: Random) -> Iterator[tuple[Position, int]]:
    """One in twenty positions of Hard games, each with its last move. Forced guesses are lucky."""
    level = engine.LEVELS["hard"]
    while True:
        tile = random.randrange(level.grid.size)
        minefield = engine.deal(level, tile, random)
        position = Position.untouched(level.grid, level.mines)
        while True:
            position = engine.play(position, minefield, Action.REVEAL, tile)
            if position.status != Status.PLAYING:
                break
            if random.random() < 0.05:
                yield position, tile
            best = plain_hint(position, tile).tile
            safe = (t for t, look in enumerate(position.tiles) if look == minefield.layout[t])
            tile = random.choice(list(safe)) if best in minefield.mines else best


def cost(hint: Callable[[Position, int], advice.Suggestion], asked: tuple[Position, int]) -> float:
    """In milliseconds, for what a worker does."""
    started = time.process_time()
    pickle.dumps(hint(*asked))
    return (time.process_time() - started) * 1000


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="50 positions, not 300")
    sample = list(islice(positions(Random(1)), 50 if parser.parse_args().quick else 300))
    plain, explained = [], []
    for asked in sample:
        # In turns, so that a busy moment falls on both.
        rounds = [(cost(plain_hint, asked), cost(advice.hint, asked)) for _ in range(ROUNDS)]
        plain.append(statistics.median(first for first, _ in rounds))
        explained.append(statistics.median(second for _, second in rounds))
    print(f"{len(sample)} Hard positions, in ms of CPU time")
    for name, costs in ("Odds alone", plain), ("Explained", explained):
        median, p95 = statistics.median(costs), statistics.quantiles(costs, n=20)[-1]
        print(f"{name:<11} median {median:5.2f}   p95 {p95:6.2f}   most {max(costs):7.2f}")
    ratio = statistics.median(explained) / statistics.median(plain)
    print(f"Ratio of medians: {ratio:.2f} (limit {LIMIT})")
    return int(ratio > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
