from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.deletion import erase
from accounts.models import Player
from games.models import Game
from leaderboard.models import Score
from leaderboard.moderation import decisions, rights
from leaderboard.moderation.admin.deciding import DecidingAdmin, Option
from leaderboard.moderation.admin.lists import moderator_of
from leaderboard.moderation.admin.log import DELETED, EDITED, history
from leaderboard.moderation.forms import ReasonField, RenameForm
from leaderboard.moderation.models import Action

LOG_LINES = 20


class PlayerForm(UserChangeForm[Player]):
    reason = ReasonField(required=False, help_text=_("For the log, if you rename, ban or unban."))


@admin.register(Player)
class PlayerAdmin(DecidingAdmin[Player], UserAdmin[Player]):
    """Moderators look and decide. The edit form, and email addresses, are for superusers."""

    right = rights.JUDGE_PLAYERS
    options = {
        Action.BAN: Option(
            decisions.ban,
            _("The player is signed out everywhere and leaves the rankings. Unban undoes this."),
            [_("Plays with a program."), _("Keeps choosing offensive names.")],
        ),
        Action.UNBAN: Option(
            decisions.unban,
            _("The player can sign in again, and their scores count again."),
            [_("Banned by mistake."), _("Gets a second chance.")],
        ),
        Action.RENAME: Option(
            decisions.rename,
            _("The player stays signed in, and from now on uses the new name or their email."),
            [_("The name is offensive."), _("The player asked for it.")],
            form=RenameForm,
            in_bulk=False,
        ),
        Action.RESET_LINK: Option(
            decisions.issue_reset_link,
            _("Whoever has the link can take the account. Be sure that you know who is asking."),
            [_("The player asked in person.")],
            in_bulk=False,
        ),
    }
    form = PlayerForm
    list_filter = ["is_active", "is_staff"]
    lookups = {"is_active__exact", "is_staff__exact"}
    search_fields = ["username"]
    readonly_fields = ["date_joined", "last_login", "see", "decide", "log"]
    add_fieldsets = ((None, {"fields": ["username", "email", "password1", "password2"]}),)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        email = ["email"] if moderator_of(request).is_superuser else []
        return ["username", *email, "is_active", "is_staff", "joined", "see", "decide"]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return ["username", "email"] if moderator_of(request).is_superuser else ["username"]

    def get_fieldsets(self, request: HttpRequest, obj: Player | None = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        record = (_("Record"), {"fields": self.readonly_fields})
        if not moderator_of(request).is_superuser:
            return [(None, {"fields": ["username", "is_active", "is_staff"]}), record]
        return [
            (None, {"fields": ["username", "email", "password", "is_active", "reason"]}),
            record,
            (_("Rights"), {"fields": ["groups", "is_staff", "is_superuser"]}),
        ]

    def view_on_site(self, player: Player) -> str | None:
        return reverse("leaderboard:profile", args=[player.username]) if player.is_active else None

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
        actions = [Action.BAN if player.is_active else Action.UNBAN, Action.RENAME]
        if player.is_active and not rights.is_staff(player):
            actions.append(Action.RESET_LINK)
        return self.buttons(player, actions)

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
        moderator, reason = moderator_of(request), form.cleaned_data.get("reason") or str(EDITED)
        if change and "username" in form.changed_data:
            detail = f"{form.initial['username']} → {obj.username}"
            decisions.log(moderator, Action.RENAME, obj, reason, detail)
        if change and "is_active" in form.changed_data:
            decisions.log(moderator, Action.UNBAN if obj.is_active else Action.BAN, obj, reason)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        # The group's rights are of no use without the way into the admin.
        player = form.instance
        if "groups" in form.changed_data and player.groups.filter(name=rights.MODERATORS).exists():
            Player.objects.filter(pk=player.pk).update(is_staff=True)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # Django would load and list every move, also those of games that nobody may see yet.
        counts = {
            gettext("players"): len(objs),
            gettext("games"): Game.objects.filter(player__in=objs).count(),
            gettext("scores"): Score.objects.filter(player__in=objs).count(),
        }
        return [str(player) for player in objs], counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        decisions.log(moderator_of(request), Action.DELETE, obj, str(DELETED), obj.username)
        erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
