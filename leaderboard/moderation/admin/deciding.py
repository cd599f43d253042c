"""The way from a list's button or bulk action, by the page that asks why, to a decision."""

from collections import defaultdict
from functools import partial
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.models import Player
from leaderboard.models import Score
from leaderboard.moderation import decisions, options
from leaderboard.moderation.admin.lists import ListAdmin, are_ids
from leaderboard.moderation.forms import DecisionForm
from leaderboard.moderation.models import Action
from leaderboard.moderation.options import OPTIONS, describe, some
from leaderboard.moderation.rights import moderator_of

MOST_AT_ONCE = 200

Row = TypeVar("Row", bound=Player | Score)


class DecidingAdmin(ListAdmin[Row]):
    """Has its `offers` as bulk actions, which lead to the page that asks why."""

    offers: tuple[Action, ...]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.decide_view)
        return [
            path("decide/<slug:name>/", view, name=self._url_name("decide")),
            *super().get_urls(),
        ]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        ours = {
            action.value: (
                partial(DecidingAdmin._ask_why, action=action),
                action.value,
                action.label,
            )
            for action in self.offers
            if OPTIONS[action].in_bulk and request.user.has_perm(OPTIONS[action].right)
        }
        return ours | super().get_actions(request)

    def decide_view(self, request: HttpRequest, name: str) -> HttpResponse:
        if name not in self.offers:
            raise Http404
        action, back = Action(name), self._way_back(request)
        option = OPTIONS[action]
        if not request.user.has_perm(option.right):
            raise PermissionDenied
        shown = {"seen": decisions.last_entry()}
        rows = self._chosen(request, MOST_AT_ONCE if option.in_bulk else 1)
        if not rows:
            return HttpResponseRedirect(back)
        # The queue says how old it is, so that a ticked score decided since is left alone.
        asked = {"seen": int(seen)} if are_ids([seen := request.GET.get("seen", "")]) else shown
        form = option.form(request.POST if request.method == "POST" else None, initial=asked)
        form.fields["reason"].widget.attrs["list"] = "usual-reasons"
        form.visible_fields()[0].field.widget.attrs["autofocus"] = True
        link = None
        if form.is_valid():
            link = self._decide(request, action, rows, form)
            if not link and not form.errors:
                return HttpResponseRedirect(back)
            form.renewed(**shown)
        moderator = moderator_of(request)
        subjects = [(describe(row), decisions.refusal(moderator, action, row)) for row in rows]
        context = self.admin_site.each_context(request) | {
            "title": action.label,
            "opts": self.opts,
            "option": option,
            "subjects": subjects,
            "is_possible": not all(refusal for _subject, refusal in subjects),
            "form": form,
            "back": back,
            "link": link and request.build_absolute_uri(link),
        }
        return TemplateResponse(request, "leaderboard/moderation/decide.html", context)

    def address(self, action: Action, ids: list[int]) -> str:
        page = reverse(f"admin:{self._url_name('decide')}", args=[action.value])
        return f"{page}?ids={','.join(map(str, ids))}"

    def _decide(
        self, request: HttpRequest, action: Action, rows: list[Row], form: DecisionForm
    ) -> str | None:
        """A transaction for each row, so that no move waits for a whole batch."""
        done, declined, link = [], defaultdict(list), None
        for row in rows:
            try:
                link = options.decide(moderator_of(request), action, row, **form.answers())
            except decisions.Declined as why:
                declined[str(why)].append(describe(row))
            else:
                done.append(describe(row))
        if done:
            options.say_done(request, action, some(done))
        for cause, subjects in declined.items():
            if len(rows) == 1:
                form.add_error(None, cause)
            else:
                words = {"rows": some(subjects), "cause": cause}
                messages.warning(request, _("Left unchanged: %(rows)s. %(cause)s") % words)
        return link

    def _ask_why(
        self, request: HttpRequest, queryset: QuerySet[Row], action: Action
    ) -> HttpResponse | None:
        ids = list(queryset.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        return None if _are_too_many(request, ids) else redirect(self.address(action, ids))

    def _chosen(self, request: HttpRequest, most: int) -> list[Row]:
        """If there are none, a message says why."""
        ids = [pk for text in request.GET.getlist("ids") for pk in text.split(",")]
        if not are_ids(ids) or (most == 1 and len(ids) > 1):
            raise BadRequest
        if _are_too_many(request, ids):
            return []
        rows = list(self.get_queryset(request).filter(pk__in=ids))
        if not rows:
            messages.warning(request, _("That is deleted.") if ids else _("Nothing is ticked."))
        return rows

    def _way_back(self, request: HttpRequest) -> str:
        """The list or page that the moderator came from, with its filters."""
        back = request.POST.get("back") or request.headers.get("Referer", "")
        if "/decide/" not in back and url_has_allowed_host_and_scheme(back, request.get_host()):
            return back
        return reverse(f"admin:{self._url_name('changelist')}")

    def _url_name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"


def _are_too_many(request: HttpRequest, ids: list[Any]) -> bool:
    if len(ids) > MOST_AT_ONCE:
        messages.error(request, _("Select at most %d at a time.") % MOST_AT_ONCE)
    return len(ids) > MOST_AT_ONCE
