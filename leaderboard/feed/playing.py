"""How many are playing now."""

from datetime import datetime, timedelta

from django.db.models import DurationField, ExpressionWrapper, F, Q

from games.models import MILLISECOND, Game, State

# A player counts for this long after a move.
LATELY = timedelta(minutes=2)
# Only these are read. An index of the games in progress would have to be kept by every game.
NEWEST_GAMES = 5000


def count_playing(now: datetime) -> int:
    newest = Game.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    since = now - LATELY
    until_last_move = ExpressionWrapper(
        (F("time_ms") + F("paused_ms")) * MILLISECOND, output_field=DurationField()
    )
    has_moved = Q(status=State.PLAYING, started_at__gte=since - until_last_move)
    # Both bounds, so that every database starts from the primary key.
    games = Game.objects.filter(pk__range=(newest - NEWEST_GAMES + 1, newest))
    players = games.filter(has_moved | Q(finished_at__gte=since, started_at__isnull=False))
    return len(set(players.values_list("player_id", flat=True)))
