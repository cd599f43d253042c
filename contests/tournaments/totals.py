"""A finished tournament's totals, from which its trophy, its season and the feed follow."""

from django.db import transaction
from django.db.models import Sum

from contests.rooms import topics
from contests.rooms.models import Run
from contests.tournaments.models import Total, Tournament
from games.models import Game
from leaderboard.feed import winners


def store(tournament: Tournament) -> None:
    """Call it in the transaction that finishes it."""
    # A moderator who decides just now either comes first, or finds the totals there.
    runs = Run.objects.filter(round__in=tournament.rounds.all())
    list(runs.select_for_update().order_by("pk").values_list("pk"))
    _write(tournament)


def follow_decision(game: Game) -> None:
    """Call it once the game's round has been placed again."""
    played = Tournament.objects.filter(rounds__runs__game=game, rounds__is_over=True)
    if (tournament := played.first()) is None:
        return
    with transaction.atomic():
        members = tournament.members.all()
        if list(Total.objects.filter(member__in=members).select_for_update().order_by("pk")):
            tournament.refresh_from_db()
            _write(tournament)
    topics.refresh(tournament)


def _write(tournament: Tournament) -> None:
    summed = tournament.members.filter(runs__isnull=False).annotate(points=Sum("runs__points"))
    rows = list(summed.order_by("-points", "pk").values_list("pk", "player", "points"))
    Total.objects.bulk_create(
        [Total(member_id=member_id, points=points) for member_id, _, points in rows],
        update_conflicts=True,
        unique_fields=["member"],
        update_fields=["points"],
    )
    if tournament.is_public and tournament.ended_at:
        best = [(player_id, points) for _, player_id, points in rows if points]
        winners.announce(tournament.get_absolute_url(), tournament.title, best, tournament.ended_at)
