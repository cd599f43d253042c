from datetime import datetime
from typing import Annotated, Any, Literal

from django.utils import timezone
from ninja import Field, Query, Router, Schema

from accounts.models import Player
from accounts.requests import Request
from leaderboard.paging import PAGE_SIZE
from leaderboard.profiles import history, records
from leaderboard.profiles.views import player_named
from leaderboard.ratings.models import Rating
from sweeper_site.api import cursors

router = Router()

_OF_A_TALLY = ("level", "mode", "wins", "losses", "restarts", "streak", "longest_streak")


class Best(Schema):
    time_ms: int
    game: str
    rank: int | None = Field(description="Of all time. A pupil has none.")


class Record(Schema):
    level: str
    mode: str
    best: Best | None
    wins: int
    losses: int
    restarts: int
    streak: int
    longest_streak: int


class Profile(Schema):
    name: str
    joined_at: datetime
    rating: int | None
    records: list[Record] = Field(description="One for each level and mode that they have played.")


class AskedGames(Schema):
    result: Literal["any", "won", "lost"] = "any"
    cursor: Annotated[str, cursors.parameter(1)] = ""
    limit: cursors.Limit = PAGE_SIZE


class Played(Schema):
    kind: str = Field(description="Such as solo, daily or race.")
    finished_at: datetime
    level: str | None = None
    mode: str | None = None
    status: str | None = Field(None, description="Null while another player's contest goes on.")
    time_ms: int | None = None
    practice: bool | None = None
    standing: str | None = Field(None, description="A score's: counted, held or hidden.")
    game: str | None = Field(None, description="Its id, once its board is no longer secret.")
    bbbv: int | None = None


class GamesPage(cursors.Page):
    results: list[Played]


# Before the profile, because a name from an early release may hold a slash.
@router.get("/players/{path:name}/games", response=GamesPage, operation_id="player_games")
def games(request: Request, name: str, asked: Query[AskedGames]) -> dict[str, Any]:
    """A player's finished games, newest first."""
    player, now = player_named(request, name), timezone.now()
    result = history.Result(asked.result)
    choice = history.Choice(None, result, history.Sort.NEWEST, can_compare=False)
    seen = history.seen_games(player, choice, request.user, now)
    if asked.cursor:
        seen = seen.filter(pk__lt=int(asked.cursor))
    found = history.rows(seen, request.user.pk, now, 0, asked.limit + 1)
    return cursors.page(request, [((row.game.pk,), _played(row)) for row in found], asked.limit)


@router.get("/players/{path:name}", response=Profile, operation_id="player")
def profile(request: Request, name: str) -> dict[str, Any]:
    """A player's records and rating."""
    player = player_named(request, name)
    rated = Rating.objects.filter(player=player, results__gt=0)
    return {
        "name": player.username,
        "joined_at": player.date_joined,
        "rating": rated.values_list("points", flat=True).first(),
        "records": [_record(player, each) for each in records.records_of(player)],
    }


def _record(player: Player, record: records.Record) -> dict[str, Any]:
    shown = {name: getattr(record.tally, name) for name in _OF_A_TALLY}
    if not (record.ranking and (best := record.best)):
        return shown | {"best": None}
    rank = None if player.is_pupil else record.ranking.place_of(best).rank
    return shown | {"best": {"time_ms": best.time_ms, "game": best.public_id, "rank": rank}}


def _played(row: history.Row) -> dict[str, Any]:
    game = row.game
    shown: dict[str, Any] = {"kind": game.kind, "finished_at": game.finished_at}
    if row.is_seen:
        shown |= {
            "level": game.level,
            "mode": game.mode,
            "status": game.status,
            "time_ms": game.time_ms,
            "practice": game.practice,
            "standing": row.score and row.score.standing,
        }
    if row.is_public:
        shown |= {"game": game.public_id, "bbbv": game.bbbv}
    return shown
