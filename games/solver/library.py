"""Solving with ms_toollib. A panic in it aborts the process, so only a worker calls this.

Each function imports it, so that the server, which names their callers, never loads it.
"""

import time
from random import Random, SystemRandom

from games import engine
from games.engine import Look, Minefield, Position

_MINE, _HIDDEN, _KNOWN_MINE, _SAFE = -1, 10, 11, 12
_REACH = 5
# A search goes to the back of the queue after this much work, so that a hopeless one holds nobody
# up. It is processor time, so that on a busy machine too a ranked board takes a single search.
_SEARCH_SECONDS = 0.1


def find_board(
    level: engine.Level, first_tile: int, until: float, random: Random | None = None
) -> Minefield | None:
    """Lay boards until one needs no guess, for a short while, and not past the monotonic `until`.

    Laying afresh, rather than mending a board, keeps the choice uniform among those that qualify.
    """
    random = random or SystemRandom()
    enough = time.process_time() + _SEARCH_SECONDS
    while True:
        minefield = engine.lay_mines(level, first_tile, random)
        # In this order because few boards pass the first test and nearly all pass the second.
        if needs_no_guess(minefield, first_tile) and minefield.bbbv >= level.least_bbbv:
            return minefield
        if time.process_time() >= enough or time.monotonic() >= until:
            return None


def needs_no_guess(minefield: Minefield, first_tile: int) -> bool:
    """Whether logic alone clears the board from `first_tile`."""
    import ms_toollib

    cells = [0] * minefield.grid.size
    for tile in minefield.mines:
        cells[tile] = _MINE
    numbers = ms_toollib.cal_board_numbers(_rows(cells, minefield.grid.width))
    column, row = minefield.grid.place(first_tile)
    return ms_toollib.is_solvable(numbers, row, column)


def mine_odds(position: Position) -> dict[int, float]:
    """The chance of a mine on each tile that is not open. It is 0 or 1 where that is proven.

    A flag is an opinion, so a flagged tile counts as hidden. So does a mine that was hit, in the
    odds of the other tiles: the library's count cannot be told of it.
    """
    import ms_toollib

    cells = [int(look) if look.isdigit() else _HIDDEN for look in position.tiles]
    rows, _ = ms_toollib.cal_probability_onboard(
        _rows(cells, position.grid.width), position.mine_count
    )
    chances = (chance for row in rows for chance in row)
    odds = {tile: chance for tile, chance in enumerate(chances) if cells[tile] == _HIDDEN}
    return odds | {tile: 1.0 for tile in odds if position.tiles[tile] == Look.HIT}


def safe_nearby(position: Position, tile: int) -> set[int]:
    """Hidden tiles that the numbers near `tile` prove safe. It costs the same on any board."""
    import ms_toollib

    grid, (x, y) = position.grid, position.grid.place(tile)
    columns = range(max(x - _REACH - 1, 0), min(x + _REACH + 2, grid.width))
    rows = range(max(y - _REACH - 1, 0), min(y + _REACH + 2, grid.height))

    def cell(column: int, row: int) -> int:
        look = position.tiles[row * grid.width + column]
        if not look.isdigit():
            return _KNOWN_MINE if look == Look.HIT else _HIDDEN
        # A number on the rim counts tiles outside the window, so all it can say is "no mine here".
        return int(look) if max(abs(column - x), abs(row - y)) <= _REACH else _SAFE

    window = [[cell(column, row) for column in columns] for row in rows]
    marked = ms_toollib.get_all_not_and_is_mine_on_board(window)[0]
    return {
        grid.tile(columns[column], rows[row])
        for row, cells in enumerate(marked)
        for column, mark in enumerate(cells)
        if mark == _SAFE and window[row][column] == _HIDDEN
    }


def _rows(cells: list[int], width: int) -> list[list[int]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
