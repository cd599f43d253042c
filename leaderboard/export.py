"""The leaderboard's part in a player's export."""

from django.db.models import F

from accounts.export import batches
from accounts.export import register as register

_TALLY = ("level", "mode", "wins", "losses", "restarts", "streak", "longest_streak")
_SCORE = ("level", "mode", "time_ms", "flagless", "achieved_at", "standing", "hold_reason")

register("tallies", lambda player, now: batches(player.tallies.values(*_TALLY)))
register(
    "scores",
    lambda player, now: batches(player.scores.values(*_SCORE, public_id=F("game__public_id"))),
)
register(
    "reports",
    lambda player, now: batches(
        player.reports.values("reason", "created_at", public_id=F("score__game__public_id"))
    ),
)
