"""The only use of ms_toollib. A panic in it aborts the process, so only a worker calls this."""

from games.engine import Look, Minefield

_MINE = -1


def needs_no_guess(minefield: Minefield, first_tile: int) -> bool:
    """Whether logic alone clears the board from `first_tile`."""
    # Imported here so that the server, which names this module's callers, never loads it.
    import ms_toollib

    width = minefield.grid.width
    cells = [_MINE if look == Look.MINE else 0 for look in minefield.layout]
    rows = [cells[start : start + width] for start in range(0, len(cells), width)]
    column, row = minefield.grid.place(first_tile)
    return ms_toollib.is_solvable(ms_toollib.cal_board_numbers(rows), row, column)
