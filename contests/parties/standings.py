"""Points for a party's rounds, and who stands where. Nothing here is stored.

So a removal, a ban, a deletion or a hidden score shows at once, and undoing one does too.
"""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from contests import limits
from contests.models import Member, Round
from contests.parties.state import State
from contests.races.standings import Run, runs
from games import engine
from games.models import Move

# For clearing the board, by rank. From there on it is one less for each rank, down to 1.
_PODIUM_BONUS = {1: 50, 2: 44, 3: 40}


class Result(NamedTuple):
    run: Run
    points: int


class Entry(NamedTuple):
    # Equal points share a place.
    place: int
    member: Member
    points: int
    # For each round that is over, in order. None if the player was not in it.
    results: tuple[Result | None, ...]

    @property
    def latest(self) -> Result | None:
        return self.results[-1] if self.results else None

    @property
    def has_played(self) -> bool:
        return any(self.results)


def progress(played: Round, members: list[Member], now: datetime) -> list[Run]:
    """A round's runs by rank, under their nicknames.

    Progress counts from the opening that everyone is given, which on Easy can be most of the board.
    """
    nicknames = {member.player_id: member.nickname for member in members}
    # No moderator decides within a lesson, and a bad Wi-Fi is enough to have a win held.
    listed = runs(played.race, now, nicknames, rank_held=True)
    given = _opening(played.race.code, played.race.level) if listed else 0
    return [run._replace(progress=max(run.progress - given, 0) / (1 - given)) for run in listed]


def table(state: State, now: datetime) -> list[Entry]:
    """Every member, by their points from the rounds that are over, then in order of joining."""
    members = list(state.party.members.taking_part())
    rounds = [_results(each, members, now) for each in state.rounds if each.race.is_over]
    entries = []
    for member in members:
        results = tuple(by_player.get(member.player_id) for by_player in rounds)
        entries.append(Entry(0, member, sum(each.points for each in results if each), results))
    entries.sort(key=lambda entry: -entry.points)
    places: dict[int, int] = {}
    return [
        entry._replace(place=places.setdefault(entry.points, place))
        for place, entry in enumerate(entries, 1)
    ]


def _results(played: Round, members: list[Member], now: datetime) -> dict[int, Result]:
    return {run.player_id: Result(run, _points(run)) for run in progress(played, members, now)}


@lru_cache(maxsize=1024)
def _opening(race_code: str, level_name: str) -> float:
    first_moves = Move.objects.filter(game__racer__race__code=race_code, number=1)
    if (first := first_moves.values_list("tile", "game__mines").first()) is None:
        return 0
    level, (tile, mines) = engine.LEVELS[level_name], first
    untouched = engine.Position.untouched(level.grid, level.mines)
    minefield = engine.Minefield(level.grid, mines)
    return engine.play(untouched, minefield, engine.Action.REVEAL, tile).progress


def _points(run: Run) -> int:
    if run.rank is None:
        return 0
    if run.time_ms is None:
        return run.percent
    return 100 + _PODIUM_BONUS.get(run.rank, limits.MOST_RACERS + 1 - run.rank)
