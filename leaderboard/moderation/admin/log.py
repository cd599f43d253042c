from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from leaderboard.moderation.admin.lists import ListAdmin, player_link
from leaderboard.moderation.models import Decision


def history(decisions: Iterable[Decision]) -> str:
    lines = (
        (
            f"{d.made_at:%Y-%m-%d %H:%M}",
            d.moderator,
            d.get_action_display(),
            d.detail,
            d.reason,
            d.note,
        )
        for d in decisions
    )
    return format_html_join("", "<div>{} · {} · <b>{}</b> {} · <q>{}</q> {}</div>", lines) or "–"


@admin.register(Decision)
class DecisionAdmin(ListAdmin[Decision]):
    """Read-only, for superusers too."""

    list_display = fields = ("made_at", "moderator", "action", "about", "what", "reason", "note")
    list_filter = ["action"]
    lookups = {"action__exact", "player"}
    search_fields = ["moderator", "player__username", "detail", "reason", "note"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Decision]:
        return super().get_queryset(request).prefetch_related("player")

    @admin.display(description=_("player"))
    def about(self, decision: Decision) -> str:
        return player_link(decision.player) if decision.player else str(_("(deleted)"))

    @admin.display(description=_("what"))
    def what(self, decision: Decision) -> str:
        if decision.score_id is None:
            return decision.detail
        address = reverse("admin:leaderboard_score_change", args=[decision.score_id])
        return format_html('<a href="{}">{}</a>', address, decision.detail)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Decision | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Decision | None = None) -> bool:
        return False
