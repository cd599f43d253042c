"""The page that an invitation leads to. It shows an owner the link to pass on."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import invitations
from accounts.models import Player
from accounts.requests import Request
from leaderboard.groups import members
from leaderboard.groups.models import Group


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: Request, invitation: str) -> HttpResponse:
    group = Group.objects.filter(invitation=invitation.lower()).first()
    if group is None or not (owners := group.memberships.owners().listed()):
        return render(request, "leaderboard/groups/no_invitation.html", status=404)
    own = group.memberships.filter(player=request.user.pk).first()
    if own and own.is_owner and request.method != "POST":
        return _pass_on(request, group)
    if own:
        return redirect(group)
    context = {"group": group, "owners": owners, "size": group.players.count(), "refusal": ""}
    if isinstance(request.user, Player):
        try:
            if request.method == "POST":
                members.join(group, request.user)
                messages.success(request, _("Welcome to %(group)s!") % {"group": group})
                return redirect(group)
            members.check_invited(group, request.user)
        except members.Refused as refusal:
            context["refusal"] = str(refusal)
    return render(request, "leaderboard/groups/join.html", context)


def _pass_on(request: Request, group: Group) -> HttpResponse:
    address = invitations.sites(request)[0] + group.invitation_url
    context = {
        "group": group,
        "address": address,
        "is_local": invitations.is_local(address),
        "qr": invitations.qr_svg(address),
    }
    return render(request, "leaderboard/groups/invite.html", context)
