import re
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.models import Game
from games.render.times import seconds
from games.visibility import Sight, sight
from leaderboard.figures import figures_of
from leaderboard.models import Report, Score, Standing
from leaderboard.moderation import decisions, rights
from leaderboard.moderation.admin.deciding import DecidingAdmin, Option
from leaderboard.moderation.admin.lists import moderator_of, player_link
from leaderboard.moderation.admin.log import DELETED, history
from leaderboard.moderation.models import Action, QueuedScore

REPORTS_IN_A_ROW = 3
COLUMNS = ("time", "by", "board", "standing", "figures", "day", "replay", "decide")
APPROVE = Option(
    decisions.approve,
    _("A held score enters the rankings, and open reports are closed."),
    [_("The replay looks human."), _("The report shows nothing wrong.")],
)
HIDE = Option(
    decisions.hide,
    _("The score leaves the rankings and the player's next best steps in. Restore undoes this."),
    [_("The replay shows a program playing."), _("The player knew where the mines were.")],
)
RESTORE = Option(decisions.restore, _("The score counts again."), [_("Hidden by mistake.")])


def _is_public(game: Game) -> bool:
    return sight(game, None, timezone.now()) is Sight.EVERYTHING


def _open_reports(score: Score) -> list[Report]:
    return score.open_reports  # type: ignore[attr-defined,no-any-return]


@admin.register(Score)
class ScoreAdmin(DecidingAdmin[Score]):
    """Nobody edits a score. Its standing changes by a decision, which is logged."""

    right = rights.JUDGE_SCORES
    options = {Action.APPROVE: APPROVE, Action.HIDE: HIDE, Action.RESTORE: RESTORE}
    list_display: Any = COLUMNS
    list_filter = ["standing", "level", "mode"]
    lookups = {"standing__exact", "level__exact", "mode__exact", "player"}
    search_fields = ["player__username"]
    search_help_text = _("Part of a player's name, or a replay's address.")
    fields = [*COLUMNS, "hold_reason", "all_reports", "log"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Score]:
        reports = Report.objects.filter(is_open=True).select_related("reporter").order_by("pk")
        related: list[Any] = ["player", "game", Prefetch("reports", reports, "open_reports")]
        return super().get_queryset(request).prefetch_related(*related)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Score], search_term: str
    ) -> tuple[QuerySet[Score], bool]:
        # Finding the players first spares a text comparison for every score.
        if term := search_term.strip():
            players = Player.objects.filter(username__icontains=term)
            games = Game.objects.filter(public_id__in=re.findall("[0-9a-f]{16}", term.lower())[:1])
            queryset = queryset.filter(Q(player__in=players) | Q(game__in=games))
        return queryset, False

    def describe(self, row: Score) -> str:
        return f"{row.player.username}, {row}"

    @admin.display(description=_("time"), ordering="time_ms")
    def time(self, score: Score) -> str:
        return f"{seconds(score.time_ms)}\u00a0s"

    @admin.display(description=_("player"))
    def by(self, score: Score) -> str:
        staff = gettext(" (staff)") if rights.is_staff(score.player) else ""
        banned = "" if score.player.is_active else gettext(" (banned)")
        return format_html("{}{}{}", player_link(score.player), staff, banned)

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

    @admin.display(description=_("replay"))
    def replay(self, score: Score) -> str:
        if not _is_public(score.game):
            return gettext("Secret until its contest ends")
        address = reverse("analysis:replay", args=[score.game.public_id])
        return format_html('<a href="{}">{}</a>', address, _("Watch"))

    @admin.display(description=_("decide"))
    def decide(self, score: Score) -> str:
        if score.standing == Standing.HIDDEN:
            return self.buttons(score, [Action.RESTORE])
        waits = score.standing == Standing.HELD or _open_reports(score)
        return self.buttons(score, [Action.APPROVE, Action.HIDE] if waits else [Action.HIDE])

    @admin.display(description=_("reports"))
    def all_reports(self, score: Score) -> str:
        lines = (
            (player_link(report.reporter), report.reason, "" if report.is_open else _("(closed)"))
            for report in score.reports.select_related("reporter").order_by("pk")
        )
        return format_html_join("", "<div>{}: <q>{}</q> {}</div>", lines) or "–"

    @admin.display(description=_("log"))
    def log(self, score: Score) -> str:
        return history(score.decisions.order_by("-pk"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Score | None = None) -> bool:
        return False

    def delete_model(self, request: HttpRequest, obj: Score) -> None:
        with transaction.atomic():
            decisions.log(moderator_of(request), Action.DELETE, obj, str(DELETED))
            obj.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Score]) -> None:
        for score in queryset:
            self.delete_model(request, score)


@admin.register(QueuedScore)
class QueueAdmin(ScoreAdmin):
    options = {Action.APPROVE: APPROVE, Action.HIDE: HIDE}
    list_display = ["time", "by", "board", "why", "figures", "replay", "decide"]
    list_filter = []
    ordering = ["pk"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": _("Held and reported scores")})

    def way_back(self, request: HttpRequest) -> str:
        # A decided score leaves the queue, and its page here goes with it.
        back = super().way_back(request)
        return reverse("admin:moderation_queuedscore_changelist") if "/change/" in back else back

    @admin.display(description=_("why it waits"))
    def why(self, score: Score) -> str:
        lines = []
        if score.standing == Standing.HELD:
            lines.append((gettext("Held"), score.get_hold_reason_display()))
        reports = _open_reports(score)
        lines += [(each.reporter.username, each.reason) for each in reports[:REPORTS_IN_A_ROW]]
        if len(reports) > REPORTS_IN_A_ROW:
            lines.append((gettext("More reports"), str(len(reports) - REPORTS_IN_A_ROW)))
        return format_html_join("", "<div><b>{}:</b> {}</div>", lines)

    def has_delete_permission(self, request: HttpRequest, obj: Score | None = None) -> bool:
        return False
