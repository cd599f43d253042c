from typing import cast

from allauth.decorators import rate_limit
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.models import Player
from leaderboard.models import Score, Standing
from leaderboard.moderation.forms import ReportForm


@login_required
@rate_limit(action="report_score")  # type: ignore[untyped-decorator]
def report(request: HttpRequest, public_id: str) -> HttpResponse:
    reporter = cast(Player, request.user)
    scores = Score.objects.filter(player__is_active=True).exclude(standing=Standing.HIDDEN)
    score = get_object_or_404(scores.select_related("player"), game__public_id=public_id)
    form = ReportForm(request.POST if request.method == "POST" else None)
    own = score.player == reporter
    if not own and form.is_valid():
        score.reports.get_or_create(reporter=reporter, defaults=form.cleaned_data)
        return redirect("moderation:report", public_id)
    earlier = score.reports.filter(reporter=reporter).first()
    context = {"score": score, "form": form, "own": own, "earlier": earlier}
    return render(request, "moderation/report.html", context)
