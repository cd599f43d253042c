"""Finding the group that an address names. To all but its members there is none."""

from django.shortcuts import get_object_or_404

from accounts.requests import Request
from leaderboard.groups.models import Group, Membership


def membership_or_404(request: Request, code: str) -> Membership:
    own = Membership.objects.filter(player=request.user.pk).select_related("group", "player")
    return get_object_or_404(own, group__code=code.lower())


def group_or_404(request: Request, code: str) -> Group:
    return membership_or_404(request, code).group


def owned_group_or_404(request: Request, code: str) -> Group:
    owned = Membership.objects.filter(player=request.user.pk, is_owner=True)
    return get_object_or_404(owned.select_related("group"), group__code=code.lower()).group
