"""The rankings follow the models' own signals, so that no route to a change can forget them."""

from typing import Any

from django.db.models import Model, QuerySet
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from accounts import merging
from accounts.models import Player, Status
from accounts.signals import guest_merged, player_changed
from games.models import Game
from games.signals import game_finished
from leaderboard import scores
from leaderboard.models import Best, Score
from leaderboard.profiles import tallies
from leaderboard.rankings import bests, top3
from leaderboard.rankings.ranking import RANKINGS
from leaderboard.signals import score_changed


@receiver(game_finished)
def record_result(game: Game, **_: Any) -> None:
    scores.record(game)


@receiver(guest_merged)
def merge_guest(guest: Player, account: Player, **_: Any) -> None:
    merging.in_steps(tallies.merge, guest, account)
    merging.in_steps(scores.merge_wins, guest, account)


@receiver(post_save, sender=Score)
def follow_saved_score(instance: Score, raw: bool, **_: Any) -> None:
    # A dump that is being loaded brings its own bests.
    if raw:
        return
    if instance.ranked:
        bests.follow_save(instance)
    score_changed.send(Score, score=instance)


@receiver(post_delete, sender=Score)
def follow_deleted_score(instance: Score, origin: Model | QuerySet[Any], **_: Any) -> None:
    if _model_of(origin) is Player or instance.player.status == Status.DELETED:
        return
    if instance.ranked:
        bests.follow_deletion(instance)
    score_changed.send(Score, score=instance)


@receiver(pre_delete, sender=Best)
def follow_best_deleted_with_its_score(
    instance: Best, origin: Model | QuerySet[Any], **_: Any
) -> None:
    if _model_of(origin) is not Best:
        top3.push(RANKINGS[instance.ranking])


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    top3.push_rankings_of(player.pk)


def _model_of(origin: Model | QuerySet[Any]) -> type[Model] | None:
    """The model whose deletion began a cascade, seen through any proxy."""
    model = origin.model if isinstance(origin, QuerySet) else origin
    return model._meta.concrete_model
