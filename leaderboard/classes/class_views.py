"""What the owners of a class see and set: its table and its homework."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import Player
from accounts.requests import Request
from games.lessons.course import BOARDS_TO_FINISH, LESSONS
from leaderboard.classes import download, homework, table
from leaderboard.classes.forms import HomeworkForm
from leaderboard.groups.finding import owned_group_or_404
from leaderboard.groups.models import Group
from leaderboard.spreadsheets import XLSX


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def class_page(request: Request, code: str) -> HttpResponse:
    group, now = _class_or_404(request, code), timezone.now()
    sent = request.POST if request.method == "POST" else None
    form = HomeworkForm(sent, homework.day_in(group, now))
    if form.is_valid():
        in_order = [slug for slug in LESSONS if slug in form.cleaned_data["lessons"]]
        homework.set_lessons(group, in_order, form.cleaned_data["due_on"])
        messages.success(request, _("The homework is set. Pupils see it when they sign in."))
        return redirect("classes:class", group.code)
    context = {"group": group, "form": form, "table": table.read(group, now)}
    return render(request, "leaderboard/classes/class.html", context | {"needed": BOARDS_TO_FINISH})


@require_POST
@login_required
def remove_homework(request: Request, code: str, slug: str) -> HttpResponse:
    group = _class_or_404(request, code)
    group.homework.filter(slug=slug).delete()
    return redirect("classes:class", group.code)


@require_safe
@login_required
def results(request: Request, code: str) -> HttpResponse:
    group, now = _class_or_404(request, code), timezone.now()
    name = f"sweeper-{slugify(group.name, allow_unicode=True)}-{homework.day_in(group, now)}.xlsx"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(download.as_xlsx(group, table.read(group, now)), XLSX, headers=headers)


def _class_or_404(request: Request, code: str) -> Group:
    group = owned_group_or_404(request, code)
    if not table.is_class(group, cast(Player, request.user)):
        raise Http404
    return group
