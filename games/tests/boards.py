"""Games on small boards whose odds can be worked out on paper."""

from datetime import timedelta

from django.utils import timezone

from games import engine, lifecycle
from games.kinds import Kind
from games.solver.tests.positions import drawn
from games.tests.playing import move, started_game

# Revealing the top-left tile shows:   0 0 0 0 0
#                                      1 1 2 1 1
#                                      . . . . .   which can only be  . * . * .
# The other three mines are somewhere in the ten tiles of the last two rows.
PROVABLE = drawn(".....", ".....", ".*.*.", ".....", "*.*.*")
PROVEN_MINE, PROVEN_SAFE, UNKNOWN_MINE, UNKNOWN_SAFE = 11, 12, 20, 15

# Revealing the top-left tile shows:   0 1 a . .
#                                      1 3 a . .
#                                      b b * . .
# Each pair holds one mine, and the last is on one of the other 16 tiles. Nothing is provably safe.
FORCED = drawn("..*..", ".....", "*.*..", ".....", "....*")
MINE_OF_A_PAIR, SURE_MINE, FAR_MINE = 2, 12, 24


def game_on(minefield, player, *moves):
    """A game opened at the top left. Each further move is (action, tile), a second apart."""
    level = engine.custom_level(*minefield.grid, len(minefield.mines))
    game = started_game(player, level, minefield=minefield)
    for second, (action, tile) in enumerate(moves, start=1):
        move(game, action, tile, second * 1000)
    return game


def contest_game(player):
    """A game on PROVABLE that is kept secret for an hour."""
    now, level = timezone.now(), engine.custom_level(5, 5, 5)
    times = {"deadline": now + timedelta(hours=1), "secret_until": now + timedelta(hours=1)}
    return lifecycle.start_contest_game(
        player, Kind.DAILY, level, PROVABLE, 0, now=now, starts_at=now, **times
    )
