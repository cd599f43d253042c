"""Reading ratings for pages."""

from collections.abc import Collection
from typing import NamedTuple

from leaderboard.ratings import limits
from leaderboard.ratings.models import Change, Rating


class Shown(NamedTuple):
    """What a result did to a rating, as templates/leaderboard/ratings/change.html shows it."""

    points: int
    gain: int
    is_provisional: bool
    has_left: bool

    @property
    def signed_gain(self) -> str:
        return f"{self.gain:+}".replace("-", "−") if self.gain else "±0"


def changes_in(code: str) -> dict[int, Shown]:
    """By the players' ids. It is empty until the ticker has worked them out."""
    changes = Change.objects.filter(contest__code=code).counted()
    rows = changes.values_list("rating__player", "points", "gain", "results", "has_left")
    return {
        player_id: Shown(points, gain or 0, results < limits.ESTABLISHED_AFTER, has_left)
        for player_id, points, gain, results, has_left in rows
        if player_id
    }


def points_of(player_ids: Collection[int]) -> dict[int, int]:
    """A player who has no rating yet has the points that all begin with."""
    rated = Rating.objects.filter(player__in=player_ids).values_list("player", "points")
    return dict.fromkeys(player_ids, limits.FIRST_POINTS) | dict(rated)
