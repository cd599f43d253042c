"""What the prune command asks of contests. They work without it."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from contests import ticker
from contests.league.models import Week
from contests.parties.models import Party
from contests.races.models import Race
from contests.rooms.models import Member, Round
from contests.tournaments.models import Series, Tournament


def end_overdue(now: datetime) -> None:
    """End the contests whose time ran out while the site was not being served."""
    ticker.tick(now)


def expired_lobbies(before: datetime) -> QuerySet[Race]:
    """They hold no result. A race that has started is never deleted."""
    return Race.objects.filter(lobby_expires_at__lt=before)


def left_parties(before: datetime, results_before: datetime) -> QuerySet[Party]:
    """One in which a round was played holds results. Its games stay with their players."""
    return Party.objects.filter(_left(before, results_before))


def called_off_tournaments(before: datetime, results_before: datetime) -> QuerySet[Tournament]:
    """One that was finished holds a trophy, and is never deleted."""
    return Tournament.objects.exclude(called_off="").filter(_left(before, results_before))


def empty_series() -> QuerySet[Series]:
    return Series.objects.filter(tournaments=None)


def party_players() -> QuerySet[Player, int]:
    """The ids of those without whom a party's results would lack a name, or their host."""
    played = Party.objects.filter(rounds__isnull=False)
    playing = Member.objects.filter(room__in=played).values("player")
    needed = Player.everyone.filter(Q(pk__in=playing) | Q(pk__in=played.values("host")))
    return needed.values_list("pk", flat=True)


def _left(before: datetime, results_before: datetime) -> Q:
    was_played = Exists(Round.objects.filter(room=OuterRef("pk")))
    # A league's week keeps a copy of the points only once it is over.
    open_week = Week.objects.filter(
        group=OuterRef("group"), due_at__isnull=False, starts_at__lte=OuterRef("changed_at")
    )
    has_old_results = was_played & Q(changed_at__lt=results_before) & ~Exists(open_week)
    return has_old_results | (~was_played & Q(changed_at__lt=before))
