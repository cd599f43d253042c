from typing import Any

from django.dispatch import receiver

from accounts import merging
from accounts.models import Player
from accounts.signals import guest_merged, player_changed
from games.models import Game
from games.signals import game_finished
from leaderboard import scores
from leaderboard.profiles import tallies


@receiver(game_finished)
def record_result(game: Game, **_: Any) -> None:
    scores.record(game)


@receiver(guest_merged)
def merge_guest(guest: Player, account: Player, **_: Any) -> None:
    merging.in_steps(tallies.merge, guest, account)
    merging.in_steps(scores.merge_wins, guest, account)


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    scores.follow_player(player)
