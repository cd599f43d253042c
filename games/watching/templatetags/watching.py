from django import template

from accounts.models import Player
from games import topics
from games.watching import switch
from live.topics import count_of

register = template.Library()
register.filter("is_offered_watchers", switch.is_offered_to)


@register.filter
def lets_others_watch(player: Player) -> bool:
    return switch.is_on(player.pk)


@register.filter
def count_topic(player: Player) -> str:
    return count_of(topics.of_player(player.pk))
