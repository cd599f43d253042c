"""Let others watch: switching it on and off."""

from datetime import datetime
from typing import Any

from accounts.models import Player, Status
from games import topics
from games.watching import listing
from games.watching.models import Consent
from live.publishing import refresh_after_commit
from live.topics import count_of


def is_offered_to(player: Player | None) -> bool:
    """Not to a guest or a pupil, whom the public may not see."""
    return player is not None and player.status == Status.MEMBER


def is_on(player_id: int) -> bool:
    return Consent.objects.in_force().filter(player=player_id).exists()


def turn_on(player: Player, now: datetime) -> None:
    Consent.objects.get_or_create(player=player, defaults={"since": now})
    _refresh(player)


def turn_off(player: Player) -> None:
    Consent.objects.filter(player=player).delete()
    _refresh(player)


def follow_player(player: Player) -> None:
    """After a ban is lifted, it is for the player to switch it on again."""
    if is_offered_to(player):
        listing.refresh()
    else:
        turn_off(player)


def export(player: Player, now: datetime) -> dict[str, Any]:
    since = Consent.objects.filter(player=player).values_list("since", flat=True).first()
    return {"lets_others_watch_since": since}


def _refresh(player: Player) -> None:
    topic = topics.of_player(player.pk)
    refresh_after_commit(topic)
    refresh_after_commit(count_of(topic))
    listing.refresh()
