from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from leaderboard import panel
from leaderboard.feed import snapshots
from leaderboard.profiles import markup
from leaderboard.rankings import top3
from leaderboard.rankings.ranking import Ranking
from leaderboard.rankings.time_left import time_left

register = template.Library()
register.simple_tag(time_left)
register.simple_tag(markup.chart_dots)
register.simple_tag(markup.history_links)
register.filter(markup.for_game)
register.filter(markup.quick_local)
register.filter(markup.recent_starts)
register.simple_tag(top3.of_every_level, name="all_top3")


@register.inclusion_tag(panel.TEMPLATE, takes_context=True)
def top3_panel(context: template.Context, level: str, mode: str) -> dict[str, Any]:
    """The game page's panel: the level's live top 3, and the viewer's best."""
    return panel.context_of(level, mode, getattr(context.get("user"), "pk", None))


@register.inclusion_tag("leaderboard/rankings/top3.html#region")
def top3_region(ranking: Ranking, id: str = "") -> dict[str, Any]:
    topic = "" if ranking.past else top3.topic(ranking)
    return {"id": id, "ranking": ranking, "topic": topic, "html": top3.rows(ranking)}


@register.inclusion_tag("leaderboard/feed/feed.html#card")
def feed(has_link: bool = True) -> dict[str, Any]:
    parts = {part: snapshots.snapshot(part) for part in ("latest", "playing")}
    return parts | {"has_link": has_link}


@register.filter
def player_link(name: str) -> SafeString:
    """For a name inside a translated sentence."""
    address = reverse("leaderboard:profile", args=[name])
    return format_html('<a translate="no" href="{}"><bdi>{}</bdi></a>', address, name)
