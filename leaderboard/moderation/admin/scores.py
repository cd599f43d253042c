import re
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Status
from games.models import Game
from games.render.times import seconds
from games.visibility import Sight, sight
from leaderboard.models import Score
from leaderboard.moderation import decisions, rights
from leaderboard.moderation.admin.deciding import DecidingAdmin
from leaderboard.moderation.admin.lists import player_link
from leaderboard.moderation.models import Action
from leaderboard.moderation.rights import moderator_of
from leaderboard.results.figures import figures_of


def _is_public(game: Game) -> bool:
    return sight(game, None, timezone.now()) is Sight.EVERYTHING


@admin.register(Score)
class ScoreAdmin(DecidingAdmin[Score]):
    """Nobody edits a score. Its standing changes by a decision, which is logged."""

    offers = (Action.APPROVE, Action.HIDE, Action.RESTORE)
    list_display = ["time", "by", "board", "standing", "figures", "day"]
    list_display_links = None
    list_filter = ["standing", "level", "mode"]
    lookups = {"standing__exact", "level__exact", "mode__exact", "player"}
    search_fields = ["player__username"]
    search_help_text = _("Name, or a replay's address")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Score]:
        return super().get_queryset(request).prefetch_related("player", "game")

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        """A score's page is its case."""
        if request.method == "GET" and (score := self.get_object(request, object_id)):
            return redirect("moderation:score_case", score.game.public_id)
        return super().change_view(request, object_id, *args, **kwargs)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Score], search_term: str
    ) -> tuple[QuerySet[Score], bool]:
        # Finding the players first spares a text comparison for every score.
        if term := search_term.strip():
            players = Player.objects.filter(username__icontains=term)
            games = Game.objects.filter(public_id__in=re.findall("[0-9a-f]{16}", term.lower())[:1])
            queryset = queryset.filter(Q(player__in=players) | Q(game__in=games))
        return queryset, False

    @admin.display(description=_("time"), ordering="time_ms")
    def time(self, score: Score) -> str:
        address = reverse("moderation:score_case", args=[score.game.public_id])
        return format_html('<a href="{}">{}\u00a0s</a>', address, seconds(score.time_ms))

    @admin.display(description=_("player"))
    def by(self, score: Score) -> str:
        name = player_link(score.player)
        if rights.is_staff(score.player):
            name = format_html(gettext("{name} (staff)"), name=name)
        if score.player.status == Status.BANNED:
            name = format_html(gettext("{name} (banned)"), name=name)
        return name

    @admin.display(description=_("board"))
    def board(self, score: Score) -> str:
        kind = score.get_mode_display() if score.ranked else score.game.get_kind_display()
        return f"{score.get_level_display()}, {kind}"

    @admin.display(description=_("day"), ordering="achieved_at")
    def day(self, score: Score) -> str:
        return f"{score.achieved_at:%Y-%m-%d}"

    @admin.display(description=_("figures"))
    def figures(self, score: Score) -> str:
        _time, *figures = figures_of(score.game, _is_public(score.game))
        pairs = ((figure.meaning, figure.name, figure.value) for figure in figures)
        return format_html_join(" ", '<span class="figure" title="{}">{} <b>{}</b></span>', pairs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Score | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Score) -> None:
        decisions.delete_score(moderator_of(request), obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Score]) -> None:
        for score in queryset:
            self.delete_model(request, score)
