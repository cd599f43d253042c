"""Whether a small board needs a lesson's idea, and can be cleared with it. Runs in a worker."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from games import engine
from games.analysis import proofs
from games.analysis.clues import Claim, Clues
from games.analysis.deductions import Pattern, deduce, pattern_of
from games.engine import Action, Board, Look, Position, Status
from games.solver import library

# In the order of their lessons.
_PATTERNS = list(Pattern)
_PAIRS = (Pattern.ONE_ONE, Pattern.ONE_TWO)
# Each of these is two 1-2s, so one half of it always comes first.
_DOUBLED = (Pattern.ONE_TWO_ONE, Pattern.ONE_TWO_TWO_ONE)
# By how much the best guess must beat every other, for a person to see it.
_CLEAR_LEAD = 0.15


class Plan(NamedTuple):
    """The fewest clicks that clear a board by chords on the numbers that are open already."""

    clicks: int
    chords: tuple[int, ...]
    flags: frozenset[int]


def closed(position: Position) -> list[int]:
    return [tile for tile, look in enumerate(position.tiles) if not look.isdigit()]


def left_to_open(board: Board) -> list[int]:
    return [tile for tile in closed(board.position) if tile not in board.minefield.mines]


def provably_safe(position: Position) -> list[int]:
    return [tile for tile, odds in library.mine_odds(position).items() if not odds]


def opened(board: Board, tiles: Iterable[int]) -> Board:
    position, minefield = board
    for tile in tiles:
        position = engine.play(position, minefield, Action.REVEAL, tile)
    return Board(position, minefield)


def findings(position: Position, in_pairs: bool = False) -> tuple[set[int], set[int]]:
    """The safe tiles and the mines that show when numbers are read one at a time, or in pairs.

    Finding a shortest proof costs far more, so this sifts boards first.
    """
    hidden = set(closed(position))
    numbers = [
        (int(look), around)
        for tile, look in enumerate(position.tiles)
        if tile not in hidden and (around := hidden.intersection(position.grid.around(tile)))
    ]
    safe: set[int] = set()
    mines: set[int] = set()
    found = -1
    while found < (found := len(safe) + len(mines)):
        left = [(count - len(tiles & mines), tiles - safe - mines) for count, tiles in numbers]
        for count, tiles in left:
            # Compared with no number at all, a number is read alone.
            for fewer, others in [(0, set()), *(left if in_pairs else ())]:
                if count - fewer == len(tiles - others):
                    mines |= tiles - others
                    safe |= others - tiles
            if not count:
                safe |= tiles
    return safe, mines


def shortest_plan(board: Board) -> Plan:
    position, minefield = board
    grid, safe = position.grid, frozenset(left_to_open(board))
    unflagged = frozenset(tile for tile in minefield.mines if position.tiles[tile] != Look.FLAG)
    useful = {
        tile: around
        for tile, look in enumerate(position.tiles)
        if look.isdigit() and len(safe & (around := frozenset(grid.around(tile)))) > 1
    }

    def plan(chords: tuple[int, ...]) -> Plan:
        reached = frozenset[int]().union(*(useful[tile] for tile in chords))
        flags = reached & unflagged
        return Plan(len(flags) + len(chords) + len(safe - reached), chords, flags)

    choices = (
        chords for size in range(len(safe) // 2 + 1) for chords in combinations(useful, size)
    )
    return min(map(plan, choices), key=lambda each: each.clicks)


def _clears(board: Board, pattern: Pattern) -> bool:
    """Whether what has been taught by the lesson on `pattern` is enough."""
    while board.status == Status.PLAYING:
        if not (safe := findings(board.position)[0] or _safe_by(board.position, pattern)):
            return False
        board = opened(board, safe)
    return True


def _safe_by(position: Position, pattern: Pattern) -> set[int]:
    if pattern is Pattern.NUMBERS:
        return set()
    if pattern is Pattern.ONE_ONE:
        return {tile for tile, name in _proofs_by_pairs(position) if name is pattern}
    if pattern is Pattern.MINE_COUNT:
        return set(provably_safe(position))
    return findings(position, in_pairs=True)[0]


def _needs_numbers(board: Board) -> bool:
    return len(board.minefield.mines) <= 4 and _numbers_for_first_move(board) == 2


def _needs_flags(board: Board) -> bool:
    """No tile is safe until two mines are found and kept in mind."""
    return _numbers_for_first_move(board) > 2


def _numbers_for_first_move(board: Board) -> int:
    """It is 0 unless one number at a time clears the board."""
    if not _clears(board, Pattern.NUMBERS):
        return 0
    proof = proofs.simplest(board.position, sorted(findings(board.position)[0]))
    return len(proof.numbers) if proof and proof.pattern is Pattern.NUMBERS else 0


def _saves_clicks(board: Board) -> Plan | None:
    """Every tile must be in plain sight, and no zero may open any for free."""
    safe, mines = findings(board.position)
    if safe != set(left_to_open(board)) or "0" in map(board.minefield.opened, safe):
        return None
    plan = shortest_plan(board)
    return plan if plan.clicks <= len(safe) - 2 and plan.flags <= mines else None


def _needs_chords(board: Board) -> bool:
    plan = _saves_clicks(board)
    return plan is not None and not plan.flags and plan.clicks == len(plan.chords) > 1


def _needs_few_flags(board: Board) -> bool:
    """Some flags pay, and flagging every mine does not."""
    plan = _saves_clicks(board)
    return plan is not None and 0 < len(plan.flags) < len(board.minefield.mines)


def _needs_pattern(pattern: Pattern, board: Board) -> bool:
    """No pattern of an earlier lesson gives a safe tile, and this one does."""
    position, earlier = board.position, _PATTERNS[: _PATTERNS.index(pattern)]
    if findings(position)[0]:
        return False
    on_offer = {name for _, name in _proofs_by_pairs(position)}
    if on_offer.intersection(earlier) - ({Pattern.ONE_TWO} if pattern in _DOUBLED else set()):
        return False
    if pattern in _PAIRS:
        return pattern in on_offer and _clears(board, pattern)
    if pattern in _DOUBLED:
        return _has_wall(position, pattern) and _clears(board, pattern)
    by_pairs = findings(position, in_pairs=True)[0]
    if bool(by_pairs) == (pattern is Pattern.MINE_COUNT) or not _clears(board, pattern):
        return False
    first = proofs.simplest(position, provably_safe(position))
    return bool(first and first.steps and first.pattern is pattern)


def _proofs_by_pairs(position: Position) -> Iterator[tuple[int, Pattern | None]]:
    """Each tile that two numbers prove safe, with what that proof is called."""
    clues = Clues(position)
    clues.renew_allowance()
    for tile in clues.closed():
        for number in clues.beside(tile):
            for other in clues.linked(number):
                if clues.prove(Claim(tile, False), (number, other)):
                    pair = [clues[each] for each in sorted((number, other))]
                    yield tile, pattern_of(position, pair, deduce(pair, tile))


def _has_wall(position: Position, pattern: Pattern) -> bool:
    """Whether the pattern's numbers stand in a line, and decide every tile that they touch."""
    (width, height), digits = position.grid, pattern.replace("-", "")
    rows = [range(y * width, (y + 1) * width) for y in range(height)]
    clues = Clues(position)
    for line in [*rows, *(range(x, width * height, width) for x in range(width))]:
        start = "".join(position.tiles[tile] for tile in line).find(digits)
        if start >= 0:
            run = [clues[tile] for tile in line[start : start + len(digits)]]
            is_flat = all(len(clue.closed) == 3 for clue in run[1:-1])
            if is_flat and all(deduce(run, tile) for clue in run for tile in clue.closed):
                return True
    return False


def _needs_best_guess(board: Board) -> bool:
    """The best guess always comes off, and is the only one needed."""
    if findings(board.position)[0]:
        return False
    odds = library.mine_odds(board.position)
    least = min(odds.values())
    best = [tile for tile in odds if odds[tile] < least + _CLEAR_LEAD]
    return (
        0 < least < 0.35
        and len(best) <= 3
        and all(round(odds[tile] - least, 9) == 0 for tile in best)
        and board.minefield.mines.isdisjoint(best)
        and any(look.isdigit() for t in best for look in _looks_around(board.position, t))
        and all(_clears(opened(board, [tile]), Pattern.MINE_COUNT) for tile in best)
    )


def _looks_around(position: Position, tile: int) -> list[str]:
    return [position.tiles[near] for near in position.grid.around(tile)]


# By the lesson's slug.
NEEDS: dict[str, Callable[[Board], bool]] = {
    **{pattern.value: partial(_needs_pattern, pattern) for pattern in _PATTERNS},
    "numbers": _needs_numbers,
    "flags": _needs_flags,
    "chords": _needs_chords,
    "best-guess": _needs_best_guess,
    "fewer-clicks": _needs_few_flags,
}
