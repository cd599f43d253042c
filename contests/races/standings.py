"""Who stands where in a race. It holds no tiles, so anyone may be shown it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from contests.models import Phase, Race
from games import engine
from games.models import State
from leaderboard.models import Standing
from live.topics import unindented

_FINISHER, _OTHER, _UNRANKED = range(3)
# A run's status, where it is not that of its game.
GAVE_UP, STOPPED = "gave-up", "stopped"


class Run(NamedTuple):
    # None for a win that is held or hidden.
    rank: int | None
    player_id: int
    name: str
    status: str
    # The share of the safe tiles that are open.
    progress: float
    mines_hit: int
    # Only a finisher's.
    time_ms: int | None
    standing: str | None
    public_id: str

    @property
    def percent(self) -> int:
        # A float can fall just short of a whole percent.
        return int(round(100 * self.progress, 6))

    def as_shown(self) -> "Run":
        """The same after a move that changes no figure, so that its row can be kept."""
        return self._replace(progress=self.percent / 100)


def runs(
    race: Race, now: datetime, names: Mapping[int, str] | None = None, *, rank_held: bool = False
) -> list[Run]:
    """Finishers by time, then the rest by progress. Equals share a rank.

    With `names`, by player id, only those players are listed, and under those names. With
    `rank_held`, a win that waits for a moderator keeps its rank.
    """
    rows = race.racers.taking_part().values(
        *("player_id", "player__username", "gave_up", "game__status", "game__time_ms"),
        *("game__score__standing", "game__public_id", "game__tiles", "game__finished_at"),
        "game__mines_hit",
    )
    level = engine.LEVELS[race.level]
    has_begun = race.starts_at is not None and now >= race.starts_at
    listed = []
    for row in rows:
        player_id, status = row["player_id"], row["game__status"]
        if names is not None and player_id not in names:
            continue
        if status == State.EXPIRED and row["game__finished_at"] < race.closes_at:
            status = GAVE_UP if row["gave_up"] else STOPPED
        position = engine.Position(level.grid, level.mines, row["game__tiles"])
        run = Run(
            rank=None,
            player_id=player_id,
            name=row["player__username"] if names is None else names[player_id],
            status=status,
            progress=position.progress if has_begun else 0,
            mines_hit=row["game__mines_hit"],
            time_ms=row["game__time_ms"] if status == State.WON else None,
            standing=row["game__score__standing"],
            public_id=row["game__public_id"],
        )
        listed.append((_order(run, rank_held), run))
    listed.sort(key=lambda pair: pair[0])
    ranks: dict[tuple[int, float], int] = {}
    return [
        run if key[0] == _UNRANKED else run._replace(rank=ranks.setdefault(key, place))
        for place, (key, run) in enumerate(listed, 1)
    ]


def rows(listed: Iterable[Run], phase: Phase, *, links: bool = True) -> SafeString:
    """The items of an `<ol class="ranking runs">`. With `links`, results lead to their replays."""
    language, links = get_language(), links and phase is Phase.OVER
    return SafeString("".join(_row(run.as_shown(), links, language) for run in listed))


def _order(run: Run, rank_held: bool) -> tuple[int, float]:
    if run.time_ms is None:
        return _OTHER, -run.progress
    # A guest's win has no score, and so no standing.
    is_held = run.standing == Standing.HELD and not rank_held
    return _UNRANKED if is_held or run.standing == Standing.HIDDEN else _FINISHER, run.time_ms


# Rendering is most of the cost of a race's progress, and most rows have not changed.
@lru_cache(maxsize=2048)
def _row(run: Run, links: bool, language: str) -> str:
    return unindented(render_to_string("contests/standings.html#run", {"run": run, "links": links}))
