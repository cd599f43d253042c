"""The teacher who asks, and the pupils and classes that their request names."""

import re
from collections.abc import Callable
from functools import wraps
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.requests import Request
from leaderboard.classes.models import pupils_of
from leaderboard.groups.members import Refused
from leaderboard.groups.models import Group

View = Callable[..., HttpResponse]


def teaches(player: Player) -> bool:
    """Whoever loses the right to add pupils still looks after those whom they have."""
    return player.may_add_pupils or player.pupils.exists()


def for_teachers(view: View) -> View:
    """The view gets the teacher. If it raises Refused, their list of pupils says why."""

    @wraps(view)
    @sensitive_post_parameters()
    @require_http_methods(["GET", "HEAD", "POST"])
    @login_required
    def guarded(request: Request, **captured: str) -> HttpResponse:
        if not teaches(teacher := cast(Player, request.user)):
            raise Http404
        try:
            return view(request, teacher, **captured)
        except Refused as why:
            messages.warning(request, str(why))
            return redirect("classes:pupils")

    return guarded


def ticked(request: Request, teacher: Player) -> list[Player]:
    """Only ever the teacher's own. A question repeats them, so a yes is for those whom it named."""
    sent = (request.POST if request.method == "POST" else request.GET).getlist("pupil")
    if not (ids := [each for each in sent if re.fullmatch("[0-9]{1,18}", each)]):
        raise Refused(_("Tick at least one pupil first."))
    if not (found := list(pupils_of(teacher).filter(pk__in=ids).select_related("enrolment"))):
        raise Refused(_("Those accounts are deleted, or are no longer your pupils."))
    return found


def named_group(request: Request, teacher: Player) -> Group | None:
    """The one in whose list the pupils were ticked."""
    code = request.GET.get("class", "")
    return next((group for group in Group.objects.of(teacher) if group.code == code), None)
