"""Exact odds, from counting layouts in whole numbers. It shares nothing with ms_toollib."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from math import comb
from typing import NamedTuple

from games.engine import Position
from games.solver.tests.frontier import Clue, Contradiction, Group, read_clues, regions, settle

# A number of layouts for each number of mines.
Tally = Mapping[int, int]
# How many mines each begun but unfinished clue still needs.
Needs = tuple[int, ...]


class Odds(NamedTuple):
    """Of all the `layouts` that fit, how many have a mine on each hidden tile."""

    layouts: int
    mined: dict[int, int]


class _Choice(NamedTuple):
    """Putting `mines` in a group, which can be done in `ways`."""

    before: Needs
    mines: int
    ways: int
    after: Needs


class _Region:
    """Counts group by group. Layouts that leave the same needs are counted together from there."""

    def __init__(self, groups: list[Group]) -> None:
        self._stages: list[tuple[Group, Mapping[Needs, Tally], list[_Choice]]] = []
        room = {clue: len(clue.tiles) for group in groups for clue in group.clues}
        begun: list[Clue] = []
        tallies: Mapping[Needs, Tally] = {(): {0: 1}}
        for group in groups:
            for clue in group.clues:
                room[clue] -= len(group.tiles)
            begun += [clue for clue in group.clues if clue not in begun]
            choices = list(_choices(group, begun, room, tallies))
            self._stages.append((group, tallies, choices))
            begun = [clue for clue in begun if room[clue]]
            following: dict[Needs, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            for before, mines, ways, after in choices:
                tally = following[after]
                for so_far, layouts in tallies[before].items():
                    tally[so_far + mines] += layouts * ways
            tallies = following
        self.tally = tallies.get((), {})

    def mined(self, outside: Tally) -> dict[int, int]:
        """`outside` has the layouts of the rest of the board for each number of mines in here."""
        mined = {}
        endings: Mapping[Needs, Tally] = {(): outside}
        for group, tallies, choices in reversed(self._stages):
            earlier: dict[Needs, dict[int, int]] = defaultdict(lambda: defaultdict(int))
            mines_laid = 0
            for before, mines, ways, after in choices:
                if ending := endings.get(after):
                    for so_far, layouts in tallies[before].items():
                        completions = ways * ending[so_far + mines]
                        earlier[before][so_far] += completions
                        mines_laid += mines * layouts * completions
            mined |= dict.fromkeys(group.tiles, mines_laid // len(group.tiles))
            endings = earlier
        return mined


def _choices(
    group: Group, begun: list[Clue], room: dict[Clue, int], tallies: Mapping[Needs, Tally]
) -> Iterator[_Choice]:
    size = len(group.tiles)
    touched = [(begun.index(clue), room[clue]) for clue in group.clues]
    kept = [(at, clue in group.clues) for at, clue in enumerate(begun) if room[clue]]
    for before in tallies:
        needs = (*before, *(clue.mines for clue in begun[len(before) :]))
        least = max(0, *(needs[at] - elsewhere for at, elsewhere in touched))
        most = min(size, *(needs[at] for at, _ in touched))
        for mines in range(least, most + 1):
            after = tuple([needs[at] - mines * is_touched for at, is_touched in kept])
            yield _Choice(before, mines, comb(size, mines), after)


def count_odds(position: Position) -> Odds:
    """From the open numbers and the mine count alone. Raises Contradiction if nothing fits."""
    is_mine, clues = settle(read_clues(position))
    frontier = [_Region(groups) for groups in regions(clues)]
    seen = set(is_mine).union(*(clue.tiles for clue in clues))
    hidden = (tile for tile, look in enumerate(position.tiles) if not look.isdigit())
    unseen = [tile for tile in hidden if tile not in seen]
    unfound = position.mine_count - sum(is_mine.values())

    # tallies[n] is that of the first n regions together.
    tallies: list[Tally] = [{0: 1}]
    for region in frontier:
        tallies.append(_together(tallies[-1], region.tally))
    ending = {n: comb(len(unseen), unfound - n) if n <= unfound else 0 for n in tallies[-1]}
    layouts = sum(count * ending[n] for n, count in tallies[-1].items())
    if not layouts:
        raise Contradiction

    mined = {tile: layouts * mine for tile, mine in is_mine.items()}
    if unseen:
        mines_laid = sum(count * ending[n] * (unfound - n) for n, count in tallies[-1].items())
        mined |= dict.fromkeys(unseen, mines_laid // len(unseen))
    for region, earlier in zip(reversed(frontier), reversed(tallies[:-1]), strict=True):
        mined |= region.mined(_weigh(region.tally, earlier, ending))
        ending = _weigh(earlier, region.tally, ending)
    return Odds(layouts, mined)


def _together(first: Tally, second: Tally) -> Tally:
    tally: Counter[int] = Counter()
    for mines, layouts in first.items():
        for more_mines, more_layouts in second.items():
            tally[mines + more_mines] += layouts * more_layouts
    return tally


def _weigh(part: Tally, other: Tally, ending: Tally) -> dict[int, int]:
    """For each number of mines in `part`, the layouts of `other` and of what follows both."""
    return {n: sum(count * ending[n + more] for more, count in other.items()) for n in part}
