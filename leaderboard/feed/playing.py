"""How many are playing now."""

from datetime import datetime, timedelta

from accounts import audience
from games import activity
from games.models import Game

# A player counts for this long after a move.
LATELY = timedelta(minutes=2)
# Only these are read. An index of the games in progress would have to be kept by every game.
NEWEST_GAMES = 5000


def count_playing(now: datetime) -> int:
    newest = Game.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    # Both bounds, so that every database starts from the primary key.
    games = Game.objects.filter(pk__range=(newest - NEWEST_GAMES + 1, newest))
    players = games.filter(activity.played_since(now - LATELY), audience.seen_by(None, "player"))
    return len(set(players.values_list("player_id", flat=True)))
