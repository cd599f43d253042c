from typing import Any

from django.dispatch import receiver

from accounts import merging
from accounts.models import Player
from accounts.signals import guest_merged
from contests.parties import guest_places


@receiver(guest_merged)
def merge_guest(guest: Player, account: Player, **_: Any) -> None:
    merging.in_steps(guest_places.merge, guest, account)
