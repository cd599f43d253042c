"""A position's open numbers as constraints, and what a choice of them allows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from games.engine import Position

# A unit takes a microsecond or two. On a large board the odds need the time.
WORK = 250_000
_LARGE = 2500


class Claim(NamedTuple):
    tile: int
    is_mine: bool


class Clue(NamedTuple):
    """An open number and the closed tiles around it. A flag is only an opinion, so it is closed."""

    tile: int
    mines: int
    closed: frozenset[int]


class OutOfWork(Exception):
    """The allowance is spent."""


class Clues:
    """Reads only the part of the board that it is asked about, and names a number by its tile.

    It counts work rather than time, so that a position has the same proof on every machine.
    """

    def __init__(self, position: Position) -> None:
        self.position = position
        self._allowance = 0
        self._clues: dict[int, Clue] = {}
        self._beside: dict[int, list[int]] = {}
        self._linked: dict[int, list[int]] = {}
        self._totals: dict[tuple[tuple[int, ...], Claim | None], int] = {}

    def renew_allowance(self) -> None:
        self._allowance = WORK if self.position.grid.size <= _LARGE else WORK // 10

    def spend(self, work: int) -> None:
        self._allowance -= work
        if self._allowance < 0:
            raise OutOfWork

    def __getitem__(self, number: int) -> Clue:
        if number not in self._clues:
            grid, _, looks = self.position
            closed = frozenset([near for near in grid.around(number) if not looks[near].isdigit()])
            self._clues[number] = Clue(number, int(looks[number]), closed)
        return self._clues[number]

    def beside(self, tile: int) -> list[int]:
        """The numbers that touch a tile."""
        if tile not in self._beside:
            grid, _, looks = self.position
            self._beside[tile] = [near for near in grid.around(tile) if looks[near].isdigit()]
        return self._beside[tile]

    def linked(self, number: int) -> list[int]:
        """The other numbers that share a closed tile with this one."""
        if number not in self._linked:
            sharing = {other for tile in self[number].closed for other in self.beside(tile)}
            self._linked[number] = sorted(sharing - {number})
        return self._linked[number]

    def closed(self) -> list[int]:
        return [tile for tile, look in enumerate(self.position.tiles) if not look.isdigit()]

    def reached(self, starts: Iterable[int], among: set[int] | None = None) -> list[int]:
        """The numbers that a chain of shared tiles joins to `starts`, the nearest first."""
        found = [number for number in starts if among is None or number in among]
        seen = set(found)
        for number in found:
            self.spend(2)
            for other in self.linked(number):
                if other not in seen and (among is None or other in among):
                    seen.add(other)
                    found.append(other)
        return found

    def prove(self, claim: Claim, numbers: Sequence[int]) -> bool:
        """Whether these numbers leave no other way, whatever the mine count."""
        if len(numbers) in (1, 2):
            self.spend(2)
            return _two_prove(claim, self[numbers[0]], self[numbers[-1]])
        return not self._count_layouts(numbers, claim)

    def totals_against(self, claim: Claim, numbers: Iterable[int]) -> int:
        """Bit N is set if these numbers allow N mines on the board while the claim is false."""
        left, touched, totals = set(numbers), {claim.tile}, 1 << (not claim.is_mine)
        for group in self._groups(left):
            tiles = {tile for number in group for tile in self[number].closed}
            key = group, claim if claim.tile in tiles else None
            if key not in self._totals:
                self._totals[key] = self._count_layouts(*key)
            touched |= tiles
            totals = _sums(totals, self._totals[key])
        looks = self.position.tiles
        untouched = len(looks) - sum(map(looks.count, "012345678")) - len(touched)
        return _sums((2 << untouched) - 1, totals)

    def _groups(self, numbers: set[int]) -> Iterator[tuple[int, ...]]:
        seen: set[int] = set()
        for number in sorted(numbers):
            if number not in seen:
                group = self.reached([number], numbers)
                seen.update(group)
                yield tuple(group)

    def _count_layouts(self, numbers: Sequence[int], denied: Claim | None) -> int:
        """Bit N is set if N mines can satisfy the numbers, besides any on the denied claim's tile.

        Layouts that agree on the tiles which later numbers touch are carried on as one.
        """
        self.spend(len(numbers))
        last_use = {tile: number for number in numbers for tile in self[number].closed}
        laid = {denied.tile} if denied else set()
        layouts = {frozenset(laid if denied and not denied.is_mine else ()): 1}
        for number in numbers:
            _, mines, closed = self[number]
            fresh = closed - laid
            laid |= fresh
            done = {tile for tile in closed if last_use[tile] == number}
            kept, spare = fresh - done, len(fresh & done)
            following: dict[frozenset[int], int] = defaultdict(int)
            for layout, totals in layouts.items():
                needed, rest = mines - len(layout & closed), layout - done
                ways = [
                    rest.union(chosen)
                    for size in range(max(needed - spare, 0), needed + 1)
                    for chosen in combinations(kept, size)
                ]
                self.spend(2 + len(ways))
                for way in ways:
                    following[way] |= totals << needed
            if not following:
                return 0
            layouts = following
        return next(iter(layouts.values()))


def _two_prove(claim: Claim, first: Clue, second: Clue) -> bool:
    """Nearly every proof is this short, and arithmetic settles it. The two may be one number."""
    if claim.tile not in first.closed:
        first, second = second, first
    shared = len(first.closed & second.closed)
    own = len(first.closed) - shared
    least = max(0, first.mines - own, second.mines - len(second.closed) + shared)
    most = min(shared, first.mines, second.mines)
    if claim.tile in second.closed:
        return least == shared if claim.is_mine else most == 0
    if claim.tile in first.closed:
        return first.mines - most == own if claim.is_mine else least == first.mines
    return False


def _sums(these: int, those: int) -> int:
    """Every sum of a member of each set, where a set has bit N for the member N."""
    sums = 0
    while those:
        lowest = those & -those
        sums |= these << (lowest.bit_length() - 1)
        those ^= lowest
    return sums
