"""The table of a series' season."""

from typing import NamedTuple

from django.db.models import Count, Sum

from contests import limits
from contests.rooms.models import Member
from contests.tournaments.models import Tournament

LISTED = 20


class Row(NamedTuple):
    # Equal points share a place.
    place: int
    player_id: int
    name: str
    points: int
    tournaments: int


class Season(NamedTuple):
    number: int
    weeks: int
    # The first few, and the viewer.
    rows: list[Row]
    tournaments: list[Tournament]
    # The series' next, if it is not the one that is shown.
    following: Tournament | None


def of(tournament: Tournament, viewer_id: int | None) -> Season | None:
    if tournament.series_id is None:
        return None
    first_week = (tournament.season - 1) * limits.SEASON_WEEKS
    series = Tournament.objects.filter(series=tournament.series_id)
    held = list(
        series.past().filter(week__range=(first_week, first_week + limits.SEASON_WEEKS - 1))
    )
    rows = _table(held)
    own = [row for row in rows[LISTED:] if row.player_id == viewer_id]
    following = series.coming().exclude(pk=tournament.pk).first()
    return Season(tournament.season, limits.SEASON_WEEKS, rows[:LISTED] + own, held, following)


def _table(held: list[Tournament]) -> list[Row]:
    played = Member.objects.taking_part().filter(room__in=held, total__isnull=False)
    summed = played.values_list("player", "player__username").annotate(
        points=Sum("total__points"), tournaments=Count("pk")
    )
    places: dict[int, int] = {}
    return [
        Row(places.setdefault(points, place), player_id, name, points, count)
        for place, (player_id, name, points, count) in enumerate(
            summed.order_by("-points", "player"), 1
        )
    ]
