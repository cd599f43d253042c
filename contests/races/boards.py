"""The racers' boards in a private race, for those who cannot gain by them."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Subquery
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from contests.races.models import Race
from contests.rooms.models import RoomKind, Round
from games.models import FINISHED, IN_PROGRESS, Game, Move
from games.watching import boards
from live.topics import unindented

KIND = "race-boards"
# It is read at this pace while it is watched, so a racer's move has nothing more to do.
SECONDS_BETWEEN_READS = 0.25


@dataclass(frozen=True)
class _AllBut:
    player_ids: set[int]

    def __contains__(self, player_id: object) -> bool:
        return player_id not in self.player_ids


def context_for(race: Race, viewer_id: int | None, now: datetime) -> dict[str, Any]:
    if race.latest_round is None or viewer_id not in _readers_of(race):
        return {}
    if race.running_round:
        return boards.drawing_context() | {"boards_topic": f"{KIND}.{race.code}"}
    return boards.drawing_context() | {"last_boards": mark_safe(_render(race.latest_round, now))}


def readers(code: str) -> Container[int | None]:
    race = Race.objects.find(code)
    return _readers_of(race) if race else ()


def snapshot(code: str) -> str | None:
    race = Race.objects.find(code)
    return _render(race.latest_round, timezone.now()) if race and race.latest_round else None


def _readers_of(race: Race) -> Container[int | None]:
    if race.kind != RoomKind.RACE or race.latest_round is None:
        return ()
    runs = race.latest_round.runs
    if race.shows_boards:
        running = runs.filter(game__status__in=IN_PROGRESS)
        return _AllBut(set(running.values_list("game__player", flat=True)))
    ended = runs.taking_part().filter(game__status__in=FINISHED)
    return set(ended.values_list("game__player", flat=True))


def _render(played: Round, now: datetime) -> str:
    """In the order of joining, so that no board changes its place."""
    last_move = Move.objects.filter(game=OuterRef("pk"), number=OuterRef("move_count"))
    # The stubs lose an annotation on a query set of our own.
    games: Any = Game.objects.filter(run__in=played.runs.taking_part()).select_related("player")
    racers = [
        (game.player_id, game.player.username, boards.shown(game, game.last_tile, now))
        for game in games.annotate(last_tile=Subquery(last_move.values("tile"))).order_by("pk")
    ]
    return unindented(render_to_string("contests/races/boards.html#positions", {"racers": racers}))
