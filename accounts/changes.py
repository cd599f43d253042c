"""The changes to a player that open pages and other apps must hear of."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player, Status
from accounts.signals import player_changed


@transaction.atomic
def rename(player: Player, name: str) -> None:
    """Raises IntegrityError if another player has the name, or a new one that looks like it."""
    player.username = name
    player.save(update_fields=["username"])
    player_changed.send(Player, player=player)


@transaction.atomic
def ban(player: Player) -> None:
    """No session from before it stands again."""
    player.status, player.sessions_ended_at = Status.BANNED, timezone.now()
    player.save(update_fields=["status", "sessions_ended_at"])
    player_changed.send(Player, player=player)


@transaction.atomic
def unban(player: Player) -> None:
    player.status = Status.PUPIL if player.is_pupil else Status.MEMBER
    player.save(update_fields=["status"])
    player_changed.send(Player, player=player)


@transaction.atomic
def make_member(pupil: Player) -> bool:
    """False if the release has been taken back, or the pupil banned."""
    released = Player.objects.filter(pk=pupil.pk, status=Status.PUPIL, is_released=True)
    if not released.update(status=Status.MEMBER, teacher=None, is_released=False):
        return False
    pupil.refresh_from_db(fields=["status", "teacher", "is_released"])
    player_changed.send(Player, player=pupil)
    return True
