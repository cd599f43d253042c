from datetime import datetime
from typing import Any

from django.db.models import F

from accounts.models import Player


def contests_of(player: Player, now: datetime) -> dict[str, Any]:
    """Which game belongs to which contest. The export's own rule decides what a game shows."""
    game = {"public_id": F("game__public_id")}
    race = {"code": F("race__code"), "level": F("race__level"), "starts_at": F("race__starts_at")}
    return {
        "daily": list(player.attempts.order_by("pk").values(day=F("board__day"), **game)),
        "races": list(
            player.racers.order_by("pk").values("seen_at", "is_removed", "gave_up", **race, **game)
        ),
        "races_created": list(player.created_races.order_by("pk").values("code", "created_at")),
        "parties": list(
            player.memberships.order_by("pk").values(
                "nickname", "former_nickname", "is_removed", code=F("party__code")
            )
        ),
        "parties_hosted": list(player.hosted_parties.order_by("pk").values("code", "created_at")),
    }
