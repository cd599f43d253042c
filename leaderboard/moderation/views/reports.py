"""What players do: report a score or a name, and close their notices."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from accounts import audience, limits, names
from accounts.models import MAY_SIGN_IN, Player
from leaderboard.models import Score, Standing
from leaderboard.moderation.forms import CloseNoticesForm, NameReportForm, ReportForm
from leaderboard.moderation.models import NameReport


@login_required
@limits.for_each_account(limits.REPORTS)
def report(request: HttpRequest, public_id: str) -> HttpResponse:
    reporter = cast(Player, request.user)
    seen = Score.objects.filter(audience.seen_by(reporter.pk, "player"))
    score = get_object_or_404(seen.select_related("player"), game__public_id=public_id)
    is_gone = score.standing == Standing.HIDDEN or not score.player.is_active
    form = ReportForm(request.POST if request.method == "POST" else None)
    own = score.player == reporter
    if not (own or is_gone) and form.is_valid():
        score.reports.get_or_create(reporter=reporter, defaults=form.cleaned_data)
        return redirect("moderation:report", public_id)
    earlier = score.reports.filter(reporter=reporter).first()
    context = {"score": score, "form": form, "own": own, "earlier": earlier, "is_gone": is_gone}
    return _page(request, "leaderboard/moderation/report.html", context)


@login_required
@limits.for_each_account(limits.REPORTS)
def report_name(request: HttpRequest, name: str) -> HttpResponse:
    reporter, name = cast(Player, request.user), names.tidy(name)
    seen = Player.objects.filter(audience.seen_by(reporter.pk), status__in=MAY_SIGN_IN)
    player = seen.filter(username__iexact=name).first()
    form = NameReportForm(request.POST if request.method == "POST" else None)
    own = player == reporter
    if player and not own and form.is_valid():
        player.name_reports.get_or_create(
            name=player.username, reporter=reporter, defaults=form.cleaned_data
        )
        return redirect("moderation:report_name", player.username)
    made = NameReport.objects.filter(reporter=reporter)
    if player:
        name, earlier = player.username, made.filter(player=player, name=player.username).first()
    else:
        earlier = made.filter(name__iexact=name).last()
    context = {"name": name, "form": form, "own": own, "earlier": earlier, "is_gone": not player}
    return _page(request, "leaderboard/moderation/report_name.html", context)


@require_POST
@login_required
def close_rename_notice(request: HttpRequest) -> HttpResponse:
    player = cast(Player, request.user)
    # The name that the notice showed: a later rename gets a notice of its own.
    if request.POST.get("name") == player.username:
        Player.objects.filter(pk=player.pk).update(renamed_from="")
    return _back(request)


@require_POST
@login_required
def close_notices(request: HttpRequest) -> HttpResponse:
    """Only those that the page showed."""
    if (form := CloseNoticesForm(request.POST)).is_valid():
        cast(Player, request.user).notices.filter(pk__lte=form.cleaned_data["last"]).delete()
    return _back(request)


def _back(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, request.get_host())
    return redirect(back if is_ours else "landing")


def _page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    is_missing = context["is_gone"] and not context["earlier"]
    return render(request, template, context, status=404 if is_missing else 200)
