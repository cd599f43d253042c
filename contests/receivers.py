from typing import Any

from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

import accounts.merging
from accounts.models import Player
from accounts.signals import guest_merged, player_changed
from contests.coop import seating
from contests.daily import ending as daily_ending
from contests.daily import topics as daily_topics
from contests.league import weeks
from contests.rooms import merging, rating, results, rounds, topics
from contests.tournaments import totals
from games.kinds import Kind
from games.models import Game
from games.signals import contest_progressed, game_finished
from leaderboard.groups.models import Group
from leaderboard.models import Score
from leaderboard.signals import score_changed


@receiver(contest_progressed)
def follow_progress(game: Game, **_: Any) -> None:
    if game.kind == Kind.COOP:
        seating.follow_game(game)
    else:
        topics.refresh_progress(game)


@receiver(game_finished)
def follow_finished_game(game: Game, **_: Any) -> None:
    if game.kind == Kind.RACE:
        rounds.follow_finished_game(game)
    elif game.kind == Kind.DAILY:
        daily_ending.follow_finished_game(game)
    elif game.kind == Kind.COOP:
        seating.follow_game(game)


@receiver(score_changed)
def follow_score(score: Score, **_: Any) -> None:
    # Only a contest's score is not ranked. Any other is spared the query for its game.
    kind = None if score.ranked else score.game.kind
    if kind == Kind.RACE:
        results.follow_decision(score.game)
        totals.follow_decision(score.game)
        rating.follow_decision(score.game, timezone.now())
        topics.refresh_progress(score.game)
    elif kind == Kind.DAILY:
        daily_topics.refresh_day_of(score.game)


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    topics.refresh_rooms_of(player, timezone.now())
    daily_topics.refresh_days_of(player, timezone.now())
    seating.follow_player(player)


@receiver(post_save, sender=Group)
def follow_group(instance: Group, raw: bool, **_: Any) -> None:
    # A dump brings its own weeks.
    if not raw:
        weeks.follow_zone(instance)


@receiver(pre_delete, sender=Group)
def end_rounds_of_group(instance: Group, **_: Any) -> None:
    rounds.end_all(instance.rooms.all(), timezone.now())


@receiver(guest_merged)
def merge_guest(guest: Player, account: Player, **_: Any) -> None:
    # A pupil plays no co-op. Before the steps, which lock the players before any room.
    if account.is_pupil:
        seating.leave_all(guest)
    accounts.merging.in_steps(merging.merge_guest, guest, account)
