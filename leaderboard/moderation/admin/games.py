from typing import Any, cast

from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Status
from games.models import Game, GameQuerySet
from games.visibility import Sight, sight
from leaderboard.models import Score
from leaderboard.moderation import decisions
from leaderboard.moderation.admin.lists import ListAdmin
from leaderboard.moderation.rights import moderator_of

_SUMMARY = ("public_id", "player", "kind", "level", "mode", "status", "created_at", "replay")


@admin.register(Game)
class GameAdmin(ListAdmin[Game]):
    """Read-only. The mines and tiles are on the replay page, which has its own rule."""

    list_display = _SUMMARY
    list_filter = ["status", "level", "mode", "kind"]
    lookups = {"player", "player__id__exact", *(f"{name}__exact" for name in list_filter)}
    search_fields = ["public_id__exact", "player__username"]
    search_help_text = _("Name, or a game's id")
    fields = [*_SUMMARY, "ranked", "practice", "move_count", "time_ms", "finished_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        guests = Player.everyone.filter(status=Status.GUEST)
        games = cast(GameQuerySet, super().get_queryset(request))
        return games.on_record().exclude(player__in=guests).prefetch_related("player")

    @admin.display(description=_("replay"))
    def replay(self, game: Game) -> str:
        if sight(game, None, timezone.now()) is not Sight.EVERYTHING:
            return ""
        address = reverse("replays:replay", args=[game.public_id])
        return format_html('<a href="{}">{}</a>', address, _("Watch"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        # Django's join would read every game; this reads the players and then two indexes.
        if term := search_term.replace("\0", "").strip().lower():
            players = Player.objects.filter(username__icontains=term)
            queryset = queryset.filter(Q(public_id=term) | Q(player__in=players))
        return queryset, False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every move, also of a game that nobody may see yet.
        listed: dict[int, list[str]] = {game.pk: [] for game in objs}
        counts, lacking = {gettext("games"): len(objs)}, set()
        for relation in self.opts.related_objects:
            model: Any = relation.related_model
            if relation.one_to_one and (rows := model.objects.filter(game__in=objs)):
                counts[model._meta.verbose_name_plural] = len(rows)
                for row in rows:
                    listed[row.game_id].append(f"{capfirst(model._meta.verbose_name)}: {row}")
                if model is Score and not request.user.has_perm("leaderboard.delete_score"):
                    lacking.add(model._meta.verbose_name)
        lines = (([f"{game} ({game.player})", listed[game.pk]]) for game in objs)
        return [line for pair in lines for line in pair if line], counts, lacking, []

    @transaction.atomic
    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        if score := Score.objects.filter(game=obj).first():
            decisions.delete_score(moderator_of(request), score)
        obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        for game in queryset:
            self.delete_model(request, game)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False
