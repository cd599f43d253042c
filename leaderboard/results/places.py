"""What a counted win came to: the ranks that it earned, and how far it is from the next ones."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from leaderboard.groups.models import Group
from leaderboard.groups.rankings import among
from leaderboard.models import Score
from leaderboard.profiles.records import best_before
from leaderboard.rankings import hidden
from leaderboard.rankings.measures import Measure
from leaderboard.rankings.ranking import (
    OVERALL,
    TOP,
    Entry,
    Period,
    Place,
    Ranking,
    all_time,
    bests_set_by,
)

PERIODS = (Period.TODAY, Period.WEEK, Period.ALL)


class Line(NamedTuple):
    """The places by one measure, for each shown period. Each is with any flags, then with none."""

    title: str
    cells: list[list[Place | None]]


class Earned(NamedTuple):
    lines: list[Line]
    is_best: bool
    # The player's place of all time, whichever win gave it.
    place: Place
    # From the best, or, if this is the best, from the one before it. The first win has none.
    other_best_ms: int | None
    from_best_ms: int
    # The player one place ahead, or behind the leader.
    neighbour: Entry | None
    from_neighbour_ms: int

    @property
    def places(self) -> list[Place]:
        return [place for line in self.lines for cell in line.cells for place in cell if place]

    @property
    def best_place(self) -> Place | None:
        """The best rank. Any medal counts alike, so the one on the widest ranking is taken."""

        def merit(place: Place) -> tuple[int, int, bool]:
            ranking = place.ranking
            return max(place.rank, TOP), -PERIODS.index(ranking.period), ranking.flagless

        return min(self.places, key=merit, default=None)

    @property
    def has_medal(self) -> bool:
        return any(place.rank <= TOP for place in self.places)

    @property
    def has_flagless(self) -> bool:
        return any(place.ranking.flagless for place in self.places)


def shown_periods() -> list[Period]:
    return [period for period in PERIODS if not hidden.has(period)]


def earned_by(score: Score, now: datetime, viewer_id: int | None = None) -> Earned | None:
    """A pupil's ranks are those in a group of theirs that the viewer is in too."""
    main = all_time(score.level, score.mode)
    if main is None or (best := main.best_of(score.player_id, now)) is None:
        return None
    if score.player.is_pupil:
        shared = Group.objects.of(score.player).filter(memberships__player=viewer_id)
        if (group := shared.first()) is None:
            return None
        main = replace(main, among=among(group))
    held = {replace(each, among=main.among): at for each, at in bests_set_by(score, now).items()}
    places = {each: each.place_of(at) for each, at in held.items() if not hidden.covers(each)}
    is_best = best.score_id == score.pk
    place = places.get(main) or main.place_of(best)
    other_best_ms = _best_before(score) if is_best else best.time_ms
    neighbour = main.entry_ahead_of(place, now)
    if place.rank == 1 and is_best:
        neighbour = next(iter(main.entries(now, 1, 1)), None)
    return Earned(
        lines=_lines(main, places),
        is_best=is_best,
        place=place,
        other_best_ms=other_best_ms,
        from_best_ms=abs(score.time_ms - (other_best_ms or 0)),
        neighbour=neighbour,
        from_neighbour_ms=abs(score.time_ms - neighbour.time_ms) if neighbour else 0,
    )


def _best_before(score: Score) -> int | None:
    same = Score.objects.in_rankings().filter(
        player=score.player_id, level=score.level, mode=score.mode
    )
    earlier_ms = best_before(same, "time_ms", score.achieved_at)
    return None if earlier_ms is None else int(earlier_ms)


def _lines(main: Ranking, places: dict[Ranking, Place]) -> list[Line]:
    kinds = {str(each.label): replace(main, by=each) for each in Measure}
    kinds[str(OVERALL.label)] = replace(main, level=OVERALL)
    lines = [
        Line(
            title,
            [
                [places.get(replace(kind, period=period, flagless=each)) for each in (False, True)]
                for period in shown_periods()
            ],
        )
        for title, kind in kinds.items()
    ]
    return [line for line in lines if any(map(any, line.cells))]
