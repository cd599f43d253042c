from datetime import date, datetime
from typing import Annotated, Any

from django.utils import timezone
from ninja import Field, Query, Router, Schema

from accounts.requests import Request
from leaderboard.groups.finding import group_or_404
from leaderboard.groups.rankings import among
from leaderboard.paging import PAGE_SIZE
from leaderboard.rankings.entries import Entry
from leaderboard.rankings.filters import asked_ranking
from leaderboard.rankings.ranking import Period
from sweeper_site.api import cursors

router = Router()


class Asked(Schema):
    level: str = Field("easy", description="easy, medium, hard, field or overall.")
    mode: str = Field("classic", description="classic or no-guess.")
    by: str = Field("time", description="time, rate (3BV/s) or efficiency.")
    period: str = Field("", description="all, week or today, in UTC. With a date, today is usual.")
    date: str = Field("", description="YYYY-MM-DD, for a day or week that is over.")
    flagless: str = Field("", description="1 for only the games without a flag.")
    group: str = Field("", description="The code of a group that the caller is in.")
    cursor: Annotated[str, cursors.parameter(4)] = ""
    limit: cursors.Limit = PAGE_SIZE


class Part(Schema):
    level: str
    time_ms: int
    game: str


class Ranked(Schema):
    rank: int
    player: str
    time_ms: int
    game: str | None = Field(description="Its id. Overall has parts instead.")
    bbbv: int | None = Field(description="3BV: the fewest clicks that clear the board.")
    clicks: int | None
    achieved_at: datetime
    parts: list[Part] = Field(description="The three times that Overall adds up.")


class RankingPage(cursors.Page):
    level: str
    mode: str
    by: str
    period: str
    first_day: date | None = Field(description="Of the day or week.")
    flagless: bool
    results: list[Ranked]


@router.get("/rankings", response=RankingPage, operation_id="rankings")
def rankings(request: Request, asked: Query[Asked]) -> dict[str, Any]:
    """A ranking, best first. As on the leaderboard, an unknown choice gives the usual one."""
    members = among(group_or_404(request, asked.group)) if asked.group else None
    ranking, now = asked_ranking(request.GET, members), timezone.now()
    # The cursor carries the rank, which would cost more to count on each later page.
    last_rank, last = 0, None
    if asked.cursor:
        last_rank, sort_key, at, player_id = cursors.numbers_in(asked.cursor)
        last = sort_key, cursors.as_moment(at), player_id
    found = enumerate(ranking.entries_behind(last, now, asked.limit + 1), last_rank + 1)
    rows = [((rank, *order), _ranked(rank, entry)) for rank, (order, entry) in found]
    return cursors.page(request, rows, asked.limit) | {
        "level": ranking.level,
        "mode": ranking.mode,
        "by": ranking.by,
        "period": ranking.period,
        "first_day": None if ranking.period is Period.ALL else ranking.start(now),
        "flagless": ranking.flagless,
    }


def _ranked(rank: int, entry: Entry) -> dict[str, Any]:
    return {
        "rank": rank,
        "player": entry.name,
        "time_ms": entry.time_ms,
        "game": entry.public_id or None,
        "bbbv": entry.bbbv or None,
        "clicks": entry.clicks or None,
        "achieved_at": entry.achieved_at,
        "parts": [
            {"level": part.level, "time_ms": part.time_ms, "game": part.public_id}
            for part in entry.parts
        ],
    }
