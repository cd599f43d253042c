"""Noting results, and which of them count. It takes a few short writes: `replaying` does the sums.

The ledger is the last thing that a transaction locks.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Min

from accounts.models import Player
from leaderboard.ratings.models import Change, Contest, Ledger, Rating


class Finish(NamedTuple):
    # Least is best, and equals have tied.
    order: int
    has_left: bool = False
    is_void: bool = False


@transaction.atomic
def record(code: str, finishes: Mapping[int, Finish], now: datetime) -> None:
    """Add the contest with this code, unless it is there. `finishes` are by the players' ids."""
    if len(finishes) < 2:
        return
    # Taken first, so that contests are committed in the order of their ids.
    ledger = _locked_ledger()
    contest, is_new = Contest.objects.get_or_create(code=code, defaults={"ended_at": now})
    if is_new:
        Rating.objects.bulk_create((Rating(player_id=pk) for pk in finishes), ignore_conflicts=True)
        ratings = dict(Rating.objects.filter(player__in=finishes).values_list("player", "pk"))
        Change.objects.bulk_create(
            Change(contest=contest, rating_id=ratings[player_id], **finish._asdict())
            for player_id, finish in finishes.items()
        )
        _replay_from(contest.pk, ledger, now)


def is_rated(code: str) -> bool:
    return Contest.objects.filter(code=code).exists()


@transaction.atomic
def amend(code: str, finishes: Mapping[int, Finish], now: datetime) -> None:
    """Follow a decision on a recorded contest. A player who is not in `finishes` stays as is."""
    ledger = _locked_ledger()
    changes = Change.objects.filter(contest__code=code, rating__player__in=finishes)
    amended = []
    for change in changes.select_related("rating"):
        finish = finishes[change.rating.player_id or 0]
        if (change.order, change.is_void) != (finish.order, finish.is_void):
            change.order, change.is_void = finish.order, finish.is_void
            amended.append(change)
    if amended:
        Change.objects.bulk_update(amended, ["order", "is_void"])
        _replay_from(amended[0].contest_id, ledger, now)


@transaction.atomic
def set_banned_for_cheating(player: Player, is_banned: bool, now: datetime) -> None:
    """Void all the player's results, that of a race which is still running too, or undo that."""
    ledger = _locked_ledger()
    if is_banned:
        Rating.objects.get_or_create(player=player)
    rating = Rating.objects.filter(player=player).exclude(is_banned_for_cheating=is_banned)
    first = rating.aggregate(first=Min("changes__contest"))["first"]
    rating.update(is_banned_for_cheating=is_banned)
    if first:
        _replay_from(first, ledger, now)


def _locked_ledger() -> Ledger:
    return Ledger.objects.select_for_update().get_or_create(pk=1)[0]


def _replay_from(contest_id: int, ledger: Ledger, now: datetime) -> None:
    ledger.done_until = min(ledger.done_until, contest_id - 1)
    ledger.revision += 1
    ledger.due_at = now
    ledger.save()
