"""Working out the changes in the order of their contests: new ones, and all after a voided one.

A step reads and computes outside any transaction, and then writes in a short one, if the ledger is
still as it read it. So a kill loses one step at most, and no result counts twice, however many
processes are at it.
"""

import time
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery
from django.db.models.functions import Coalesce

from accounts import deletion
from leaderboard.ratings import limits, strength
from leaderboard.ratings.models import Change, Ledger, Rating
from leaderboard.ratings.strength import Entrant, Strength

CHANGES_AT_A_TIME = 25
# Well within the time after which the ticker would give the work to another process too.
_LONGEST_TURN_SECONDS = 2
_WORKED_OUT = ["mu", "sigma", "points", "results", "gain"]


class _SoFar(NamedTuple):
    strength: Strength = Strength()
    results: int = 0


def catch_up(now: datetime) -> range:
    """Work for a while, and leave the ledger due if more is left. Gives the contests' ids."""
    start = _done_until()
    deletion.in_steps(_steps(until=time.monotonic() + _LONGEST_TURN_SECONDS))
    Ledger.objects.exclude(due_at=None).update(due_at=now)
    return range(start + 1, _done_until() + 1)


def step() -> bool:
    """Work out the next few contests, and say whether more may be left."""
    ledger = Ledger.objects.get()
    changes = _next_changes(ledger.done_until)
    is_last = len(changes) < CHANGES_AT_A_TIME
    so_far = _before(changes)
    for _contest, of_one in groupby(changes, attrgetter("contest_id")):
        _work_out(list(of_one), so_far)
    progress: dict[str, Any] = {"due_at": None} if is_last else {}
    if changes:
        progress["done_until"] = changes[-1].contest_id
    finished = _without_later_changes(changes)
    with transaction.atomic():
        as_read = Ledger.objects.filter(revision=ledger.revision)
        if not as_read.update(revision=ledger.revision + 1, **progress):
            return True
        Change.objects.bulk_create(
            changes, update_conflicts=True, unique_fields=["pk"], update_fields=_WORKED_OUT
        )
        if finished:
            _update_ratings(finished)
    return not is_last


def _done_until() -> int:
    return Ledger.objects.get().done_until


def _steps(until: float) -> Iterator[None]:
    while step() and time.monotonic() < until:
        yield


def _next_changes(done_until: int) -> list[Change]:
    """Those of whole contests."""
    waiting = Change.objects.filter(contest__gt=done_until).order_by("contest_id", "pk")
    last = waiting.values_list("contest", flat=True)[CHANGES_AT_A_TIME - 1 : CHANGES_AT_A_TIME]
    return list(
        (waiting.filter(contest__lte=last[0]) if last else waiting).select_related("rating")
    )


def _before(changes: list[Change]) -> dict[int, _SoFar]:
    """By the ratings' ids."""
    if not changes:
        return {}
    earlier = Change.objects.filter(rating=OuterRef("pk"), contest__lt=changes[0].contest_id)
    latest = Rating.objects.filter(pk__in={each.rating_id for each in changes}).values(
        change=Subquery(earlier.order_by("-contest_id").values("pk")[:1])
    )
    return {
        each.rating_id: _SoFar(Strength(each.mu, each.sigma), each.results)
        for each in Change.objects.filter(pk__in=latest)
    }


def _work_out(changes: list[Change], so_far: dict[int, _SoFar]) -> None:
    """Fill in one contest's changes, and bring `so_far` past it."""
    before = {each: so_far.get(each.rating_id, _SoFar()) for each in changes}
    counting = [
        each for each in changes if not (each.is_void or each.rating.is_banned_for_cheating)
    ]
    entrants = [Entrant(before[each].strength, each.order, each.has_left) for each in counting]
    rated = dict(zip(counting, strength.after(entrants), strict=True)) if counting[1:] else {}
    for change, old in before.items():
        new = _SoFar(rated[change], old.results + 1) if change in rated else old
        change.mu, change.sigma = new.strength
        change.points, change.results = new.strength.points, new.results
        change.gain = change.points - old.strength.points if change in rated else None
        so_far[change.rating_id] = new


def _without_later_changes(changes: list[Change]) -> list[int]:
    """The others keep their rating until a replay reaches their last change."""
    if not changes:
        return []
    later = Change.objects.filter(rating=OuterRef("pk"), contest__gt=changes[-1].contest_id)
    ratings = Rating.objects.filter(pk__in={each.rating_id for each in changes})
    return list(ratings.exclude(Exists(later)).values_list("pk", flat=True))


def _update_ratings(ids: list[int]) -> None:
    last = Change.objects.filter(rating=OuterRef("pk")).counted().reverse()[:1]
    Rating.objects.filter(pk__in=ids).update(
        points=Coalesce(Subquery(last.values("points")), limits.FIRST_POINTS),
        results=Coalesce(Subquery(last.values("results")), 0),
        played_at=Subquery(last.values("contest__ended_at")),
    )
