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

_SHOWN_OF_THE_NEXT = (
    *("code", "kind", "title", "group", "level", "round_count", "series"),
    *("starts_at", "next_round_at", "ended_at", "called_off"),
)

register = Library()


@register.simple_tag
def next_tournament(group: Group | None = None) -> Tournament | None:
    """The next of a group, or else the next that is public."""
    coming = Tournament.objects.coming().filter(group=group)
    # Every visitor asks, and a query for all of its columns takes twice as long to build.
    return coming.only(*_SHOWN_OF_THE_NEXT).first()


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
