import secrets
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Status
from leaderboard.groups import limits

_GONE = (Status.BANNED, Status.DELETED)


def new_code() -> str:
    return secrets.token_hex(6)


def new_invitation() -> str:
    return secrets.token_hex(10)


class GroupQuerySet(models.QuerySet["Group"]):
    def of(self, player: Player) -> Self:
        return self.filter(memberships__player=player).order_by("name", "pk")

    def owned_by(self, player: Player) -> Self:
        owned = self.filter(memberships__player=player, memberships__is_owner=True)
        return owned.order_by("name", "pk")

    def with_size(self) -> Self:
        members = Membership.objects.active().filter(group=models.OuterRef("pk")).values("group")
        return self.annotate(size=members.annotate(count=models.Count("pk")).values("count"))


class Group(models.Model):
    name = models.CharField(_("name"), max_length=limits.LONGEST_NAME)
    # In the group's address. It lets nobody in.
    code = models.CharField(max_length=12, unique=True, default=new_code, editable=False)
    # The secret of the link that does.
    invitation = models.CharField(
        max_length=20, unique=True, default=new_invitation, editable=False
    )
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    notice = models.TextField(_("notice"), max_length=limits.LONGEST_NOTICE, blank=True)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    objects = GroupQuerySet.as_manager()

    class Meta:
        # The admin has no page for groups, and would offer these beside those for its roles.
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("groups:group", args=[self.code])

    @property
    def invitation_url(self) -> str:
        return reverse("groups:join", args=[self.invitation])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def players(self) -> models.QuerySet[Player]:
        """Its members, without the banned."""
        return Player.objects.filter(group_memberships__group=self).exclude(status__in=_GONE)


class MembershipQuerySet(models.QuerySet["Membership"]):
    def active(self) -> Self:
        """A banned player keeps their place, and is shown nowhere until the ban is lifted."""
        return self.exclude(player__status__in=_GONE)

    def listed(self) -> Self:
        return self.active().select_related("player").order_by("-is_owner", "player__name_key")

    def owners(self) -> Self:
        return self.active().filter(is_owner=True)

    def next_owner(self) -> "Membership | None":
        """If none of these owns their group, the one who has been in it longest and is no pupil."""
        # A class waits for its banned teacher, or for the admin who hands it to another.
        teachers = self.filter(is_owner=True, player__in=self.values("player__teacher"))
        if self.owners().exists() or teachers.filter(player__status=Status.BANNED).exists():
            return None
        return self.filter(player__status=Status.MEMBER).order_by("joined_at", "pk").first()

    def keeping_it(self) -> Self:
        """Those for whom their group is kept. A banned owner may come back."""
        return self.active() | self.filter(is_owner=True, player__status=Status.BANNED)

    def player_ids(self) -> set[int]:
        return set(self.active().values_list("player", flat=True))


class Membership(models.Model):
    """Written only by `leaderboard.groups.members`."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="group_memberships"
    )
    is_owner = models.BooleanField(default=False)
    # Whether the game page has this group's top 3 in place of the site's.
    shows_top3 = models.BooleanField(default=False, db_default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="one_membership_a_group")
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} in group {self.group_id}"
