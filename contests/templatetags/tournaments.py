from datetime import datetime

from django.template import Context, Library
from django.utils import timezone

from accounts.models import Player
from contests.rooms.models import TOURNAMENTS
from contests.tournaments import history
from contests.tournaments.models import Tournament
from games.models import MILLISECOND
from leaderboard.groups.models import Group
from leaderboard.ratings.shown import Shown

register = Library()


@register.simple_tag
def next_tournament(group: Group | None = None) -> Tournament | None:
    """The next of a group, or else the next that is public."""
    return Tournament.objects.coming().filter(group=group).select_related("series").first()


@register.simple_tag(takes_context=True)
def past_tournaments(context: Context, player: Player, room_kinds: set[str]) -> history.Past | None:
    if room_kinds.isdisjoint(TOURNAMENTS):
        return None
    return history.past_of(player, context["request"].user.pk)


@register.filter
def ms_until(moment: datetime) -> str:
    return str((moment - timezone.now()) // MILLISECOND)


@register.filter
def of_player(changes: dict[int, Shown], player_id: int) -> Shown | None:
    return changes.get(player_id)
