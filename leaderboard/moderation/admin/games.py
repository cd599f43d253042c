import re
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game
from games.visibility import Sight, sight

_SUMMARY = ("public_id", "player", "kind", "level", "mode", "status", "created_at", "replay")


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    """Read-only. The mines and tiles are on the replay page, which has its own rule."""

    list_display = _SUMMARY
    list_filter = ["status", "level", "mode", "kind"]
    list_select_related = ["player"]
    search_fields = ["public_id__exact", "player__username"]
    ordering = ["-pk"]
    show_full_result_count = False
    fields = [*_SUMMARY, "ranked", "practice", "move_count", "time_ms", "finished_at"]

    @admin.display(description=_("replay"))
    def replay(self, game: Game) -> str:
        if sight(game, None, timezone.now()) is not Sight.EVERYTHING:
            return ""
        address = reverse("analysis:replay", args=[game.public_id])
        return format_html('<a href="{}">{}</a>', address, _("Watch"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        # Django's join would read every game; this reads the players and then two indexes.
        if term := search_term.replace("\0", "").strip().lower():
            players = Player.objects.filter(username__icontains=term)
            queryset = queryset.filter(Q(public_id=term) | Q(player__in=players))
        return queryset, False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets the address filter on any of a model's own fields, and ?mines__startswith=
        # would spell a board out.
        is_offered = lookup in {"player", "player__id__exact"} | {
            f"{name}__exact" for name in self.list_filter
        }
        # The database would fail on a NUL or on a number too large for it.
        return is_offered and re.fullmatch(r"[\w-]{1,18}", value, re.ASCII) is not None

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        if not all(re.fullmatch(r"[0-9]{1,18}", pk) for pk in ticked):
            raise BadRequest
        return super().response_action(request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would list every move, also of a game that nobody may see yet.
        return [str(game) for game in objs], {_("games"): len(objs)}, set(), []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return False
