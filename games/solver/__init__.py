from games.engine import Level, Minefield


class SolverError(Exception):
    """The solver gave no answer. Its text tells the player why."""


def deal_no_guess(level: Level, first_tile: int) -> Minefield:
    raise SolverError("No-guess boards are not available.")
