from typing import Any

from django.dispatch import receiver

from accounts import deletion, merging
from accounts.models import Player
from accounts.signals import guest_merged, player_changed, player_deleting
from games import guest_games, player_data, teams
from games.lessons import progress
from games.watching import switch


@receiver(guest_merged)
def merge_guest(guest: Player, account: Player, **_: Any) -> None:
    merging.in_steps(progress.merge, guest, account)
    merging.in_steps(teams.merge_guest, guest, account)
    merging.in_steps(guest_games.merge, guest, account)


@receiver(player_changed)
def follow_player(player: Player, **_: Any) -> None:
    switch.follow_player(player)


@receiver(player_deleting)
def delete_games(player: Player, **_: Any) -> None:
    teams.leave_all(player)
    deletion.in_steps(player_data.delete_games(player))
