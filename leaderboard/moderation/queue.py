"""What waits for a moderator, a player at a time, the longest-waiting player first."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple, Self

from django.db.models import Case, Count, F, Min, OuterRef, Prefetch, Q, QuerySet, When, Window
from django.db.models.functions import Coalesce, RowNumber
from django.http import QueryDict
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from accounts.models import MAY_SIGN_IN, Player
from games.models import LevelName
from leaderboard.models import HoldReason, Score
from leaderboard.moderation.models import SUSPECTED, NameReport, QueuedScore, Report

REPORTED, NAME = "reported", "name"
REASONS = {
    **dict(HoldReason.choices),
    REPORTED: _("A reported score"),
    NAME: _("A reported name"),
}
# A program may have thousands in the queue. Its cases show all of them, one after another.
SCORES_IN_A_GROUP = 10

_FIRST_REPORT = Report.objects.filter(score=OuterRef("pk")).order_by("created_at")
# A score from before `suspected_at` was kept has the time of its game instead.
_SUSPECTED_AT = Coalesce("suspected_at", "achieved_at")
# When a score came into the queue. One that has been decided keeps a time, to go on from.
_WAITS_SINCE = Coalesce(
    Case(When(SUSPECTED, then=_SUSPECTED_AT)),
    _FIRST_REPORT.filter(is_open=True).values("created_at")[:1],
    "suspected_at",
    _FIRST_REPORT.values("created_at")[:1],
    "achieved_at",
)
_LONGEST_FIRST = ("waits_since", "pk")


class Place(NamedTuple):
    """A player's place in the queue: when their oldest case came into it."""

    since: datetime
    player_id: int


class PlayersCases(NamedTuple):
    player: Player
    name_reports: list[NameReport]
    scores: list[Score]
    more_scores: int


@dataclass(frozen=True)
class Queue:
    level: str = ""
    reason: str = ""

    @classmethod
    def asked(cls, query: QueryDict) -> Self:
        level, reason = (query.get(key, "").strip().lower() for key in ("level", "reason"))
        return cls(level if level in LevelName.values else "", reason if reason in REASONS else "")

    def query(self, **more: str) -> str:
        fields = {"level": self.level, "reason": self.reason} | more
        return urlencode({key: value for key, value in fields.items() if value})

    def scores(self) -> QuerySet[QueuedScore]:
        scores = QueuedScore.objects.alias(waits_since=_WAITS_SINCE)
        if self.level:
            scores = scores.filter(level=self.level)
        if self.reason == REPORTED:
            return scores.filter(pk__in=Report.objects.filter(is_open=True).values("score_id"))
        if self.reason == NAME:
            return scores.none()
        return scores.filter(SUSPECTED, hold_reason=self.reason) if self.reason else scores

    def name_reports(self) -> QuerySet[NameReport]:
        reports = NameReport.objects.filter(is_open=True, player__status__in=MAY_SIGN_IN)
        return reports if not self.level and self.reason in {"", NAME} else reports.none()

    def size(self) -> int:
        """Each score is a case, and so is each name, however many have reported it."""
        names = self.name_reports().values_list(-F("player_id"))
        return self.scores().values_list("pk").union(names).count()

    def holds(self, case: Player | Score) -> bool:
        if isinstance(case, Score):
            return self.scores().filter(pk=case.pk).exists()
        return self.name_reports().filter(player=case).exists()

    def places(self, **only: Any) -> list[Place]:
        """`only` narrows the players."""
        scores, names = self.scores().filter(**only), self.name_reports().filter(**only)
        oldest: dict[int, datetime] = {}
        for player_id, since in [
            *scores.values_list("player_id").annotate(since=Min(_WAITS_SINCE)),
            *names.values_list("player_id").annotate(Min("created_at")),
        ]:
            oldest[player_id] = min(since, oldest.get(player_id, since))
        return sorted(Place(since, player_id) for player_id, since in oldest.items())

    def groups(self, places: list[Place]) -> list[PlayersCases]:
        ids = [place.player_id for place in places]
        players = Player.objects.in_bulk(ids)
        names, scores = defaultdict(list), defaultdict(list)
        reports = self.name_reports().filter(player__in=ids).select_related("reporter")
        for report in reports.order_by("pk"):
            names[report.player_id].append(report)
        theirs = self.scores().filter(player__in=ids)
        counts = dict(theirs.values_list("player_id").annotate(Count("pk")))
        row = Window(RowNumber(), partition_by="player", order_by=_LONGEST_FIRST)
        numbered = theirs.annotate(row=row)
        shown = list(numbered.filter(row__lte=SCORES_IN_A_GROUP).values_list("pk", flat=True))
        for score in with_causes(Score.objects.filter(pk__in=shown)).order_by(*_LONGEST_FIRST):
            scores[score.player_id].append(score)
        return [
            PlayersCases(players[pk], names[pk], scores[pk], counts.get(pk, 0) - len(scores[pk]))
            for pk in ids
            if pk in players
        ]

    def first(self, moderator: Player) -> tuple[Player | Score, datetime] | None:
        """The first case that the moderator may decide, and its player's place."""
        for place in self.places(**_within_reach(moderator)):
            if case := self._first_case(place.player_id):
                return case, place.since
        return None

    def after(
        self, case: Player | Score, since: datetime, moderator: Player
    ) -> tuple[Player | Score, datetime] | None:
        """The next case that the moderator may decide, and its player's place.

        A player's name comes before their scores. `since` is the place that the player had when
        the moderator came to them, as each decision moves it. After the last case comes the first.
        """
        here = Place(since, case.player_id if isinstance(case, Score) else case.pk)
        only = _within_reach(moderator)
        later = self.scores().filter(_behind(case), player=here.player_id, **only)
        if score := later.order_by(*_LONGEST_FIRST).first():
            return score, since
        places = self.places(**only)
        for place in sorted(
            places, key=lambda each: (each.player_id == here.player_id, each < here)
        ):
            if (first := self._first_case(place.player_id)) and first != case:
                return first, place.since
        return None

    def _first_case(self, player_id: int) -> Player | Score | None:
        if report := self.name_reports().filter(player=player_id).first():
            return report.player
        return self.scores().filter(player=player_id).order_by(*_LONGEST_FIRST).first()


def queue_size() -> int:
    return Queue().size()


def _behind(case: Player | Score) -> Q:
    """The scores that follow a case among its player's."""
    if isinstance(case, Player):
        return Q()
    since = Score.objects.filter(pk=case.pk).values(since=_WAITS_SINCE)[:1]
    return Q(waits_since__gt=since) | Q(waits_since=since, pk__gt=case.pk)


def _within_reach(moderator: Player) -> dict[str, bool]:
    not_staff = {"player__is_staff": False, "player__is_superuser": False}
    return {} if moderator.is_superuser else not_staff


def with_causes(scores: QuerySet[Score]) -> QuerySet[Score]:
    """Gives each score `is_suspected`, `open_reports` and `waits_since`, for if it waits."""
    reports = Report.objects.filter(is_open=True).select_related("reporter").order_by("pk")
    related: list[Any] = ["game", Prefetch("reports", reports, "open_reports")]
    scores = scores.annotate(is_suspected=SUSPECTED, waits_since=_WAITS_SINCE)
    return scores.prefetch_related(*related)
