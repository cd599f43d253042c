"""Tournaments on real boards, driven by the tests' clock."""

from datetime import timedelta

from django.contrib.auth.models import Group
from django.utils import timezone

from contests import limits
from contests.rooms import rounds
from contests.tests.playing import lose, win
from contests.tournaments import announcing, joining
from contests.tournaments.models import Tournament
from tests.cast import make_player


def make_moderator(name="mo"):
    moderator = make_player(name, is_staff=True)
    moderator.groups.add(Group.objects.get(name="Moderators"))
    return moderator


def announce(creator, *players, **plan):
    """It starts in an hour, unless told otherwise, and `players` have joined."""
    now = timezone.now()
    usual = {"title": "Friday Cup", "starts_at": now + timedelta(hours=1)}
    plan = usual | {"level": "medium", "round_count": 2} | plan
    tournament = announcing.create(creator, announcing.Plan(**plan), now)
    for player in players:
        joining.join(tournament, player, now)
    return tournament


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def next_round(tournament, clock):
    """Wait until its next round's countdown is over."""
    clock.advance(fresh(tournament).next_round_at - clock.now)
    clock.advance(limits.COUNTDOWN)


def game_of(tournament, player):
    return rounds.game_of(fresh(tournament), player.pk)


def play_round(tournament, clock, *winners, losers=()):
    """The winners clear the board in this order. Anybody else is waited for in vain."""
    next_round(tournament, clock)
    for place, player in enumerate(winners):
        win(game_of(tournament, player), 30_000 + 1000 * place)
    for player in losers:
        lose(game_of(tournament, player))
    clock.advance()
    while fresh(tournament).running_round:
        clock.advance(limits.REVIEW_EVERY)
