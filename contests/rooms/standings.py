"""Who stands where in a round. It holds no tiles, so anyone may be shown it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from contests.rooms import results, scoring
from contests.rooms.models import RoomKind, Round
from games.models import MILLISECOND, State
from leaderboard.ratings import shown
from live.topics import unindented

# A run's status, where it is not that of its game.
GAVE_UP, STOPPED = "gave-up", "stopped"

_SHOWN = (
    *("member__player_id", "member__nickname", "member__player__username", "gave_up"),
    *("game__status", "game__finished_at", "game__mines_hit", "game__public_id"),
    *("game__score__standing", "game__handle"),
)


class Result(NamedTuple):
    """A run as it is shown: so far, or for good."""

    # None for a win that is held or hidden.
    place: int | None
    points: int
    progress: float
    # Only a finisher's.
    time_ms: int | None
    player_id: int
    name: str
    status: str
    mines_hit: int
    standing: str | None
    public_id: str
    # What its player's page asks the game's socket for. It opens nothing to anyone else.
    handle: str
    rating: shown.Shown | None = None

    @property
    def percent(self) -> int:
        return scoring.percent(self.progress)

    def as_shown(self) -> "Result":
        """The same after a move that changes no figure, so that its row can be kept."""
        return self._replace(progress=self.percent / 100)


def of(played: Round) -> list[Result]:
    """By place, and then in the order of joining."""
    return by_place(as_joined(played))


def as_joined(played: Round) -> list[Result]:
    return _stored(played) if played.is_over else _so_far(played)


def by_place(listed: Iterable[Result]) -> list[Result]:
    return sorted(listed, key=lambda each: (each.place is None, each.place or each.time_ms))


def render(
    played: Round,
    listed: Iterable[Result],
    template: str = "contests/rooms/standings.html",
    **own_context: object,
) -> str:
    """A round's live list. Once the round is over, its results lead to their replays.

    A kind of room adds what is its own in a template that extends the usual one.
    """
    language = get_language()
    rows = "".join(_row(each.as_shown(), played.is_over, language) for each in listed)
    context = {
        "rows": SafeString(rows),
        "is_over": played.is_over,
        "time_limit_ms": played.time_limit // MILLISECOND,
    }
    return unindented(render_to_string(template, context | own_context))


def _stored(played: Round) -> list[Result]:
    figures = ("place", "points", "progress", "time_ms")
    runs = played.runs.taking_part().order_by("member").values(*_SHOWN, *figures)
    listed = [_result(played, run, **{name: run[name] for name in figures}) for run in runs]
    changes = shown.changes_in(played.room.code) if played.room.kind == RoomKind.OPEN_RACE else {}
    return [each._replace(rating=changes.get(each.player_id)) for each in listed]


def _so_far(played: Round) -> list[Result]:
    runs = played.runs.taking_part().order_by("member").values(*{*_SHOWN, *results.MEASURED})
    efforts = [results.effort(played, run) for run in runs]
    return [
        _result(
            played,
            run,
            place=place,
            points=scoring.points(effort, place),
            progress=effort.progress,
            time_ms=effort.time_ms,
        )
        for run, effort, place in zip(runs, efforts, scoring.places(efforts), strict=True)
    ]


def _result(played: Round, run: Mapping[str, Any], **figures: Any) -> Result:
    status = run["game__status"]
    if status == State.EXPIRED and run["game__finished_at"] < played.closes_at:
        status = GAVE_UP if run["gave_up"] else STOPPED
    return Result(
        player_id=run["member__player_id"],
        name=run["member__nickname"] or run["member__player__username"],
        status=status,
        mines_hit=run["game__mines_hit"],
        standing=run["game__score__standing"],
        public_id=run["game__public_id"],
        handle=run["game__handle"],
        **figures,
    )


# Rendering is most of the cost of a round's progress, and most rows have not changed.
@lru_cache(maxsize=2048)
def _row(run: Result, links: bool, language: str) -> str:
    return unindented(render_to_string("contests/rooms/run.html", {"run": run, "links": links}))
