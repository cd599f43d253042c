"""Which rankings there are, and who stands where on them."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import cache, cached_property
from itertools import chain, product, repeat, starmap
from typing import NamedTuple

from django.db.models import QuerySet, TextChoices
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from accounts import audience
from accounts.models import REMOVED, Player
from games.engine import LEVELS
from games.models import LevelName, Mode
from leaderboard.models import Best, BestQuerySet, Scope, Score
from leaderboard.paging import behind, page_number_of
from leaderboard.rankings.among import Among
from leaderboard.rankings.entries import Entry as Entry
from leaderboard.rankings.entries import Part
from leaderboard.rankings.measures import Measure
from leaderboard.rankings.ranks import ORDER, Order, before_any, players_around, ranks_of

TOP = 3
ALL_TIME_START = date(1970, 1, 1)
_OF_THE_GAME = ("public_id", "bbbv", "move_count")
# The levels whose best times Overall adds up.
SUMMED = (LevelName.EASY, LevelName.MEDIUM, LevelName.HARD)


class Combined(TextChoices):
    # Translators: the ranking by the sum of a player's best Easy, Medium and Hard times.
    OVERALL = "overall", _("Overall")


OVERALL = Combined.OVERALL


class Period(TextChoices):
    TODAY = "today", _("Today")
    WEEK = "week", _("This week")
    ALL = "all", _("All time")

    def start(self, moment: datetime) -> date:
        return self.first_day(moment.astimezone(UTC).date())

    def first_day(self, day: date) -> date:
        if self is Period.ALL:
            return ALL_TIME_START
        return day - timedelta(days=day.weekday()) if self is Period.WEEK else day


class Place(NamedTuple):
    ranking: "Ranking"
    rank: int
    player_id: int

    @property
    def page(self) -> int:
        return page_number_of(self.rank)

    @property
    def url(self) -> str:
        return self.ranking.url_of_row(self.player_id)


def board_title(level: str, mode: str) -> str:
    label = OVERALL.label if level == OVERALL else LevelName(level).label
    return str(label) if mode == Mode.CLASSIC else _("%(level)s no-guess") % {"level": label}


@dataclass(frozen=True)
class Ranking:
    level: LevelName | Combined
    mode: Mode = Mode.CLASSIC
    period: Period = Period.ALL
    flagless: bool = False
    by: Measure = Measure.TIME
    # The first day of a day or week that is over, in place of the current one.
    past: date | None = None
    among: Among | None = None

    @cached_property
    def key(self) -> str:
        key = f"{self.level}.{self.mode}.{self.period}.{'flagless' if self.flagless else 'any'}"
        return key if self.by is Measure.TIME else f"{key}.{self.by}"

    @cached_property
    def parts(self) -> list["Ranking"]:
        """The rankings that this one adds up, if it is Overall."""
        return [replace(self, level=level) for level in SUMMED] if self.level is OVERALL else []

    @property
    def players(self) -> QuerySet[Player]:
        """Those who can stand on it."""
        return self.among.players if self.among else Player.everyone.filter(audience.public())

    @property
    def title(self) -> str:
        return board_title(self.level, self.mode)

    @property
    def full_title(self) -> str:
        measure = [] if self.by is Measure.TIME else [self.by.label]
        flags = [_("No flags")] if self.flagless else []
        return " · ".join(map(str, [self.title, *measure, self.period_title, *flags]))

    @property
    def period_title(self) -> str:
        if self.past is None:
            return str(self.period.label)
        day = date_format(self.past, pgettext("date format", "j M Y"))
        return day if self.period is Period.TODAY else _("Week of %(day)s") % {"day": day}

    @property
    def path(self) -> str:
        return self.among.path if self.among else reverse("leaderboard:rankings")

    @property
    def url(self) -> str:
        return f"{self.path}?{self.query}"

    @property
    def fields(self) -> dict[str, str]:
        """The query of this ranking's address, without what goes without saying."""
        fields: dict[str, str] = {"level": self.level.value}
        if self.mode != Mode.CLASSIC:
            fields["mode"] = self.mode
        if self.period != Period.ALL:
            fields["period"] = self.period
        if self.past:
            fields["date"] = self.past.isoformat()
        if self.flagless:
            fields["flagless"] = "1"
        if self.by != Measure.TIME:
            fields["by"] = self.by
        return fields

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    def url_of_row(self, player_id: int) -> str:
        """It names the player and not the page, so it finds the row after ranks have changed."""
        return f"{self.url}&player={player_id}#chosen"

    def start(self, now: datetime) -> date:
        return self.past or self.period.start(now)

    def earlier(self, now: datetime) -> "Ranking | None":
        """The nearest day or week before this one that has a winner."""
        starts = self._in_any_period().values_list("period_start", flat=True)
        start = starts.filter(period_start__lt=self.start(now)).order_by("-period_start").first()
        return replace(self, past=start) if start else None

    def later(self, now: datetime) -> "Ranking | None":
        """The nearest one after it that has a winner, or else the current one."""
        if self.past is None:
            return None
        starts = self._in_any_period().values_list("period_start", flat=True)
        over = starts.filter(period_start__gt=self.past, period_start__lt=self.period.start(now))
        return replace(self, past=over.order_by("period_start").first())

    def entries(
        self, now: datetime, skip: int, count: int, near: Entry | None = None
    ) -> list[Entry]:
        """If `near` is one of them, they are read from its row outwards, and none is skipped."""
        # Rows are skipped in the index alone. Only those that are shown are joined to their games.
        in_order = self._in_order(now)
        players: Iterable[int] = in_order.values_list("player_id", flat=True)[skip : skip + count]
        if near and skip < near.rank <= skip + count:
            ahead = near.rank - 1 - skip
            players = players_around(in_order, near.player_id, ahead, count - ahead) or players
        found = enumerate(self._unranked_entries(players, now), skip + 1)
        return [entry._replace(rank=rank) for rank, (_order, entry) in found]

    def entries_behind(
        self, last: Order | None, now: datetime, count: int
    ) -> list[tuple[Order, Entry]]:
        """Those that follow a place, without ranks. No row is skipped, so any place is as cheap."""
        in_order = self._in_order(now)
        following = in_order.filter(behind(ORDER, last)) if last else in_order
        return self._unranked_entries(following.values_list("player_id", flat=True)[:count], now)

    def entries_of(
        self, player_ids: Iterable[int], now: datetime, last_rank: int | None = None
    ) -> list[Entry]:
        """Those of these players who stand here. It costs as much as the last one's `place_of`.

        Anyone behind `last_rank` is given rank 0, which sets a bound on that cost.
        """
        found = self._unranked_entries(player_ids, now)
        orders = [order for order, _entry in found]
        if orders and last_rank:
            for last in self._in_order(now).values_list(*ORDER)[last_rank - 1 : last_rank]:
                orders = [order for order in orders if order <= last]
        ranks = chain(self._ranks_of(self.start(now), orders), repeat(0))
        return [entry._replace(rank=rank) for rank, (_, entry) in zip(ranks, found, strict=False)]

    def top(self, now: datetime) -> list[Entry]:
        return self.entries(now, 0, TOP)

    def size(self, now: datetime) -> int:
        return self._in_order(now).count()

    def best_of(self, player_id: int, now: datetime) -> Best | None:
        own = Best.objects.filter(player=player_id, ranking=self.key, period_start=self.start(now))
        best = own.with_public_id().first()
        if best and self.parts:
            best.time_ms = best.sort_key
        return best

    def place_of(self, best: Best) -> Place:
        """It counts everyone ahead in an index, so it slows a little as a site grows."""
        order = (best.sort_key, best.achieved_at, best.player_id)
        return Place(self, self._ranks_of(best.period_start, [order])[0], best.player_id)

    def entry_ahead_of(self, place: Place, now: datetime) -> Entry | None:
        """The next player to beat. It costs as much as `place_of`."""
        return next(iter(self.entries(now, place.rank - 2, 1)), None) if place.rank > 1 else None

    def rank_of_time(self, time_ms: int, now: datetime) -> int:
        """Where a newcomer with this time would stand. It costs as much as `place_of`."""
        return self._ranks_of(self.start(now), [before_any(time_ms + 1)])[0]

    def _ranks_of(self, start: date, orders: list[Order]) -> list[int]:
        if not (self.among and orders):
            return ranks_of(self.key, start, orders)
        everyone = sorted(self._in_any_period().filter(period_start=start).values_list(*ORDER))
        return [bisect_left(everyone, order) + 1 for order in orders]

    def _in_any_period(self) -> BestQuerySet:
        bests = Best.objects.filter(ranking=self.key)
        if self.among:
            return bests.filter(player__in=self.among.players)
        return bests.filter(scope=Scope.SITE).exclude(player__in=_banned())

    def _in_order(self, now: datetime) -> BestQuerySet:
        return self._in_any_period().filter(period_start=self.start(now)).order_by(*ORDER)

    def _unranked_entries(
        self, player_ids: Iterable[int], now: datetime
    ) -> list[tuple[Order, Entry]]:
        keys = [each.key for each in (self, *self.parts)]
        found = Best.objects.filter(
            ranking__in=keys,
            period_start=self.start(now),
            player__in=self.players.filter(pk__in=player_ids),
        )
        figures = ("score__time_ms", *(f"score__game__{name}" for name in _OF_THE_GAME))
        rows = found.values_list("ranking", *ORDER, "player__username", *figures)
        entries: dict[tuple[str, int], tuple[Order, Entry]] = {}
        for key, sort_key, at, player_id, name, time_ms, *game in rows:
            entry = Entry(0, player_id, name, time_ms, at, *game)._replace(by=self.by)
            entries[key, player_id] = (sort_key, at, player_id), entry
        own = sorted(each for (key, _player), each in entries.items() if key == self.key)
        if not self.parts:
            return own
        sums = []
        for order, entry in own:
            games = [(each, entries[each.key, entry.player_id][1]) for each in self.parts]
            parts = (Part(LevelName(each.level), won.time_ms, won.public_id) for each, won in games)
            total = Entry(0, entry.player_id, entry.name, order[0], order[1], parts=tuple(parts))
            sums.append((order, total))
        return sums


_CHOICES = [
    *product(map(LevelName, LEVELS), Mode, Period, (True, False), Measure),
    *product(Combined, Mode, Period, (True, False), [Measure.TIME]),
]
RANKINGS = {ranking.key: ranking for ranking in starmap(Ranking, _CHOICES)}
# The main ranking of each level and mode.
ALL_TIME = [
    each for each in RANKINGS.values() if each == Ranking(each.level, each.mode) and not each.parts
]


@cache
def rankings_of(level: str, mode: str) -> tuple[Ranking, ...]:
    return tuple(each for each in RANKINGS.values() if (each.level, each.mode) == (level, mode))


def all_time(level: str, mode: str) -> Ranking | None:
    """The main ranking of a level and mode. A custom board has none."""
    return RANKINGS.get(f"{level}.{mode}.{Period.ALL}.any")


def bests_set_by(score: Score, now: datetime) -> dict[Ranking, Best]:
    """Each ranking on which its player stands now by this score, Overall too."""
    found = {best.ranking: best for best in Best.objects.filter(score=score)}
    return {
        ranking: best
        for key, ranking in RANKINGS.items()
        if (best := found.get(key)) and best.period_start == ranking.period.start(now)
    }


def _banned() -> QuerySet[Player]:
    # The few banned players are found once, where a join would look up the player of every row.
    return Player.everyone.filter(REMOVED)
