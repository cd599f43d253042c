from datetime import datetime
from typing import Any

from django.db.models import F, Q, Value
from django.db.models.functions import Coalesce

from accounts.models import Player
from contests.parties.models import Party
from contests.races.models import Race
from contests.rooms.models import TOURNAMENTS, RoomKind


def contests_of(player: Player, now: datetime) -> dict[str, Any]:
    """Which game belongs to which contest. The export's own rule decides what a game shows."""
    attempts = player.attempts.order_by("pk")
    places = player.memberships.annotate(code=F("room__code"))
    removal = {"is_removed": Q(removed_at__isnull=False)}
    # One entry for a race, and one for each round that they played in a party or a tournament.
    races = places.annotate(
        gave_up=Coalesce("runs__gave_up", Value(False)),
        level=Coalesce("runs__round__level", "room__level"),
        starts_at=F("runs__round__starts_at"),
        public_id=F("runs__game__public_id"),
    ).exclude(room__kind__in=(RoomKind.PARTY, RoomKind.COOP, *TOURNAMENTS), starts_at__isnull=True)
    parties = places.filter(room__kind=RoomKind.PARTY).order_by("pk")
    return {
        "daily": list(attempts.values(day=F("board__day"), public_id=F("game__public_id"))),
        "races": list(
            races.order_by("pk", "starts_at").values(
                "seen_at", "gave_up", "code", "level", "starts_at", "public_id", **removal
            )
        ),
        "races_created": list(
            Race.objects.filter(creator=player).order_by("pk").values("code", "created_at")
        ),
        "parties": list(parties.values("nickname", "former_nickname", "code", **removal)),
        "parties_hosted": list(
            Party.objects.filter(host=player).order_by("pk").values("code", "title", "created_at")
        ),
    }
