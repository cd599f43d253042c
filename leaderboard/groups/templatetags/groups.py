from dataclasses import replace

from django import template
from django.utils.translation import gettext as _

from accounts.models import Player
from leaderboard.groups import rankings
from leaderboard.groups.models import Group
from leaderboard.rankings.filters import Tab
from leaderboard.rankings.ranking import Ranking

# The others are one step further, in the list of groups.
MOST_TABS = 4

register = template.Library()


@register.simple_tag
def group_tabs(shown: Ranking, player: Player) -> list[Tab]:
    """Links to the same ranking on the whole site, and in the first few of a player's groups."""
    groups = [rankings.among(group) for group in Group.objects.of(player)]
    offered = [
        each for place, each in enumerate(groups) if place < MOST_TABS or each == shown.among
    ]
    return [
        Tab(
            each.name if each else _("Everyone"),
            replace(shown, among=each).url,
            each == shown.among,
        )
        for each in ([None, *offered] if offered else [])
    ]
