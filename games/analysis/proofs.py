"""Why a tile is safe or a mine: the fewest open numbers that show it, and the steps between.

Flags are never trusted, and the mine count is used only where all the numbers are not enough.
The work is bounded, at a second or two on any board, so call this in a worker.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from games.analysis.clues import Claim, Clues, OutOfWork
from games.analysis.deductions import MOST_STEPS, Deduction, Pattern, Rule, deduce, pattern_of
from games.engine import Position

__all__ = ["Deduction", "Pattern", "Proof", "Rule", "prove", "simplest"]

# Up to this many numbers, trying every choice is cheaper than asking whether any will do.
_FEW = 2
_MOST_CHOICES_TO_COUNT = 5000
_WORK_TO_WORD = 40


class Proof(NamedTuple):
    tile: int
    is_mine: bool
    # The tiles of the numbers, in the order that the steps name them. None can be left out.
    numbers: tuple[int, ...]
    # Empty if the proof is too long for words.
    steps: tuple[Deduction, ...]
    needs_count: bool
    pattern: Pattern | None

    @property
    def difficulty(self) -> tuple[bool, int, bool, int, int]:
        """Sorts the simplest first."""
        compared = sum(len(step.numbers) - 1 for step in self.steps)
        return self.needs_count, len(self.numbers), not self.steps, compared, len(self.steps)


def prove(position: Position, tile: int) -> Proof | None:
    """Why a closed tile is safe or a mine. None if it is neither, or the proof is out of reach."""
    return _search(Clues(position), [Claim(tile, False), Claim(tile, True)])


def simplest(
    position: Position, tiles: Iterable[int] | None = None, *, is_mine: bool = False
) -> Proof | None:
    """The simplest proof that one of the closed `tiles` is safe, or a mine. The first wins a tie.

    Any closed tile will do by default, but naming those that the odds call certain saves work.
    """
    clues = Clues(position)
    return _search(clues, [Claim(t, is_mine) for t in (clues.closed() if tiles is None else tiles)])


def _search(clues: Clues, claims: list[Claim]) -> Proof | None:
    # Tiles that touch the same numbers have the same proofs.
    alike: dict[tuple[int, ...], Claim] = {}
    for claim in claims:
        alike.setdefault((claim.is_mine, *clues.beside(claim.tile)), claim)
    claims = list(alike.values())
    if proof := _best(clues, _shortest(clues, claims, _FEW)):
        return proof
    proven: list[Claim] = []
    clues.renew_allowance()
    try:
        for claim in claims:
            if clues.prove(claim, clues.reached(clues.beside(claim.tile))):
                proven.append(claim)
    except OutOfWork:
        # Whether the count is needed is not known, but a short proof may yet turn up.
        return _best(clues, _shortest(clues, proven or claims, MOST_STEPS))
    if not proven:
        return _best(clues, _by_count(clues, claims))
    trimmed = _best(clues, (_trimmed(clues, claim) for claim in proven))
    most = len(trimmed.numbers) if trimmed else MOST_STEPS
    return _best(clues, _shortest(clues, proven, most)) or trimmed


def _best(clues: Clues, proofs: Iterator[Proof]) -> Proof | None:
    """The simplest of those that one allowance of work finds."""
    found = []
    clues.renew_allowance()
    with contextlib.suppress(OutOfWork):
        for proof in proofs:
            found.append(proof)
    return min(found, key=lambda proof: proof.difficulty, default=None)


def _shortest(clues: Clues, claims: list[Claim], most: int) -> Iterator[Proof]:
    """Proofs by the fewest numbers. One with none to spare is a chain that starts at its tile."""
    chains: dict[Claim, list[tuple[int, ...]]] = {
        claim: [(number,) for number in clues.beside(claim.tile)] for claim in claims
    }
    for size in range(1, most + 1):
        is_found = False
        for claim in claims:
            if size > 1:
                chains[claim] = _longer(clues, chains[claim])
            for numbers in chains[claim]:
                if clues.prove(claim, numbers):
                    is_found = True
                    yield (proof := _worded(clues, claim, numbers))
                    if proof.pattern is Pattern.NUMBERS:
                        return
        if is_found:
            return


def _longer(clues: Clues, chains: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    longer: dict[frozenset[int], tuple[int, ...]] = {}
    for chain in chains:
        for number in chain:
            clues.spend(len(linked := clues.linked(number)))
            for other in linked:
                if other not in chain:
                    longer.setdefault(frozenset((*chain, other)), (*chain, other))
    return list(longer.values())


def _trimmed(clues: Clues, claim: Claim) -> Proof:
    """A proof with no number to spare, for when there are too many choices to try."""
    numbers = clues.reached(clues.beside(claim.tile))
    return _worded(clues, claim, _needed(numbers, lambda fewer: clues.prove(claim, fewer)))


def _needed(numbers: Sequence[int], suffice: Callable[[list[int]], bool]) -> list[int]:
    """Drop numbers, the last first, while the rest suffice: many at a time, then one by one."""
    kept, size = list(numbers), len(numbers) + 1
    while size > 1:
        size = max(size // 4, 1)
        for start in reversed(range(0, len(kept), size)):
            if suffice(fewer := kept[:start] + kept[start + size :]):
                kept = fewer
    return kept


def _worded(clues: Clues, claim: Claim, numbers: Sequence[int]) -> Proof:
    chosen = [clues[number] for number in sorted(numbers)]
    steps = deduce(chosen, claim.tile) if len(chosen) <= MOST_STEPS else ()
    clues.spend(_WORK_TO_WORD * len(chosen) ** 2)
    in_order = dict.fromkeys([*(number for step in steps for number in step.as_told), *numbers])
    pattern = pattern_of(clues.position, chosen, steps)
    return Proof(*claim, tuple(in_order), steps, needs_count=False, pattern=pattern)


def _by_count(clues: Clues, claims: list[Claim]) -> Iterator[Proof]:
    every = {number for tile in clues.closed() for number in clues.beside(tile)}
    # Those that account for the most mines are kept longest, so that few are needed.
    numbers = sorted(every, key=lambda number: (-clues[number].mines, number))
    for claim in claims:
        yield from _counted(clues, claim, numbers)


def _counted(clues: Clues, claim: Claim, numbers: list[int]) -> Iterator[Proof]:
    """Ever shorter proofs of one claim, each with no number to spare."""
    mines = clues.position.mine_count

    def suffice(chosen: Sequence[int]) -> bool:
        return not clues.totals_against(claim, chosen) >> mines & 1

    enough: Sequence[int] | None = numbers if suffice(numbers) else None
    while enough is not None:
        needed = _needed(enough, suffice)
        totals = clues.totals_against(claim, needed)
        steps: tuple[Deduction, ...] = ()
        # A count that falls in a gap between the totals has no short reason.
        if not (totals >> mines and totals % (1 << mines)):
            rule = Rule.TOO_MANY if totals >> mines else Rule.TOO_FEW
            steps = (Deduction(rule, (), mines, frozenset([claim.tile]), claim.is_mine),)
        yield Proof(*claim, tuple(sorted(needed)), steps, True, Pattern.MINE_COUNT)
        if not needed or comb(len(numbers), len(needed) - 1) > _MOST_CHOICES_TO_COUNT:
            return
        enough = next(filter(suffice, combinations(numbers, len(needed) - 1)), None)
