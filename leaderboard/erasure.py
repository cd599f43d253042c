"""Deleting a player and all that they played."""

from accounts.models import Player
from games.models import Move

_GAMES_AT_A_TIME = 200


def erase(player: Player) -> None:
    # First, so that no open game adds anything, and no ranking links to a replay that is gone.
    Player.objects.filter(pk=player.pk).update(is_active=False)
    # Moves are most of it. One transaction for years of them would keep everyone else from moving.
    games = list(player.games.values_list("pk", flat=True))
    for start in range(0, len(games), _GAMES_AT_A_TIME):
        Move.objects.filter(game_id__in=games[start : start + _GAMES_AT_A_TIME]).delete()
    player.delete()
