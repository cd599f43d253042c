"""Moving a guest's parties to the account that they sign in to."""

from accounts.models import Player
from contests.models import Racer


def bring_along(guest: Player, account: Player) -> None:
    """Where both are in one party, the account keeps its own place and the guest's is dropped."""
    guest.hosted_parties.update(host=account)
    moving = guest.memberships.exclude(party__in=account.memberships.values("party"))
    racers = Racer.objects.filter(player=guest, race__round__party__in=moving.values("party"))
    racers.update(player=account)
    moving.update(player=account, browser_hash="")
