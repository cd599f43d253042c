"""The way from a list's button or bulk action, by the page that asks why, to a decision."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from leaderboard.moderation.admin.lists import ListAdmin, Row, moderator_of
from leaderboard.moderation.decisions import Declined
from leaderboard.moderation.forms import DecisionForm
from leaderboard.moderation.models import Action

MOST_AT_ONCE = 200


class Option(NamedTuple):
    """A decision as the admin offers it."""

    # Takes the moderator, the row and the form's fields. It may return a link to show.
    decide: Callable[..., str | None]
    consequence: StrOrPromise
    usual_reasons: Sequence[StrOrPromise] = ()
    form: type[DecisionForm] = DecisionForm
    in_bulk: bool = True


class DecidingAdmin(ListAdmin[Row]):
    """Offers `options` as bulk actions and as buttons. Both lead to the page that asks why."""

    right: str
    options: dict[Action, Option]

    def describe(self, row: Row) -> str:
        return str(row)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.decide_view)
        return [
            path("decide/<slug:name>/", view, name=self._url_name("decide")),
            *super().get_urls(),
        ]

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        offered = self.options if request.user.has_perm(self.right) else {}
        ours = {
            action.value: (
                partial(DecidingAdmin._ask_why, action=action),
                action.value,
                action.label,
            )
            for action, option in offered.items()
            if option.in_bulk
        }
        return ours | super().get_actions(request)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Django hands the ticked boxes to the database unchecked.
        if not _are_ids(request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest
        return super().response_action(request, *args, **kwargs)

    def buttons(self, row: Row, actions: Iterable[Action]) -> str:
        links = ((self._address(action, [row.pk]), action.label) for action in actions)
        buttons = format_html_join("", '<a class="button" href="{}">{}</a>', links)
        return format_html('<span class="decisions">{}</span>', buttons)

    def decide_view(self, request: HttpRequest, name: str) -> HttpResponse:
        if not request.user.has_perm(self.right):
            raise PermissionDenied
        if name not in self.options:
            raise Http404
        action = Action(name)
        option, back = self.options[action], self.way_back(request)
        rows = self._chosen(request, MOST_AT_ONCE if option.in_bulk else 1)
        if not rows:
            messages.warning(request, _("That is no longer on this list."))
            return HttpResponseRedirect(back)
        form = option.form(request.POST if request.method == "POST" else None)
        link = None
        if form.is_valid():
            link = self._decide(request, action, rows, form)
            if not link and not form.errors:
                return HttpResponseRedirect(back)
        context = self.admin_site.each_context(request) | {
            "title": action.label,
            "opts": self.opts,
            "option": option,
            "subjects": [self.describe(row) for row in rows],
            "form": form,
            "back": back,
            "link": link and request.build_absolute_uri(link),
        }
        return TemplateResponse(request, "moderation/decide.html", context)

    def _decide(
        self, request: HttpRequest, action: Action, rows: list[Row], form: DecisionForm
    ) -> str | None:
        """A transaction for each row, so that no move waits for a whole batch."""
        done, declined, link = [], defaultdict(list), None
        for row in rows:
            try:
                link = self.options[action].decide(moderator_of(request), row, **form.cleaned_data)
            except Declined as why:
                declined[str(why)].append(self.describe(row))
            else:
                done.append(self.describe(row))
        if done:
            words = {"action": action.label, "rows": _some(done)}
            messages.success(request, _("%(action)s: done for %(rows)s.") % words)
        for cause, subjects in declined.items():
            if len(rows) == 1:
                form.add_error(None, cause)
            else:
                words = {"rows": _some(subjects), "cause": cause}
                messages.warning(request, _("Left unchanged: %(rows)s. %(cause)s") % words)
        return link

    def _ask_why(
        self, request: HttpRequest, queryset: QuerySet[Row], action: Action
    ) -> HttpResponse | None:
        ids = list(queryset.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
        if len(ids) > MOST_AT_ONCE:
            messages.error(request, _("Select at most %d at a time.") % MOST_AT_ONCE)
            return None
        return redirect(self._address(action, ids))

    def _chosen(self, request: HttpRequest, most: int) -> list[Row]:
        ids = request.GET.get("ids", "").split(",")
        if len(ids) > most or not _are_ids(ids):
            raise BadRequest
        return list(self.get_queryset(request).filter(pk__in=ids))

    def way_back(self, request: HttpRequest) -> str:
        """The list or page that the moderator came from, with its filters."""
        back = request.POST.get("back") or request.headers.get("Referer", "")
        if "/decide/" not in back and url_has_allowed_host_and_scheme(back, request.get_host()):
            return back
        return reverse(f"admin:{self._url_name('changelist')}")

    def _address(self, action: Action, ids: list[int]) -> str:
        page = reverse(f"admin:{self._url_name('decide')}", args=[action.value])
        return f"{page}?ids={','.join(map(str, ids))}"

    def _url_name(self, view: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{view}"


def _are_ids(texts: list[str]) -> bool:
    return all(re.fullmatch("[0-9]{1,18}", text) for text in texts)


def _some(subjects: list[str]) -> str:
    more = _(" and %d more") % (len(subjects) - 3) if len(subjects) > 3 else ""
    return "; ".join(subjects[:3]) + more
