"""Moving all that a guest has to an account, in short transactions so that games go on."""

import time
from collections.abc import Callable

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet

from accounts import deletion
from accounts.models import Player, Status
from accounts.signals import guest_merged

# Takes the guest and the account, and gives True while it has more to move.
Step = Callable[[Player, Player], bool | None]


def promise(guest: Player, account: Player) -> None:
    """Note that the guest is the account's owner. `merge_promised` then does the work."""
    stored = Player.everyone.filter(pk=guest.pk, status=Status.GUEST)
    stored.update(merges_into=account)
    _end_sockets(stored)


def merge(guest: Player, account: Player) -> None:
    stored = _promised_to(account).filter(pk=guest.pk)
    _end_sockets(stored)
    guest_merged.send(Player, guest=guest, account=account)
    stored.delete()


def merge_promised(account: Player) -> bool:
    """Merge each guest that waits for the account, and say whether there was one."""
    promised = list(_promised_to(account).order_by("pk"))
    for guest in promised:
        merge(guest, account)
    return bool(promised)


def finish_interrupted() -> None:
    """An account that has never signed in still waits for its address to be confirmed."""
    promised = Player.everyone.filter(status=Status.GUEST).values("merges_into")
    for account in Player.objects.filter(pk__in=promised).exclude(last_login=None):
        merge_promised(account)


def in_steps(step: Step, guest: Player, account: Player) -> None:
    """Call `step` until it has no more, each time in a transaction that locks both players."""
    stored = _promised_to(account).filter(pk=guest.pk)
    while True:
        began = time.monotonic()
        with transaction.atomic():
            Player.objects.select_for_update(no_key=True).get(pk=account.pk)
            if not (stored.select_for_update(no_key=True) and step(guest, account)):
                return
        deletion.give_way_to_moves(began)


def _end_sockets(guests: QuerySet[Player]) -> None:
    """A new password does that."""
    guests.update(password=make_password(None))


def _promised_to(account: Player) -> QuerySet[Player]:
    return Player.everyone.filter(merges_into=account, status=Status.GUEST)
