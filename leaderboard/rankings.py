"""Which rankings there are, and who stands where on them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from itertools import product, starmap
from typing import NamedTuple

from django.db.models import Q, TextChoices
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine import LEVELS
from games.models import LevelName, Mode
from leaderboard.models import Best, BestQuerySet, Score
from leaderboard.paging import page_number_of

TOP = 3


class Period(TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")

    def start(self, moment: datetime) -> date:
        day = moment.astimezone(UTC).date()
        if self is Period.ALL:
            return date(1970, 1, 1)
        return day - timedelta(days=day.weekday()) if self is Period.WEEK else day


class Entry(NamedTuple):
    """A line of a ranking, as templates/leaderboard/entry.html shows it."""

    rank: int
    player_id: int
    name: str
    time_ms: int
    achieved_at: datetime
    public_id: str


class Place(NamedTuple):
    ranking: "Ranking"
    rank: int

    @property
    def page(self) -> int:
        return page_number_of(self.rank)


def board_title(level: str, mode: str) -> str:
    if mode == Mode.CLASSIC:
        return str(LevelName(level).label)
    return _("%(level)s no-guess") % {"level": LevelName(level).label}


@dataclass(frozen=True)
class Ranking:
    level: LevelName
    mode: Mode = Mode.CLASSIC
    period: Period = Period.ALL
    flagless: bool = False

    @property
    def key(self) -> str:
        return f"{self.level}.{self.mode}.{self.period}.{'flagless' if self.flagless else 'any'}"

    @property
    def title(self) -> str:
        return board_title(self.level, self.mode)

    @property
    def url(self) -> str:
        return f"{reverse('leaderboard:rankings')}?{self.query}"

    @property
    def query(self) -> str:
        """The query string of this ranking's address, without what goes without saying."""
        fields = {"level": self.level.value}
        if self.mode != Mode.CLASSIC:
            fields["mode"] = self.mode
        if self.period != Period.ALL:
            fields["period"] = self.period
        if self.flagless:
            fields["flagless"] = "1"
        return urlencode(fields)

    def admits(self, score: Score) -> bool:
        return score.flagless or not self.flagless

    def entries(self, now: datetime, skip: int, count: int) -> list[Entry]:
        rows = (
            self._bests(now)
            .filter(player__is_active=True)
            .order_by("time_ms", "achieved_at", "player_id")
            .values_list(
                "player_id", "player__username", "time_ms", "achieved_at", "score__game__public_id"
            )
        )
        return [Entry(rank, *row) for rank, row in enumerate(rows[skip : skip + count], skip + 1)]

    def top(self, now: datetime) -> list[Entry]:
        return self.entries(now, 0, TOP)

    def size(self, now: datetime) -> int:
        return _count_unbanned(self._bests(now))

    def best_of(self, player_id: int, now: datetime) -> Best | None:
        return self._bests(now).filter(player_id=player_id).with_public_id().first()

    def place_of(self, best: Best) -> Place:
        """It counts everyone ahead, so keep it off pages that must not slow as a site grows."""
        ahead = Best.objects.filter(
            Q(time_ms__lt=best.time_ms)
            | Q(achieved_at__lt=best.achieved_at)
            | Q(achieved_at=best.achieved_at, player_id__lt=best.player_id),
            ranking=self.key,
            period_start=best.period_start,
            time_ms__lte=best.time_ms,
        )
        return Place(self, _count_unbanned(ahead) + 1)

    def rank_of_time(self, time_ms: int, now: datetime) -> int:
        """Where a newcomer with this time would stand. It costs as much as `place_of`."""
        return _count_unbanned(self._bests(now).filter(time_ms__lte=time_ms)) + 1

    def _bests(self, now: datetime) -> BestQuerySet:
        return Best.objects.filter(ranking=self.key, period_start=self.period.start(now))


_CHOICES = product(map(LevelName, LEVELS), Mode, Period, (True, False))
RANKINGS = {ranking.key: ranking for ranking in starmap(Ranking, _CHOICES)}
ALL_TIME = [each for each in RANKINGS.values() if each.period is Period.ALL and not each.flagless]


def rankings_of(level: str, mode: str) -> list[Ranking]:
    return [each for each in RANKINGS.values() if (each.level, each.mode) == (level, mode)]


def all_time(level: str, mode: str) -> Ranking | None:
    """The main ranking of a level and mode. A custom board has none."""
    return RANKINGS.get(f"{level}.{mode}.{Period.ALL}.any")


def _count_unbanned(bests: BestQuerySet) -> int:
    # The few banned players are found once, where a join would look up the player of every row.
    return bests.exclude(player__in=Player.objects.filter(is_active=False)).count()
