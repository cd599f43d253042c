"""Games of every kind of move, made up from a seed."""

from random import Random

from games import engine
from games.engine import Action, Position, Status
from games.replays.recording import Recording


def made_up(seed, level=None):
    """Its player mostly knows where the mines are, and so wins some games and loses others."""
    random, level = Random(seed), level or engine.custom_level(12, 7, 12)
    first = random.randrange(level.grid.size)
    minefield = engine.lay_mines(level, first, random)
    position, moves = Position.untouched(level.grid, level.mines), []
    planned = [(Action.REVEAL, first), *[(Action.FLAG, min(minefield.mines))] * (seed % 2)]
    while position.status == Status.PLAYING:
        tile = random.randrange(level.grid.size)
        if planned:
            action, tile = planned.pop()
        elif position.tiles[tile].isdigit() or random.random() < 0.03:
            action = random.choice([*Action, Action.CHORD])
        elif tile in minefield.mines or position.tiles[tile] == "F":
            action = Action.FLAG
        else:
            action = Action.REVEAL
        position = engine.play(position, minefield, action, tile)
        moves.append((action.value, tile, max(len(moves) - seed % 2, 0) * 125))
    return Recording(minefield, moves)


SAMPLE = [made_up(seed) for seed in range(30)]
