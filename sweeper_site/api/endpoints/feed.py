from datetime import datetime
from typing import Any

from django.urls import resolve
from django.utils import timezone
from ninja import Field, Router, Schema

from accounts.requests import Request
from leaderboard.feed import snapshots, winners

router = Router()


class News(Schema):
    kind: str = Field(description="record, best, daily, race or tournament.")
    at: datetime
    player: str
    level: str | None = None
    mode: str | None = None
    time_ms: int | None = None
    game: str | None = None
    tournament: str | None = Field(None, description="Its code.")
    points: int | None = None


class Feed(Schema):
    results: list[News]


@router.get("/feed", response=Feed, operation_id="feed")
def feed(request: Request) -> dict[str, Any]:
    """The latest records, personal bests and winners of contests, newest first."""
    return {"results": [_news(line) for line in snapshots.latest(timezone.now())]}


def _news(line: snapshots.Line) -> dict[str, Any]:
    shown: dict[str, Any] = {"at": line.at, "player": line.name}
    if isinstance(line, winners.Line):
        code = resolve(line.address).kwargs["code"]
        return shown | {"kind": "tournament", "tournament": code, "points": line.points}
    return shown | {
        "kind": line.kind,
        "level": line.level,
        "mode": line.mode,
        "time_ms": line.time_ms,
        "game": line.public_id,
    }
