"""What the open numbers say about the hidden tiles beside them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Position


class Contradiction(ValueError):
    """No layout of mines fits the position."""


class Clue(NamedTuple):
    """Exactly `mines` of `tiles` are mines."""

    tiles: frozenset[int]
    mines: int


class Group(NamedTuple):
    """Tiles that touch the same clues, and so have the same odds."""

    tiles: list[int]
    clues: tuple[Clue, ...]


def read_clues(position: Position) -> set[Clue]:
    """A flag is an opinion, so a flagged tile counts as hidden. A mine that was hit is a fact."""
    grid, _, looks = position
    hidden_around: dict[int, list[int]] = defaultdict(list)
    for tile, look in enumerate(looks):
        if not look.isdigit():
            for near in grid.around(tile):
                if looks[near].isdigit():
                    hidden_around[near].append(tile)
    clues = {Clue(frozenset(tiles), int(looks[near])) for near, tiles in hidden_around.items()}
    return clues | {Clue(frozenset({tile}), 1) for tile, look in enumerate(looks) if look == "H"}


def settle(clues: set[Clue]) -> tuple[dict[int, bool], set[Clue]]:
    """Whether each tile that a single clue decides is a mine, and the clues on the other tiles."""
    touching = _touching(clues)
    is_mine: dict[int, bool] = {}

    def rest(clue: Clue) -> Clue:
        found = sum(is_mine.get(tile, False) for tile in clue.tiles)
        return Clue(clue.tiles.difference(is_mine), clue.mines - found)

    unchecked = list(clues)
    while unchecked:
        tiles, mines = rest(unchecked.pop())
        if not 0 <= mines <= len(tiles):
            raise Contradiction
        if mines in (0, len(tiles)):
            for tile in tiles:
                is_mine[tile] = mines > 0
                unchecked += touching[tile]
    return is_mine, {clue for clue in map(rest, clues) if clue.tiles}


def regions(clues: set[Clue]) -> Iterator[list[Group]]:
    """The parts of the frontier that share no clue, each in an order that is cheap to count."""
    alike: dict[tuple[Clue, ...], list[int]] = defaultdict(list)
    for tile, its_clues in sorted(_touching(clues).items()):
        alike[tuple(its_clues)].append(tile)
    left: dict[Clue, list[Group]] = defaultdict(list)
    for shared, tiles in alike.items():
        for clue in shared:
            left[clue].append(Group(tiles, shared))
    while left:
        yield _walk(next(iter(left)), left)


def _walk(start: Clue, left: dict[Clue, list[Group]]) -> list[Group]:
    """Take a region out of `left`, keeping few clues begun but unfinished at any one time."""
    region: list[Group] = []
    begun = {start: None}

    def cost(group: Group) -> tuple[int, int]:
        opened = sum(clue not in begun for clue in group.clues)
        remaining = [len(left[clue]) for clue in group.clues]
        return opened - remaining.count(1), min(remaining)

    while begun:
        group = min((group for clue in begun for group in left[clue]), key=cost)
        region.append(group)
        for clue in group.clues:
            left[clue].remove(group)
            begun[clue] = None
            if not left[clue]:
                del left[clue], begun[clue]
    return region


def _touching(clues: set[Clue]) -> dict[int, list[Clue]]:
    touching: dict[int, list[Clue]] = defaultdict(list)
    for clue in clues:
        for tile in clue.tiles:
            touching[tile].append(clue)
    return touching
