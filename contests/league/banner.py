"""The banner that calls a group's members to a party that is gathering."""

from datetime import datetime

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from contests import limits
from contests.parties.models import Party
from contests.rooms import topics
from leaderboard.groups.models import Group
from live.publishing import refresh_after_commit

KIND = "party-call"


def topic(player_id: int) -> str:
    return topics.signed(KIND, player_id)


def refresh(group: Group) -> None:
    """For a party's opening. A banner goes by itself, when `live` reads its topic again."""
    for player_id in group.memberships.values_list("player", flat=True):
        refresh_after_commit(topic(player_id))


def gathering(now: datetime) -> QuerySet[Party]:
    return Party.objects.filter(rounds=None, changed_at__gt=now - limits.PARTY_CALLS_FOR)


def snapshot(signed_id: str) -> str | None:
    if not (named := topics.unsigned(signed_id) or "").isdecimal():
        return None
    player_id = int(named)
    calling = gathering(timezone.now()).filter(
        group__memberships__player=player_id, is_locked=False
    )
    others = calling.exclude(host=player_id).exclude(members__player=player_id)
    if (party := others.last()) is None or party.has_lost_host:
        return ""
    return render_to_string("contests/league/banner.html", {"party": party})
