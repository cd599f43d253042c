from contextlib import nullcontext
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.contrib.auth.admin import UserAdmin
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, connection, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from accounts.deletion import HAS_PUPILS
from accounts.forms import set_address
from accounts.models import MAY_SIGN_IN, Player, Status
from accounts.superusers import LAST_SUPERUSER, leaves_no_superuser
from games.models import Game
from leaderboard.models import Score
from leaderboard.moderation import decisions, rights
from leaderboard.moderation.admin.deciding import DecidingAdmin
from leaderboard.moderation.admin.forms import TICK_BOXES, NewPlayerForm, PasswordForm, PlayerForm
from leaderboard.moderation.admin.log import history
from leaderboard.moderation.models import Action
from leaderboard.moderation.options import is_offered
from leaderboard.moderation.rights import moderator_of

LOG_LINES = 20
_RECORD = ["status", "date_joined", "last_login", "see", "decide", "log"]


@admin.register(Player)
class PlayerAdmin(DecidingAdmin[Player], UserAdmin[Player]):
    """Moderators look and decide. The edit form, and email addresses, are for superusers."""

    offers = (Action.BAN, Action.UNBAN, Action.RENAME, Action.RESET_LINK)
    form = PlayerForm
    add_form = NewPlayerForm
    filter_horizontal = ()
    formfield_overrides = TICK_BOXES
    change_password_form = PasswordForm
    list_filter = ["status", "is_staff", "is_teacher"]
    lookups = {"status__exact", "is_staff__exact", "is_teacher__exact"}
    search_fields = ["username"]
    add_fieldsets = ((None, {"fields": ["username", "email", "password1", "password2"]}),)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        return super().get_queryset(request).filter(status__in=(*MAY_SIGN_IN, Status.BANNED))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        email = ["email"] if moderator_of(request).is_superuser else []
        return ["username", *email, "status", "is_staff", "joined", "see", "decide"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["username", "email"] if moderator_of(request).is_superuser else ["username"]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        return ["username", "is_staff", *_RECORD] if obj else []

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        record = (pgettext("what a player has done", "Record"), {"fields": _RECORD})
        if not moderator_of(request).is_superuser:
            return [(None, {"fields": ["username", "is_staff"]}), record]
        if obj.is_pupil:
            return [(None, {"fields": ["username", "password"]}), record]
        return [
            (None, {"fields": ["username", "email", "password"]}),
            record,
            (_("Rights"), {"fields": ["groups", "is_teacher", "is_superuser"]}),
        ]

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        players = super().get_changelist_instance(request)
        for player in players.result_list:
            self._offer(request, player)
        return players

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Player | None:
        player = super().get_object(request, *args, **kwargs)
        if player and request.method == "POST" and connection.in_atomic_block:
            # Django's forms save every column, and so would undo a ban made while they work.
            player = decisions.lock(player)
        return player and self._offer(request, player)

    def user_change_password(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with transaction.atomic() if request.method == "POST" else nullcontext():
            return super().user_change_password(request, *args, **kwargs)

    def _offer(self, request: HttpRequest, player: Player) -> Player:
        """Django gives a column the row but not the request, so the row brings its buttons."""
        moderator = moderator_of(request)
        offered = [each for each in self.offers if is_offered(moderator, each, player)]
        player.offered = offered  # type: ignore[attr-defined]
        return player

    def view_on_site(self, player: Player) -> str | None:
        is_public = player.status == Status.MEMBER
        return reverse("leaderboard:profile", args=[player.username]) if is_public else None

    @admin.display(description=_("joined"), ordering="date_joined")
    def joined(self, player: Player) -> str:
        return f"{player.date_joined:%Y-%m-%d}"

    @admin.display(description=_("see"))
    def see(self, player: Player) -> str:
        lists = [
            (reverse("admin:leaderboard_score_changelist"), player.pk, _("Scores")),
            (reverse("admin:games_game_changelist"), player.pk, _("Games")),
            (reverse("admin:moderation_decision_changelist"), player.pk, _("Log")),
        ]
        return format_html_join(" · ", '<a href="{}?player={}">{}</a>', lists)

    @admin.display(description=_("decide"))
    def decide(self, player: Player) -> str:
        offered = player.offered  # type: ignore[attr-defined]
        links = ((self.address(action, [player.pk]), action.label) for action in offered)
        buttons = format_html_join("", '<a class="button" href="{}">{}</a>', links)
        return format_html('<span class="decisions">{}</span>', buttons or "–")

    @admin.display(description=_("log"))
    def log(self, player: Player) -> str:
        return history(player.decisions.order_by("-pk")[:LOG_LINES])

    # Whoever may edit players can make a superuser, so no lesser right opens these.
    def has_add_permission(self, request: HttpRequest) -> bool:
        return moderator_of(request).is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return moderator_of(request).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return moderator_of(request).is_superuser

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except IntegrityError:
            # Someone took the name or the address after the form's check. A second check says so.
            return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and obj.email != form.initial.get("email", obj.email):
            set_address(obj, obj.email, verified=False)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if {"groups", "is_superuser"} & set(form.changed_data):
            rights.settle_staff(form.instance)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would load and list every move, also those of games that nobody may see yet.
        counts = {
            gettext("players"): len(objs),
            gettext("games"): Game.objects.filter(player__in=objs).count(),
            gettext("scores"): Score.objects.filter(player__in=objs).count(),
        }
        # Django shows these in place of the button, and refuses the form.
        obstacles = []
        if any(player == request.user for player in objs):
            obstacles.append(gettext("You cannot delete your own account here."))
        elif leaves_no_superuser(objs):
            obstacles.append(str(LAST_SUPERUSER))
        elif Player.objects.filter(teacher__in=objs).exists():
            obstacles.append(str(HAS_PUPILS))
        return [str(player) for player in objs], counts, set(), obstacles

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        try:
            decisions.delete_player(moderator_of(request), obj)
        except decisions.Declined as why:
            # Two superusers were deleting each other.
            raise PermissionDenied(why) from why

    @transaction.atomic
    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
