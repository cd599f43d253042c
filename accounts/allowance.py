"""The arithmetic of a sustained rate with bursts, for the limits on play."""

import math
import threading
from dataclasses import dataclass

from django.core.cache import cache

# Reading and writing the cache are two steps.
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Rate:
    per_second: float
    burst: int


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


def spend_shared(key: str, rate: Rate, count: int, now: float) -> int:
    """As Allowance.spend, of one that the cache keeps for all pages and processes."""
    with _one_at_a_time:
        allowance = Allowance(rate, cache.get(key, 0))
        if not (wait_ms := allowance.spend(count, now)):
            cache.set(key, allowance.empty_at, math.ceil(allowance.empty_at - now))
        return wait_ms
