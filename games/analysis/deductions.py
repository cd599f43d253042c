"""The steps by which a person gets from a few numbers to a tile, and the pattern that they make."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from games.analysis.clues import Clue
from games.engine import Position

# More than this is no longer an explanation.
MOST_STEPS = 6


class Rule(StrEnum):
    # A number has all its mines, so its undecided tiles are safe.
    SATISFIED = "satisfied"
    # A number has as many undecided tiles as it needs mines.
    FULL = "full"
    # The others must put beside a number all the mines that it needs, so its own tiles are safe.
    SUPPLIED = "supplied"
    # The others allow a number so few mines that its own tiles are all mines.
    SHORT = "short"
    # A number needs every mine of two others, so their own tiles are safe.
    DRAINS = "drains"
    # A number takes so few mines of two others that their own tiles are all mines.
    REPELS = "repels"
    # Were the claim false, the numbers would need more mines than the board has, or allow too few.
    TOO_MANY = "too-many"
    TOO_FEW = "too-few"


class Pattern(StrEnum):
    """Each is also the slug of its lesson."""

    NUMBERS = "numbers"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    REDUCTION = "reduction"
    CORNERS_AND_HOLES = "corners-and-holes"
    MINE_COUNT = "mine-count"


class Deduction(NamedTuple):
    rule: Rule
    # The tile of the number that it is about, then those of the others. None for the mine count.
    numbers: tuple[int, ...]
    # The mines that its sentence counts.
    mines: int
    # What it decides.
    tiles: frozenset[int]
    are_mines: bool
    # Whether earlier steps have decided some of these numbers' tiles.
    follows: bool = False

    @property
    def as_told(self) -> tuple[int, ...]:
        """The numbers in the order of the reasoning."""
        return self.numbers[1:] + self.numbers[:1] if self.rule is Rule.SUPPLIED else self.numbers


_Move = tuple[Rule, tuple[Clue, ...]]


def deduce(clues: Sequence[Clue], tile: int) -> tuple[Deduction, ...]:
    """Steps that decide the tile, with none to spare. There are none if it takes too many."""
    known: dict[int, bool] = {}
    plan = []
    while tile not in known:
        for move in _moves(clues):
            if _apply(move, known):
                plan.append(move)
                break
        else:
            return ()
    for index in reversed(range(len(plan) - 1)):
        if _follow(shorter := plan[:index] + plan[index + 1 :], tile):
            plan = shorter
    steps = _follow(plan, tile)
    return steps if len(steps) <= MOST_STEPS else ()


def _moves(clues: Sequence[Clue]) -> Iterator[_Move]:
    """The easiest first."""
    for clue in clues:
        yield Rule.SATISFIED, (clue,)
        yield Rule.FULL, (clue,)
    pair = Rule.SUPPLIED, Rule.SHORT
    for size, rules in (1, pair), (2, (*pair, Rule.DRAINS, Rule.REPELS)):
        for clue in clues:
            linked = [other for other in clues if other != clue and other.closed & clue.closed]
            for others in combinations(linked, size):
                for rule in rules:
                    yield rule, (clue, *others)


def _follow(plan: list[_Move], tile: int) -> tuple[Deduction, ...]:
    known: dict[int, bool] = {}
    steps = []
    for move in plan:
        if step := _apply(move, known):
            steps.append(step)
            if tile in known:
                return tuple(steps)
    return ()


def _apply(move: _Move, known: dict[int, bool]) -> Deduction | None:
    """Add to `known` what the rule decides, if it holds here."""
    rule, clues = move
    (needed, tiles), *others = [_remaining(clue, known) for clue in clues]
    theirs = frozenset[int]().union(*(closed for _, closed in others))
    own, mines = tiles - theirs, needed
    if rule is Rule.SATISFIED:
        holds, mines = needed == 0, clues[0].mines
    elif rule is Rule.FULL:
        holds = needed == len(tiles)
    elif rule in (Rule.SHORT, Rule.DRAINS):
        holds, mines = needed - sum(wanted for wanted, _ in others) == len(own), len(own)
    else:
        # A mine on a tile that both others share with it would be counted twice.
        is_apart = sum(len(closed & tiles) for _, closed in others) == len(theirs & tiles)
        least = sum(wanted - len(closed - tiles) for wanted, closed in others)
        holds = is_apart and least == needed
    decided = theirs - tiles if rule in (Rule.DRAINS, Rule.REPELS) else own
    if not (holds and decided):
        return None
    follows = any(not clue.closed.isdisjoint(known) for clue in clues)
    are_mines = rule in (Rule.FULL, Rule.SHORT, Rule.REPELS)
    known.update(dict.fromkeys(decided, are_mines))
    return Deduction(rule, tuple(clue.tile for clue in clues), mines, decided, are_mines, follows)


def _remaining(clue: Clue, known: dict[int, bool]) -> tuple[int, frozenset[int]]:
    undecided = clue.closed.difference(known)
    return clue.mines - sum([known[tile] for tile in clue.closed - undecided]), undecided


def pattern_of(
    position: Position, clues: Sequence[Clue], steps: Sequence[Deduction]
) -> Pattern | None:
    """What players call these steps, if anything."""
    compared = [step for step in steps if len(step.numbers) > 1]
    if not compared:
        return Pattern.NUMBERS if steps else None
    line = _line(position, [clue.tile for clue in clues])
    if len(clues) > 2 and line in ("121", "1221"):
        return Pattern.ONE_TWO_ONE if line == "121" else Pattern.ONE_TWO_TWO_ONE
    step, *later = compared
    if later:
        return None
    involved = [clue for clue in clues if clue.tile in step.numbers]
    found = {t for before in steps[: steps.index(step)] if before.are_mines for t in before.tiles}
    if any(clue.closed & found for clue in involved):
        return Pattern.REDUCTION
    around = position.grid.around
    if not all(other in around(step.numbers[0]) for other in step.numbers[1:]):
        return None
    line = _line(position, step.numbers)
    shared = involved[0].closed & involved[1].closed
    # A number in a hole has the tiles that it shares on either side of it.
    is_hole = len(shared) > 1 and any(shared.isdisjoint(around(tile)) for tile in shared)
    if line in ("11", "12", "21") and not is_hole:
        return Pattern.ONE_ONE if line == "11" else Pattern.ONE_TWO
    is_wall = _line(position, [tile for clue in involved for tile in clue.closed])
    return None if is_wall else Pattern.CORNERS_AND_HOLES


def _line(position: Position, tiles: Sequence[int]) -> str:
    """The looks from the first of the tiles to the last, if they are in one row or column."""
    columns, rows = zip(*map(position.grid.place, tiles), strict=True)
    if len(set(rows)) > 1 and len(set(columns)) > 1:
        return ""
    stride = 1 if len(set(rows)) == 1 else position.grid.width
    return position.tiles[min(tiles) : max(tiles) + 1 : stride]
