"""A player's rating and its changes, for their export."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.export import batches, fields
from accounts.models import Player
from leaderboard.ratings.models import Change, Rating


def rating(player: Player, now: datetime) -> dict[str, Any] | None:
    own = Rating.objects.filter(player=player, results__gt=0).first()
    return fields(own, ("points", "results", "is_provisional", "played_at")) if own else None


def results(player: Player, now: datetime) -> Iterator[Any]:
    changes = Change.objects.filter(rating__player=player)
    contest = {"code": F("contest__code"), "ended_at": F("contest__ended_at")}
    return batches(changes.values("points", "gain", "mu", "sigma", "has_left", **contest))
