"""The moderators' pages: the queue, and a case with all that is needed to decide it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import wraps
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player, Status
from games.models import LevelName
from games.replays.contexts import player_context
from games.visibility import Sight, sight
from leaderboard.models import Score
from leaderboard.moderation import decisions, options, rights
from leaderboard.moderation.forms import DecisionForm
from leaderboard.moderation.models import Action
from leaderboard.moderation.options import OPTIONS, Option
from leaderboard.moderation.plots import plots_of
from leaderboard.moderation.queue import REASONS, Queue, with_causes
from leaderboard.moderation.record import earlier_bests, record_of
from leaderboard.moderation.rights import moderator_of
from leaderboard.paging import nearest_page
from leaderboard.results.figures import figures_of

View = Callable[..., HttpResponse]
ON_A_SCORE = (Action.APPROVE, Action.HIDE, Action.RESTORE, Action.BAN, Action.UNBAN)
ON_A_NAME = (Action.DISMISS, Action.RENAME, Action.BAN, Action.UNBAN)


class Offer(NamedTuple):
    action: Action
    option: Option
    form: DecisionForm


def _for_moderators(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not rights.sees_cases(moderator_of(request)):
            raise PermissionDenied
        return view(request, **arguments)

    return never_cache(login_required(guarded))


@require_safe
@_for_moderators
def queue(request: HttpRequest) -> HttpResponse:
    seen, asked = decisions.last_entry(), Queue.asked(request.GET)
    places, first = asked.places(), asked.first(moderator_of(request))
    page = nearest_page(
        request.GET.get("page", ""),
        lambda skip, most: asked.groups(places[skip : skip + most]),
        lambda: len(places),
    )
    context = {
        "queue": asked,
        "size": asked.size(),
        "page": page,
        "address": f"?{asked.query()}",
        "levels": [level for level in LevelName if level != LevelName.CUSTOM],
        "reasons": REASONS,
        "seen": seen,
        "may_tick": request.user.has_perm(rights.JUDGE_SCORES),
        "first_address": first and _address(first[0], asked, first[1]),
    }
    return render(request, "leaderboard/moderation/queue.html", context)


@_for_moderators
def score_case(request: HttpRequest, public_id: str) -> HttpResponse:
    scores = with_causes(Score.objects.select_related("player"))
    return _case(
        request, scores.filter(game__public_id=public_id).exclude(player__status=Status.DELETED)
    )


@_for_moderators
def name_case(request: HttpRequest, player_id: int) -> HttpResponse:
    return _case(request, Player.objects.filter(pk=player_id).exclude(status=Status.DELETED))


def _case(request: HttpRequest, found: QuerySet[Score] | QuerySet[Player]) -> HttpResponse:
    moderator, asked = moderator_of(request), Queue.asked(request.GET)
    since = _asked_place(request)
    sent = None
    if request.method == "POST" and (case := found.first()):
        sent = _sent(request, case)
        if sent.form.is_valid() and _decide(request, case, sent):
            return _move_on(request, case, asked, since)

    seen = decisions.last_entry()
    if (case := found.first()) is None:
        context: dict[str, Any] = {"queue": asked}
        return render(request, "leaderboard/moderation/no_case.html", context, status=404)
    player = decisions.player_of(case)
    waits = Queue().holds(case)
    if waits and since is None:
        since = next((place.since for place in asked.places(player=player)), timezone.now())
    reports = list(_reports(case).select_related("reporter").order_by("-is_open", "pk"))
    following = asked.after(case, since or timezone.now(), moderator)
    context = {
        "queue": asked,
        "size": asked.size(),
        "player": player,
        "record": record_of(player),
        "waits": waits,
        "reports": reports,
        "offers": _offers(moderator, case, sent, {"seen": seen, "reports": len(reports)}),
        "sent": sent,
        "is_protected": not rights.may_touch(moderator, player),
        "own_address": _address(case, asked, since),
        "next_address": following and _address(following[0], asked, following[1]),
    }
    if isinstance(case, Score):
        return render(request, "leaderboard/moderation/score_case.html", context | _evidence(case))
    return render(request, "leaderboard/moderation/name_case.html", context)


def _evidence(score: Score) -> dict[str, Any]:
    """Nothing here may tell of a board that others can still play."""
    is_public = sight(score.game, None, timezone.now()) is Sight.EVERYTHING
    return {
        **(player_context(score.game) if is_public else {}),
        "score": score,
        "game": score.game,
        "is_public": is_public,
        "figures": figures_of(score.game, is_public),
        "plots": plots_of(score.game) if is_public else [],
        "earlier_bests": earlier_bests(score),
    }


def _actions(case: Score | Player) -> tuple[Action, ...]:
    return ON_A_SCORE if isinstance(case, Score) else ON_A_NAME


def _subject(case: Score | Player, action: Action) -> Score | Player:
    return case if OPTIONS[action].right == rights.JUDGE_SCORES else decisions.player_of(case)


def _reports(case: Score | Player) -> QuerySet[Any]:
    return case.reports.all() if isinstance(case, Score) else case.name_reports.all()


def _offers(
    moderator: Player, case: Score | Player, sent: Offer | None, shown: dict[str, int]
) -> list[Offer]:
    offers = []
    for action in _actions(case):
        if options.is_offered(moderator, action, _subject(case, action)):
            form = OPTIONS[action].form(auto_id=f"{action}-%s", initial=shown)
            if action == Action.RENAME:
                form.initial = {**shown, "name": f"Player{case.pk}"}
            if sent and sent.action == action:
                form = sent.form.renewed(**shown)
            offers.append(Offer(action, OPTIONS[action], form))
    return offers


def _sent(request: HttpRequest, case: Score | Player) -> Offer:
    if request.POST.get("action") not in _actions(case):
        raise BadRequest
    action = Action(request.POST["action"])
    if not request.user.has_perm(OPTIONS[action].right):
        raise PermissionDenied
    form = OPTIONS[action].form(request.POST, auto_id=f"{action}-%s")
    return Offer(action, OPTIONS[action], form)


def _decide(request: HttpRequest, case: Score | Player, sent: Offer) -> bool:
    shown, subject = sent.form.cleaned_data["reports"], _subject(case, sent.action)
    try:
        if sent.action in {Action.APPROVE, Action.DISMISS} and (
            shown is not None and _reports(case).count() > shown
        ):
            raise decisions.Declined(_("A new report has come in. Read it, and decide again."))
        options.decide(moderator_of(request), sent.action, subject, **sent.form.answers())
    except decisions.Declined as why:
        sent.form.add_error(None, str(why))
        return False
    options.say_done(request, sent.action, options.describe(subject))
    return True


def _move_on(
    request: HttpRequest, case: Score | Player, asked: Queue, since: datetime | None
) -> HttpResponse:
    """To the next case. One that was not in the queue stays, and shows what became of it."""
    if since is None:
        return redirect(_address(case, asked, None))
    if following := asked.after(case, since, moderator_of(request)):
        return redirect(_address(following[0], asked, following[1]))
    return redirect(f"{reverse('moderation:queue')}?{asked.query()}".rstrip("?"))


def _address(case: Score | Player, asked: Queue, since: datetime | None) -> str:
    if isinstance(case, Score):
        path = reverse("moderation:score_case", args=[case.game.public_id])
    else:
        path = reverse("moderation:name_case", args=[case.pk])
    return f"{path}?{asked.query(since=since.isoformat() if since else '')}".rstrip("?")


def _asked_place(request: HttpRequest) -> datetime | None:
    with suppress(ValueError):
        since = datetime.fromisoformat(request.GET.get("since", ""))
        return since if timezone.is_aware(since) else None
    return None
