"""Positions to ask the solver about."""

from fractions import Fraction
from itertools import combinations

from games import engine
from games.engine import Action, Grid, Minefield, Position, Status


def drawn(*rows):
    """A minefield from rows of `*` and `.`."""
    return Minefield(Grid(len(rows[0]), len(rows)), "".join(rows))


def met_in_a_game(level, random):
    """The positions of a game in which safe tiles are opened, and any tiles flagged, at random."""
    tile = random.randrange(level.grid.size)
    minefield = engine.lay_mines(level, tile, random)
    position = Position.untouched(level.grid, level.mines)
    while True:
        position = engine.play(position, minefield, Action.REVEAL, tile)
        hidden = [tile for tile, look in enumerate(position.tiles) if look == "."]
        if position.status != Status.PLAYING:
            return
        yield engine.play(position, minefield, Action.FLAG, random.choice(hidden))
        tile = random.choice([tile for tile in hidden if tile not in minefield.mines])


def brute_force(position):
    """Each closed tile's odds, from trying every way of laying the mines."""
    grid, mine_count, looks = position
    closed = [tile for tile, look in enumerate(looks) if not look.isdigit()]
    numbers = [(set(grid.around(t)), int(look)) for t, look in enumerate(looks) if look.isdigit()]
    fitting = [
        mines
        for mines in combinations(closed, mine_count)
        if all(len(around.intersection(mines)) == count for around, count in numbers)
    ]
    return {t: Fraction(sum(t in mines for mines in fitting), len(fitting)) for t in closed}
