"""What a player has reported and been told, for their export."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.export import batches
from accounts.models import Player


def reports(player: Player, now: datetime) -> Iterator[Any]:
    made = player.reports.values("reason", "created_at", public_id=F("score__game__public_id"))
    return batches(made)


def name_reports(player: Player, now: datetime) -> Iterator[Any]:
    return batches(player.reported_names.values("name", "reason", "created_at"))


def notices(player: Player, now: datetime) -> Iterator[Any]:
    return batches(player.notices.values("news", "about", "reason", "created_at"))
