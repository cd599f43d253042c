"""Every limit on play, and the arithmetic of a rate."""

import math
from dataclasses import dataclass

from django.core.cache import cache


@dataclass(frozen=True)
class Rate:
    per_second: int
    burst: int


MOVES = Rate(per_second=30, burst=300)
NEW_GAMES = Rate(per_second=3, burst=30)
MOVES_PER_TILE = 20
MESSAGE_BYTES = 64 * 1024
STEPS_PER_MESSAGE = 100
SOCKETS_PER_PLAYER = 8


class Allowance:
    """A leaky bucket, kept as the time at which it will be empty again."""

    def __init__(self, rate: Rate, empty_at: float = 0) -> None:
        self.rate, self.empty_at = rate, empty_at

    def spend(self, count: int, now: float) -> int:
        """Take `count` from the allowance and give 0, or give the milliseconds to wait."""
        capacity = self.rate.burst / self.rate.per_second
        if self.empty_at > now + capacity + 1:  # Only a clock that was set back leaves it so.
            self.empty_at = now
        empty_at = max(self.empty_at, now) + count / self.rate.per_second
        excess_ms = round((empty_at - now - capacity) * 1000)
        if excess_ms > 0:
            return excess_ms
        self.empty_at = empty_at
        return 0


def spend_new_game(player_id: int, now: float) -> int:
    """As Allowance.spend. It is kept in the cache, for all of a player's pages and processes."""
    key = f"new-games:{player_id}"
    allowance = Allowance(NEW_GAMES, cache.get(key, 0))
    if not (wait_ms := allowance.spend(1, now)):
        cache.set(key, allowance.empty_at, math.ceil(allowance.empty_at - now))
    return wait_ms
