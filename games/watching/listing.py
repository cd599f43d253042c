"""Who can be watched now: the list, and the landing page's line."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.template.loader import render_to_string
from django.utils import timezone

from games import activity, topics
from games.models import Game, GameQuerySet
from games.watching.models import Consent
from live import hub, publishing
from live.topics import unindented

KIND = "watch-list"
LIST, LINE = f"{KIND}.all", f"{KIND}.line"
# The switch stays on from one visit to the next, so a player is listed only while they are here.
LISTED_FOR = timedelta(minutes=10)
MOST_LISTED = 100
COUNT_SECONDS = 5

_COUNT = "watchable-now"


class Listed(NamedTuple):
    player_id: int
    name: str
    watchers: int
    game: Game | None


def latest_games() -> GameQuerySet:
    """Of each player who lets others watch, the solo game in progress, or else the newest."""
    own = Game.objects.solo().filter(player=OuterRef("player"))
    choices = (own.in_progress(), own.order_by("-pk"))
    latest = Coalesce(*(Subquery(games.values("pk")[:1]) for games in choices))
    consents = Consent.objects.in_force().annotate(latest=latest)
    return Game.objects.filter(pk__in=consents.values("latest"))


def listed(now: datetime) -> list[Listed]:
    """The most watched first."""
    since = now - LISTED_FOR
    recent = latest_games().filter(activity.played_since(since) | Q(created_at__gte=since))
    games = {game.player_id: game for game in recent.defer("mines", "tiles")}
    consents = Consent.objects.in_force().filter(Q(since__gte=since) | Q(player__in=games))
    players = [
        Listed(pk, name, hub.audience(topics.of_player(pk)), games.get(pk))
        for pk, name in consents.order_by("since").values_list("player", "player__username")
    ]
    return sorted(players, key=lambda each: -each.watchers)


def snapshot(part: str) -> str | None:
    now = timezone.now()
    if part == "all":
        context = {"players": listed(now)[:MOST_LISTED]}
        return unindented(render_to_string("games/watching/list.html#players", context))
    if part == "line":
        count = cache.get_or_set(_COUNT, lambda: len(listed(now)), COUNT_SECONDS)
        return unindented(render_to_string("games/watching/parts.html#line", {"count": count}))
    return None


def refresh() -> None:
    transaction.on_commit(lambda: cache.delete(_COUNT))
    for topic in (LIST, LINE):
        publishing.refresh_after_commit(topic)
