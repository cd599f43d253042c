"""Rated results without the races behind them."""

from django.utils import timezone
from django.utils.crypto import get_random_string

from leaderboard.ratings import limits, recording, replaying
from leaderboard.ratings.models import Rating
from leaderboard.ratings.recording import Finish


def note(*players, at=None):
    """A result in this order, which is yet to be worked out. Gives its code."""
    code = get_random_string(8)
    finishes = {player.pk: Finish(place) for place, player in enumerate(players, 1)}
    recording.record(code, finishes, at or timezone.now())
    return code


def work_out():
    while replaying.step():
        pass


def race(*players, at=None):
    code = note(*players, at=at)
    work_out()
    return code


def establish(player, points, played_at=None):
    results, played_at = limits.ESTABLISHED_AFTER, played_at or timezone.now()
    return Rating.objects.create(player=player, points=points, results=results, played_at=played_at)


def points(*players):
    """None for one without a result that counts."""
    rated = dict(Rating.objects.filter(results__gt=0).values_list("player", "points"))
    return [rated.get(player.pk) for player in players]
