"""A party's members by the points of its finished rounds."""

from itertools import groupby, takewhile
from typing import NamedTuple

from django.db.models import Sum

from contests.parties.state import State
from contests.rooms import standings
from contests.rooms.models import Member, Round, Run
from contests.rooms.standings import Result

_PODIUM_PLACES = 3
_NAMING = ("room", "nickname", "player__username")


class Total(NamedTuple):
    # Equal points share a place.
    place: int
    member: Member
    points: int
    has_played: bool
    # In the latest round that is over, if they were in it.
    latest: Result | None


def table(state: State) -> list[Total]:
    """Every member, by their points and then in the order of joining."""
    finished = state.finished_rounds
    runs = Run.objects.filter(round__in=finished).values_list("member")
    points: dict[int, int] = dict(runs.annotate(Sum("points")))
    latest = results_of(finished[-1]) if finished else {}
    named = state.party.members.taking_part().select_related("player").only(*_NAMING)
    members = sorted(named, key=lambda each: -points.get(each.pk, 0))
    places: dict[int, int] = {}
    return [
        Total(
            place=places.setdefault(points.get(member.pk, 0), place),
            member=member,
            points=points.get(member.pk, 0),
            has_played=member.pk in points,
            latest=latest.get(member.player_id),
        )
        for place, member in enumerate(members, 1)
    ]


def podium(totals: list[Total]) -> list[list[Total]]:
    """Those on each step. Players with equal points share one."""
    best = takewhile(lambda total: total.points and total.place <= _PODIUM_PLACES, totals)
    return [list(step) for _, step in groupby(best, lambda total: total.place)]


def results_of(played: Round) -> dict[int, Result]:
    """By player id, the best first."""
    return {result.player_id: result for result in standings.of(played)}
