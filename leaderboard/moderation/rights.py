"""What a moderator may do, and to whom."""

from typing import Any, cast

from django.apps import apps as installed_apps
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction
from django.http import HttpRequest

from accounts.models import Player

MODERATORS = "Moderators"
JUDGE_SCORES = "moderation.judge_scores"
JUDGE_PLAYERS = "moderation.judge_players"
# No right to add, change or delete: a moderator acts only through decisions.py.
RIGHTS = [
    JUDGE_SCORES,
    JUDGE_PLAYERS,
    "moderation.view_queuedscore",
    "moderation.view_decision",
    "leaderboard.view_score",
    "accounts.view_player",
    "games.view_game",
]


def moderator_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def sees_cases(player: Player) -> bool:
    return player.is_staff and player.has_perm("moderation.view_queuedscore")


def is_staff(player: Player) -> bool:
    return player.is_staff or player.is_superuser


def settle_staff(player: Player) -> None:
    """Staff are those who have a role or a right. Django asks for this flag at the admin's door."""
    has_role = player.groups.exists() or player.user_permissions.exists()
    player.is_staff = player.is_superuser or has_role
    player.save(update_fields=["is_staff"])


def may_touch(moderator: Player, player: Player) -> bool:
    """Staff and their scores, a moderator's own among them, are for superusers to judge."""
    return moderator.is_superuser or not is_staff(player)


def make_moderators_group(using: str, apps: Apps = installed_apps, **_: Any) -> None:
    """Runs after `migrate`. A group that exists stays as its admin left it."""
    try:
        apps.get_model("moderation", "Decision")
    except LookupError:
        return
    with transaction.atomic(using):
        group, created = Group.objects.using(using).get_or_create(name=MODERATORS)
        if not created:
            return
        for right in RIGHTS:
            app, codename = right.split(".")
            # Django makes each app's permissions from the same signal, and may not have yet.
            create_permissions(installed_apps.get_app_config(app), verbosity=0, using=using)
            permissions = Permission.objects.using(using).filter(content_type__app_label=app)
            group.permissions.add(permissions.get(codename=codename))
