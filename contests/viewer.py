"""What the contests' pages ask about whoever looks at them."""

from django.http import HttpRequest

from accounts.models import Player
from games.models import State


def player_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def has_solo_game(player: Player | None) -> bool:
    """Whether a contest would leave a game of the player's waiting, with its clock running."""
    if player is None:
        return False
    return player.games.solo().filter(status=State.PLAYING, paused_at=None).exists()
