from itertools import pairwise
from typing import Any

from django.template import Library
from django.utils import timezone

from accounts.models import Player
from leaderboard.groups import rankings
from leaderboard.groups.models import Group
from leaderboard.profiles import chart
from leaderboard.rankings import hidden
from leaderboard.rankings.ranking import TOP
from leaderboard.ratings import limits
from leaderboard.ratings.models import Rating
from leaderboard.ratings.ranking import RatingRanking

register = Library()


@register.simple_tag
def ratings_are_ranked() -> bool:
    return not hidden.has(hidden.Kind.RATINGS)


@register.simple_tag
def rating_of(player: Player) -> dict[str, Any] | None:
    """For a profile. None until a result of the player's counts."""
    if (rating := Rating.objects.filter(player=player, results__gt=0).first()) is None:
        return None
    latest = rating.changes.counted().reverse()[: limits.CHARTED_RESULTS]
    ranking = RatingRanking()
    return {
        "rating": rating,
        "entry": next(iter(ranking.entries_of([player.pk], timezone.now())), None),
        "row_url": ranking.url_of_row(player.pk),
        "established_after": limits.ESTABLISHED_AFTER,
        "chart": _chart(list(latest.values_list("contest__ended_at", "points"))),
    }


@register.simple_tag
def ratings_in(group: Group) -> dict[str, Any]:
    ranking = RatingRanking(rankings.among(group))
    top = ranking.entries(timezone.now(), 0, TOP) if ratings_are_ranked() else []
    return {"path": ranking.path, "top": top}


def _chart(results: list[Any]) -> chart.Chart | None:
    """Its line goes through every result, since a rating is not a record."""
    if len(results) < 2:
        return None
    drawn = chart.draw([chart.Mark(*result) for result in sorted(results)], more_is_better=True)
    return drawn._replace(best_line=list(pairwise((dot.x, dot.y) for dot in drawn.dots)))
