"""Who stands where in a race. It holds no tiles, so anyone may be shown it."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from contests.models import Race
from games import engine
from games.models import State
from leaderboard.models import Standing

_FINISHER, _OTHER, _UNRANKED = range(3)


class Run(NamedTuple):
    # None for a win that is held or hidden.
    rank: int | None
    name: str
    status: str
    percent: int
    # Only a finisher's.
    time_ms: int | None
    standing: str | None
    public_id: str


def runs(race: Race, now: datetime) -> list[Run]:
    """Finishers by time, then the rest by progress. Equals share a rank."""
    racers = race.racers.taking_part()
    rows = racers.values_list(
        *("player__username", "game__status", "game__time_ms", "game__score__standing"),
        *("game__public_id", "game__mines", "game__tiles"),
    )
    has_begun = race.starts_at is not None and now >= race.starts_at
    ordered = []
    for name, status, time_ms, standing, public_id, mines, tiles in rows:
        share = _share_cleared(race.level, mines, tiles) if has_begun else 0
        is_win = status == State.WON
        run = Run(None, name, status, int(share), time_ms if is_win else None, standing, public_id)
        if not is_win:
            ordered.append(((_OTHER, -share), run))
        else:
            ordered.append(
                ((_FINISHER if standing == Standing.COUNTED else _UNRANKED, time_ms), run)
            )
    ordered.sort(key=lambda pair: pair[0])
    ranks: dict[tuple[int, float], int] = {}
    return [
        run if key[0] == _UNRANKED else run._replace(rank=ranks.setdefault(key, place))
        for place, (key, run) in enumerate(ordered, 1)
    ]


# Standings are worked out several times a second, and most players have not moved since the last.
@lru_cache(maxsize=2048)
def _share_cleared(level: str, mines: str, tiles: str) -> float:
    """In percent of the board's 3BV."""
    minefield = _minefield(level, mines)
    position = engine.Position(minefield.grid, len(minefield.mines), tiles)
    return 100 * minefield.cleared_bbbv(position) / minefield.bbbv


# A minefield works out its 3BV once.
@lru_cache(maxsize=128)
def _minefield(level: str, mines: str) -> engine.Minefield:
    return engine.Minefield(engine.LEVELS[level].grid, mines)
