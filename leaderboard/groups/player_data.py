"""Groups in a player's export, and those that `prune` deletes."""

from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import MAY_SIGN_IN, Player
from leaderboard.groups.models import Group, Membership


def export(player: Player, now: datetime) -> list[Any]:
    """Without the invitation, since an export may be passed on."""
    of_the_group = {name: F(f"group__{name}") for name in ("code", "name", "time_zone", "notice")}
    own = player.group_memberships.order_by("pk")
    return list(own.values("is_owner", "joined_at", "shows_top3", **of_the_group))


def left_groups(before: datetime) -> QuerySet[Group]:
    """Those whose last members were banned before then, or that have none."""
    may_return = Q(player__status__in=MAY_SIGN_IN) | Q(player__sessions_ended_at__gte=before)
    return Group.objects.exclude(
        Exists(Membership.objects.filter(may_return, group=OuterRef("pk")))
    )
