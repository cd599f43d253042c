from datetime import date, datetime
from typing import Annotated, Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from ninja import Field, Query, Router, Schema

from accounts.export import fields
from accounts.requests import Request
from contests import codes
from contests.daily import attempts, ranking
from contests.daily.models import day_of
from contests.parties import standings, state
from contests.tournaments import models
from leaderboard.paging import PAGE_SIZE, behind
from sweeper_site.api import cursors

router = Router()

_OF_A_TOURNAMENT = ("code", "title", "level", "round_count", "lives", "starts_at", "ended_at")


class AskedDay(Schema):
    date: str = Field("", description="YYYY-MM-DD in UTC. Without it, today.")
    cursor: Annotated[str, cursors.parameter(3)] = ""
    limit: cursors.Limit = PAGE_SIZE


class DailyWin(Schema):
    rank: int
    player: str
    time_ms: int
    game: str | None = Field(description="Its id, once the day is over.")


class DailyPage(cursors.Page):
    day: date
    level: str
    is_over: bool
    results: list[DailyWin]


class AskedTournaments(Schema):
    cursor: Annotated[str, cursors.parameter(2)] = ""
    limit: cursors.Limit = PAGE_SIZE


class Tournament(Schema):
    code: str
    title: str
    group: str | None = Field(description="The code of the group whose tournament it is.")
    level: str
    round_count: int
    lives: int
    starts_at: datetime
    ended_at: datetime | None
    is_called_off: bool


class TournamentsPage(cursors.Page):
    results: list[Tournament]


class Total(Schema):
    place: int = Field(description="Equal points share one.")
    player: str
    points: int


class Standings(Tournament):
    rounds_finished: int
    standings: list[Total] = Field(description="All who have joined, by their finished rounds.")


@router.get("/daily", response=DailyPage, operation_id="daily")
def daily(request: Request, asked: Query[AskedDay]) -> dict[str, Any]:
    """The wins on a day's board, fastest first."""
    now = timezone.now()
    if (day := attempts.read_day(asked.date, now) if asked.date else day_of(now)) is None:
        raise Http404
    wins, is_over = ranking.ranked(day, day), attempts.is_over(day, now)
    last_rank, *last = cursors.numbers_in(asked.cursor) or [0]
    if last:
        wins = wins.filter(behind(("time_ms", "pk"), last))
    found = wins.values_list("time_ms", "pk", "player__username", "game__public_id")
    rows = [
        (
            (rank, time_ms, pk),
            {"rank": rank, "player": name, "time_ms": time_ms, "game": game if is_over else None},
        )
        for rank, (time_ms, pk, name, game) in enumerate(found[: asked.limit + 1], last_rank + 1)
    ]
    about = {"day": day, "level": attempts.LEVEL.slug, "is_over": is_over}
    return about | cursors.page(request, rows, asked.limit)


@router.get("/tournaments", response=TournamentsPage, operation_id="tournaments")
def tournaments(request: Request, asked: Query[AskedTournaments]) -> dict[str, Any]:
    """The public tournaments and those of the caller's groups, the latest start first."""
    order = ("-starts_at", "-pk")
    seen = _seen_by(request).order_by(*order)
    if asked.cursor:
        at, pk = cursors.numbers_in(asked.cursor)
        seen = seen.filter(behind(order, (cursors.as_moment(at), pk)))
    rows = [((each.starts_at, each.pk), _tournament(each)) for each in seen[: asked.limit + 1]]
    return cursors.page(request, rows, asked.limit)


@router.get("/tournaments/{code}", response=Standings, operation_id="tournament")
def tournament(request: Request, code: str) -> dict[str, Any]:
    """A tournament and its standings."""
    found = get_object_or_404(_seen_by(request), code=codes.read_code(code) or "")
    current = state.read(found)
    return _tournament(found) | {
        "rounds_finished": len(current.finished_rounds),
        "standings": [
            {"place": total.place, "player": str(total.member), "points": total.points}
            for total in standings.table(current)
        ],
    }


def _seen_by(request: Request) -> models.TournamentQuerySet:
    return models.Tournament.objects.seen_by(request.user.pk).select_related("group")


def _tournament(tournament: models.Tournament) -> dict[str, Any]:
    return fields(tournament, _OF_A_TOURNAMENT) | {
        "group": tournament.group and tournament.group.code,
        "is_called_off": tournament.is_cut_short,
    }
