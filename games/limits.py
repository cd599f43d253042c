"""Every limit on play."""

from accounts.allowance import Allowance as Allowance
from accounts.allowance import Rate, spend_shared

MOVES = Rate(per_second=30, burst=300)
NEW_GAMES = Rate(per_second=3, burst=30)
MOVES_PER_TILE = 20
MESSAGE_BYTES = 64 * 1024
STEPS_PER_MESSAGE = 100
SOCKETS_PER_PLAYER = 8
# Each player of a shared game has a letter, and keeps it when they leave.
SEATS = 26
POINTER_UPDATES = Rate(per_second=10, burst=20)


def spend_new_game(player_id: int, now: float) -> int:
    """As Allowance.spend. It is kept in the cache, for all of a player's pages and processes."""
    return spend_shared(f"new-games:{player_id}", NEW_GAMES, 1, now)
