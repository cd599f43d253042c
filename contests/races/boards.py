"""The racers' boards in a private race, for those who cannot gain by them."""

from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Subquery
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from contests.races.models import Race
from contests.rooms import rounds, topics
from contests.rooms.models import RoomKind
from games.models import Game, Move
from games.watching import boards
from live.topics import unindented

KIND = "race-boards"
# It is read at this pace while it is watched, so a racer's move has nothing more to do.
SECONDS_BETWEEN_READS = 0.25

_PREFIX = "boards-"


def context_for(race: Race, viewer_id: int | None, now: datetime) -> dict[str, Any]:
    """Only this gives out the topic's name. An ended run never resumes, so it stays harmless."""
    if race.kind != RoomKind.RACE or race.latest_round is None:
        return {}
    own = rounds.game_of(race, viewer_id)
    if not (own.is_finished if own else race.shows_boards):
        return {}
    if race.running_round:
        return boards.drawing_context() | {"boards_topic": topics.signed(KIND, _PREFIX + race.code)}
    return boards.drawing_context() | {"last_boards": mark_safe(_render(race, now))}


def snapshot(signed_name: str) -> str | None:
    name = topics.unsigned(signed_name) or ""
    race = Race.objects.find(name.removeprefix(_PREFIX)) if name.startswith(_PREFIX) else None
    return _render(race, timezone.now()) if race else None


def _render(race: Race, now: datetime) -> str:
    """In the order of joining, so that no board changes its place."""
    assert race.latest_round, "The topic is named only once the race has started."
    last_move = Move.objects.filter(game=OuterRef("pk"), number=OuterRef("move_count"))
    games = (
        Game.objects.filter(run__in=race.latest_round.runs.taking_part())
        .annotate(last_tile=Subquery(last_move.values("tile")))
        .select_related("player")
        .order_by("pk")
    )
    racers = [
        (game.player_id, game.player.username, boards.shown(game, game.last_tile, now))
        for game in games
    ]
    return unindented(render_to_string("contests/races/boards.html#positions", {"racers": racers}))
