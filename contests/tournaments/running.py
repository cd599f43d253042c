"""A tournament from its first round to its end, as the ticker drives it."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from contests import dealing, limits
from contests.rooms import changes, members, rating, rounds
from contests.rooms.models import Member, Room, Run
from contests.tournaments import announcing, totals
from contests.tournaments.models import CalledOff, Series, Tournament
from games import engine
from games.refusals import Refusal


def attend(tournament: Tournament, now: datetime) -> None:
    """Do what is due. Dealing takes no lock, and if it is cut short the ticker comes back."""
    if (played := tournament.running_round) and (ends_at := rounds.ends_at(played)) > now:
        # Without the lock, for which 200 players' moves would wait on SQLite.
        unchanged = Room.objects.filter(pk=tournament.pk, due_at=tournament.due_at)
        unchanged.update(due_at=min(ends_at, now + limits.REVIEW_EVERY))
        return
    with changes.locked(tournament):
        if tournament.running_round:
            rounds.review(tournament, now)
        is_time = not tournament.running_round and _prepare_round(tournament, now)
    if is_time:
        # The solver refuses when it is busy.
        with suppress(Refusal):
            _start_round(tournament)


def call_off(tournament: Tournament, reason: CalledOff, now: datetime) -> None:
    """Its finished rounds stay, but it has no winner. One that has ended stays as it is."""
    with changes.locked(tournament):
        if tournament.ended_at:
            return
        if tournament.latest_round is None:
            announcing.continue_series(tournament, now)
        rounds.end(tournament, now)
        tournament.called_off = reason
        _close(tournament, now)


@transaction.atomic
def stop_series(series: Series, now: datetime) -> None:
    """One of its tournaments that has started is played to its end."""
    waiting = series.tournaments.filter(ended_at=None, rounds=None)
    # One that is starting just now makes the next week's first, which is then called off too.
    list(waiting.select_for_update(no_key=True, of=("self", "room_ptr")))
    series.is_stopped = True
    series.save()
    for tournament in waiting.all():
        call_off(tournament, CalledOff.BY_HAND, now)


def _prepare_round(tournament: Tournament, now: datetime) -> bool:
    """Says whether a round is to start now. If not, it ends the tournament or sets its alarm."""
    planned = tournament.next_round_at
    if tournament.ended_at:
        _look_again(tournament, None)
    elif planned and now - planned > limits.MISSED_AFTER:
        call_off(tournament, CalledOff.MISSED, now)
    elif tournament.latest_round and _who_came(tournament).count() < limits.FEWEST_RACERS:
        call_off(tournament, CalledOff.TOO_FEW, now)
    elif planned is None:
        _finish(tournament, now)
    elif now < planned:
        _look_again(tournament, planned)
    elif now - planned > limits.ON_TIME_WITHIN:
        tournament.next_round_at = tournament.due_at = now + limits.BREAK
        changes.save(tournament, now)
    elif len(members.listed(tournament)) < limits.FEWEST_RACERS:
        call_off(tournament, CalledOff.TOO_FEW, now)
    else:
        return True
    return False


def _start_round(tournament: Tournament) -> None:
    planned = tournament.next_round_at
    board = dealing.deal(engine.LEVELS[tournament.level], tournament.creator_id or 0)
    # Meanwhile another process may have started it, or its players may have left.
    with changes.locked(tournament):
        starters, now = members.listed(tournament), timezone.now()
        if tournament.next_round_at == planned and len(starters) >= limits.FEWEST_RACERS:
            if tournament.latest_round is None:
                announcing.continue_series(tournament, now)
            rounds.start(tournament, tournament.level, starters, board, now)
            changes.save(tournament, now)


def _finish(tournament: Tournament, now: datetime) -> None:
    """Those who never came are in no standings, and a group's results name them as absent."""
    came = _who_came(tournament).values("pk")
    tournament.members.taking_part().exclude(pk__in=came).delete()
    _close(tournament, now)
    totals.store(tournament)
    if tournament.is_public:
        rating.rate(tournament, now)


def _who_came(tournament: Tournament) -> QuerySet[Member]:
    # A game's first move is the opening that everyone is given.
    has_moved = Exists(Run.objects.filter(member=OuterRef("pk"), game__move_count__gt=1))
    joined_on_time = Q(seen_at__gte=tournament.starts_at - limits.JUST_BEFORE)
    return tournament.members.taking_part().filter(has_moved | joined_on_time)


def _close(tournament: Tournament, now: datetime) -> None:
    tournament.ended_at, tournament.next_round_at, tournament.due_at = now, None, None
    changes.save(tournament, now)


def _look_again(tournament: Tournament, at: datetime | None) -> None:
    tournament.due_at = at
    tournament.save(update_fields=["due_at"])
