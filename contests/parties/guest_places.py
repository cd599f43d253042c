"""Moving a guest's parties to the account that they sign in to."""

from accounts.models import Player
from contests.models import Party, Racer


def merge(guest: Player, account: Player) -> None:
    """Where both are in one party, the account keeps its own place and the guest's is dropped."""
    # A round can start meanwhile, and give a board to the guest, who is about to be deleted.
    parties = Party.objects.filter(pk__in=guest.memberships.values("party"))
    list(parties.select_for_update(no_key=True).order_by("pk"))
    guest.hosted_parties.update(host=account)
    moving = guest.memberships.exclude(party__in=account.memberships.values("party"))
    racers = Racer.objects.filter(player=guest, race__round__party__in=moving.values("party"))
    guest.games.filter(racer__in=racers).update(player=account)
    racers.update(player=account)
    moving.update(player=account, browser_hash="")
