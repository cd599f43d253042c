"""Moves that were made while the connection was down, and so reached the server together."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from games.engine import Action, Ahead, Minefield, Position, look_ahead, play

# Moves this close were delivered together, by an outage or a slow round trip.
BUNCHED_MS = 25
# People also guess, and see more than the proof does.
MOST_GUESSED_SHARE = 0.2

# The action, the tile, and the game's clock.
Move = tuple[str, int, int]


def times_without_outage(minefield: Minefield, moves: Sequence[Move]) -> list[int]:
    """The times of the opening moves, with the largest bunch spread over the wait before it.

    With no reply, a player can click the tiles that were sent ahead, and those that the numbers
    under them prove. A bunch that goes further was made by a solver at full speed, and stays.
    """
    opening = _opening_moves(minefield, moves)
    gaps = [0, *(later - earlier for (earlier, _), (later, _) in pairwise(opening))]
    starts = [index for index, gap in enumerate(gaps) if gap >= BUNCHED_MS]
    bunches = [range(start, end) for start, end in pairwise([*starts, len(gaps)])]
    bunch = max(bunches, key=len, default=range(0))
    beyond = sum(opening[opening[index][1]][1] >= bunch.start for index in bunch)
    if bunch and beyond <= max(MOST_GUESSED_SHARE * len(bunch), 1):
        each = sum(gaps[index] for index in bunch) // len(bunch)
        gaps[bunch.start : bunch.stop] = [each] * len(bunch)
    return list(accumulate(gaps))


def _opening_moves(minefield: Minefield, moves: Sequence[Move]) -> list[tuple[int, int]]:
    """Each one's time, and the index of the one after which its tiles were proved, or its own."""
    position, ahead = Position.untouched(minefield.grid, len(minefield.mines)), Ahead()
    # A game takes no move after its last life, so any mine before that was survived.
    lives = len(minefield.mines) + 1
    sent_with: dict[int, int] = {}
    opening: list[tuple[int, int]] = []
    for action, tile, ms in moves:
        before, position = position, play(position, minefield, Action(action), tile, lives)
        if action == Action.FLAG or position == before:
            continue
        index, aimed = len(opening), [tile] if action == Action.REVEAL else before.grid.around(tile)
        needed = (sent_with.get(near, index) for near in aimed if before.tiles[near] == ".")
        opening.append((ms, max(needed)))
        ahead, reveals = look_ahead(position, minefield, ahead)
        sent_with = {near: index for reveal in reveals for near in reveal} | sent_with
    return opening
