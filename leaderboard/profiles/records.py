"""What a player's public profile says."""

from datetime import datetime
from typing import NamedTuple

from accounts.models import Player
from games.models import LevelName, Mode
from leaderboard.models import Best, ScoreQuerySet, Tally
from leaderboard.profiles import chart, wins
from leaderboard.profiles.false_wins import tallies_without_hidden
from leaderboard.rankings.ranking import ALL_TIME, Ranking, all_time, board_title


class Record(NamedTuple):
    title: str
    tally: Tally
    ranking: Ranking | None
    best: Best | None

    @property
    def slug(self) -> str:
        is_classic = self.tally.mode == Mode.CLASSIC
        return self.tally.level if is_classic else f"{self.tally.level}-{self.tally.mode}"

    @property
    def fields(self) -> dict[str, str]:
        """The query that charts it."""
        return {"level": self.tally.level, "mode": self.tally.mode}


class Charts(NamedTuple):
    times: chart.Chart
    # A win in no time has no rate.
    rates: chart.Chart | None
    is_sample: bool


def records_of(player: Player) -> list[Record]:
    """One for each level and mode that the player has played."""
    found = Best.objects.filter(player=player, ranking__in=[each.key for each in ALL_TIME])
    bests = {best.ranking: best for best in found.with_public_id()}
    rows = []
    for tally in sorted(tallies_without_hidden(player), key=_in_picker_order):
        ranking = all_time(tally.level, tally.mode)
        best = bests.get(ranking.key) if ranking else None
        rows.append(Record(board_title(tally.level, tally.mode), tally, ranking, best))
    return rows


def charts_of(record: Record) -> Charts | None:
    found, is_sample, picked = wins.charted(record.tally)
    if not found:
        return None
    times = [chart.Mark(w.at, w.time_ms / 1000, w.public_id, w not in picked) for w in found]
    rates = [chart.Mark(w.at, w.rate, w.public_id, w not in picked) for w in found if w.rate]
    return Charts(
        chart.draw(times, more_is_better=False),
        chart.draw(rates, more_is_better=True) if rates else None,
        is_sample,
    )


def best_before(scores: ScoreQuerySet, order: str, moment: datetime) -> float | None:
    """The first value in this order among one player's scores on a level, before a moment."""
    # Not a range of dates, or the database might read by date and sort every score.
    earlier = scores.exclude(achieved_at__gte=moment).order_by(order)
    return earlier.values_list(order.lstrip("-"), flat=True).first()


def _in_picker_order(tally: Tally) -> tuple[int, int]:
    return Mode.values.index(tally.mode), LevelName.values.index(tally.level)
