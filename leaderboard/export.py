"""The leaderboard's part in a player's export."""

from collections.abc import Iterator
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import F

from accounts.export import batches, fields
from accounts.export import register as register
from accounts.models import Player
from leaderboard.models import HoldReason
from leaderboard.profiles.false_wins import tallies_without_hidden

_TALLY = ("level", "mode", "wins", "losses", "restarts", "streak", "longest_streak", "recent")
_SCORE = ("level", "mode", "time_ms", "flagless", "achieved_at", "standing", "hold_reason")


def _tallies(player: Player, now: datetime) -> list[dict[str, Any]]:
    oldest_first = sorted(tallies_without_hidden(player), key=attrgetter("pk"))
    return [fields(tally, _TALLY) for tally in oldest_first]


def _scores(player: Player, now: datetime) -> Iterator[list[dict[str, Any]]]:
    """A doubted score was never held, and its reason would tell a program's author what to mend."""
    for scores in batches(player.scores.values(*_SCORE, public_id=F("game__public_id"))):
        yield [
            score | {"hold_reason": ""} if score["hold_reason"] == HoldReason.DISTANCE else score
            for score in scores
        ]


register("tallies", _tallies)
register("scores", _scores)
