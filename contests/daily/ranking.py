"""A day's ranking: the counted wins of players who are not banned, fastest first."""

from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import MAY_SIGN_IN, Status
from contests.daily import attempts
from contests.daily.models import Attempt, day_of
from games.render.times import plain_seconds
from leaderboard import paging
from leaderboard.groups.models import Group
from leaderboard.models import Score, Standing

DAY_OF_WIN = "game__attempt__board__day"
_SHOWN = ("player_id", "player__username", "time_ms", "game__public_id")


class Winner(NamedTuple):
    """What leaderboard/rankings/entry.html shows."""

    rank: int
    player_id: int
    name: str
    time_ms: int
    public_id: str
    secret: bool

    @property
    def value(self) -> str:
        return plain_seconds(self.time_ms)


def snapshot(named_day: str) -> str | None:
    now = timezone.now()
    if (day := attempts.read_day(named_day, now)) is None:
        return None
    listed = context(day, attempts.is_over(day, now)) | {"today": day_of(now)}
    return render_to_string("contests/daily/ranking.html#list", listed)


def context(day: date, is_over: bool, asked_page: str = "") -> dict[str, Any]:
    """For contests/daily/ranking.html."""
    scores = ranked(day, day)
    rows = scores.values_list(*_SHOWN)

    def fetch(skip: int, most: int) -> list[Winner]:
        numbered = enumerate(rows[skip : skip + most], skip + 1)
        return [Winner._make((rank, *row, not is_over)) for rank, row in numbered]

    return {
        "day": day,
        "is_over": is_over,
        "page": paging.nearest_page(asked_page, fetch, scores.count),
        "players": Attempt.objects.filter(board__day=day, player__status=Status.MEMBER).count(),
        "winners": scores.count(),
    }


def winners_among(group: Group, today: date) -> list[Winner]:
    rows = ranked(today, today, group).values_list(*_SHOWN)
    return [Winner._make((rank, *row, True)) for rank, row in enumerate(rows, 1)]


def rank_of(attempt: Attempt) -> int | None:
    scores = ranked(attempt.board.day, attempt.board.day)
    own = scores.filter(game_id=attempt.game_id).first()
    if own is None:
        return None
    ahead = Q(time_ms__lt=own.time_ms) | Q(time_ms=own.time_ms, pk__lt=own.pk)
    return scores.filter(ahead).count() + 1


def ranked(first: date, last: date, group: Group | None = None) -> QuerySet[Score]:
    """The wins on these days' boards, by day and rank. Pupils are ranked only in a group."""
    made = Attempt.objects.filter(board__day__range=(first, last))
    if group:
        made = made.filter(
            player__in=group.memberships.values("player"), player__status__in=MAY_SIGN_IN
        )
    else:
        made = made.filter(player__status=Status.MEMBER)
    # Asked for the counted ones, SQLite would read all of the site's through their index.
    uncounted = [each for each in Standing if each != Standing.COUNTED]
    wins = Score.objects.filter(game__in=made.values("game")).exclude(standing__in=uncounted)
    return wins.order_by(DAY_OF_WIN, "time_ms", "pk")
