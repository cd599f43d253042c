"""What one result does to the players' strengths. It reads and writes nothing."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from leaderboard.ratings import limits

# The library's own proportions, 24 times as large, so that a strength reads like a chess rating.
_MODEL = PlackettLuce(mu=limits.FIRST_POINTS, sigma=200, beta=100, tau=2)


class Strength(NamedTuple):
    mu: float = _MODEL.mu
    # How far off `mu` may be.
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        return round(self.mu)


class Entrant(NamedTuple):
    strength: Strength
    # Least is best, and equals have tied.
    order: int
    has_left: bool = False


def after(entrants: Sequence[Entrant]) -> list[Strength]:
    """The new strengths of two or more players. Those who left come behind all who stayed."""
    last = max(each.order for each in entrants) + 1
    strengths = [each.strength for each in entrants]
    rated = _rate(strengths, [last if each.has_left else each.order for each in entrants])
    usual = Strength(*map(fmean, zip(*strengths, strict=True)))
    # Those who left tie with each other, which alone could be a gain for the weakest of them.
    return [
        min(new, _rate([usual, each.strength], [1, 2])[1]) if each.has_left else new
        for each, new in zip(entrants, rated, strict=True)
    ]


def _rate(strengths: Sequence[Strength], orders: Sequence[int]) -> list[Strength]:
    teams = [[_MODEL.rating(*each)] for each in strengths]
    rated = _MODEL.rate(teams, ranks=[float(order) for order in orders])
    return [Strength(player.mu, player.sigma) for (player,) in rated]
