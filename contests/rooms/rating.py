"""Rating a finished room. Only one that any stranger could have joined may be rated."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Subquery

from accounts.models import Status
from contests import limits
from contests.rooms import scoring, topics
from contests.rooms.models import Room, RoomKind, Run
from games.models import MILLISECOND, Game, Move, State
from leaderboard.models import Standing
from leaderboard.ratings import recording, replaying
from leaderboard.ratings.models import Contest
from leaderboard.ratings.recording import Finish

Row = Mapping[str, Any]

_READ = (
    *("member__player", "member__player__status", "gave_up", "took_part"),
    *("place", "points", "progress", "time_ms"),
    *("game__status", "game__time_ms", "game__score__standing"),
)


def rate(room: Room, now: datetime) -> None:
    """Call it last in the transaction that finishes the room. A second call changes nothing."""
    runs = _runs_in(room)
    # That is also how a race ends while the site is down, which is nobody's loss.
    if not all(map(_went_idle, runs)):
        recording.record(room.code, _finishes(room, runs), now)


def follow_decision(game: Game, now: datetime) -> None:
    """Void or restore the result that this game is part of, once its round is placed again."""
    room = Room.objects.filter(rounds__runs__game=game, rounds__is_over=True).first()
    if room and recording.is_rated(room.code):
        recording.amend(room.code, _finishes(room, _runs_in(room)), now)


def work_out(_ledger_id: int, now: datetime) -> None:
    """For the ticker. Pages of older rooms catch up when `live` reads their topics again."""
    done = replaying.catch_up(now)
    contests = Contest.objects.filter(
        pk__gte=done.start, pk__lt=done.stop, ended_at__gt=now - limits.ROOM_WATCHED_FOR
    )
    for room in Room.objects.filter(code__in=contests.values("code")):
        topics.refresh(room)


def _runs_in(room: Room) -> list[Row]:
    last_move = Move.objects.filter(game=OuterRef("game")).order_by("-number").values("ms")[:1]
    runs = Run.objects.filter(round__room=room, round__is_over=True).order_by("pk")
    return list(runs.values(*_READ, last_move_ms=Subquery(last_move)))


def _finishes(room: Room, runs: list[Row]) -> dict[int, Finish]:
    """A race goes by its places, and any other room by the sum of its points."""
    is_race = room.kind == RoomKind.OPEN_RACE
    # As if no win were held or hidden, so that a decision leaves the others' order as it is.
    places = scoring.places([scoring.Effort(run["time_ms"], run["progress"], True) for run in runs])
    of_players: dict[int, list[Row]] = defaultdict(list)
    for run, place in zip(runs, places, strict=True):
        if run["member__player__status"] in (Status.MEMBER, Status.BANNED):
            order = place if is_race else -run["points"]
            of_players[run["member__player"]].append({**run, "order": order})
    return {
        player_id: Finish(
            order=sum(run["order"] for run in own),
            has_left=not own[-1]["took_part"] or all(map(_has_left, own)),
            is_void=any(map(_is_void, own)),
        )
        for player_id, own in of_players.items()
        # A race starts with those who are there. A tournament is joined long before.
        if is_race or any(run["last_move_ms"] for run in own)
    }


def _has_left(run: Row) -> bool:
    return run["gave_up"] or _went_idle(run)


def _went_idle(run: Row) -> bool:
    if run["game__status"] != State.EXPIRED or run["gave_up"]:
        return False
    idle_ms: int = run["game__time_ms"] - (run["last_move_ms"] or 0)
    return idle_ms * MILLISECOND >= limits.IDLE_RUN


def _is_void(run: Row) -> bool:
    """A deleted score has no standing, but its run is left without a place."""
    return run["place"] is None or run["game__score__standing"] in (Standing.HELD, Standing.HIDDEN)
