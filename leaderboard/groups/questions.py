"""Pages that ask before they change a group."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.requests import Request
from leaderboard.groups.members import Refused
from leaderboard.groups.models import Group

View = Callable[..., HttpResponse]


def is_agreed(request: Request) -> bool:
    return request.POST.get("answer") == "yes"


def question(view: View) -> View:
    """An answer that is refused, or comes from a page that is out of date, is told why."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @login_required
    @wraps(view)
    def explaining(request: Request, code: str, **arguments: Any) -> HttpResponse:
        own = Group.objects.filter(code=code.lower(), memberships__player=request.user.pk)
        try:
            return view(request, code, **arguments)
        except Refused as refusal:
            messages.error(request, str(refusal))
        except Http404:
            if not is_agreed(request):
                raise
            # So the second half of a double tap on Leave or Delete ends where the first did.
            if own.exists():
                messages.error(request, _("You are no longer an owner of this group."))
        return redirect(own.first() or "groups:index")

    return explaining
