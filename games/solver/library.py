"""The only use of ms_toollib. A panic in it aborts the process, so only a worker calls this.

Each function imports it, so that the server, which names their callers, never loads it.
"""

from games.engine import Minefield, Position

_MINE, _HIDDEN = -1, 10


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

    A flag is an opinion, so a flagged tile counts as hidden.
    """
    import ms_toollib

    cells = [int(look) if look.isdigit() else _HIDDEN for look in position.tiles]
    rows, _ = ms_toollib.cal_probability_onboard(
        _rows(cells, position.grid.width), position.mine_count
    )
    chances = (chance for row in rows for chance in row)
    return {tile: chance for tile, chance in enumerate(chances) if cells[tile] == _HIDDEN}


def _rows(cells: list[int], width: int) -> list[list[int]]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]
