from django import template

from accounts.models import Player
from games import guest_games
from games.models import Game, State

register = template.Library()


@register.filter
def games_played(player: Player) -> int:
    return player.games.on_record().exclude(status=State.READY).count()


@register.filter
def game_under_way(player: Player) -> Game | None:
    return guest_games.under_way(player)
