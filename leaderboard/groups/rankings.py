"""The site's rankings, among a group's members."""

import re
from dataclasses import replace

from django.db import connection
from django.urls import reverse

from leaderboard.groups.models import Group, Membership
from leaderboard.rankings import top3
from leaderboard.rankings.among import Among
from leaderboard.rankings.ranking import RANKINGS
from live import publishing

KIND = "group-top3"
# Plain SQL, because every new best asks while others' moves wait.
_GROUPS_OF = f"SELECT group_id FROM {Membership._meta.db_table} WHERE player_id = %s"


def among(group: Group) -> Among:
    path = reverse("groups:rankings", args=[group.code])
    return Among(group.name, path, f"{KIND}.{group.pk}/", group.players)


def snapshot(rest: str) -> str | None:
    ranking = RANKINGS.get(rest.partition("/")[2])
    group = Group.objects.filter(pk=_group_id(rest)).first()
    return top3.rows(replace(ranking, among=among(group))) if ranking and group else None


def readers(rest: str) -> set[int]:
    return Membership.objects.filter(group=_group_id(rest)).player_ids()


def push(group_id: int) -> None:
    """After the commit, each of the group's top 3s is read where it is watched."""
    publishing.refresh_after_commit(f"{KIND}.{group_id}")


def push_all_of(player_id: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_GROUPS_OF, [player_id])
        for (group_id,) in cursor.fetchall():
            push(group_id)


def _group_id(rest: str) -> int:
    digits = re.match(r"[0-9]{1,18}(?=/)", rest)
    return int(digits[0]) if digits else 0
