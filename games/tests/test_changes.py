from random import Random

import pytest

from games import engine
from games.engine import Action, Position, Status


@pytest.mark.parametrize("seed", range(20))
def test_changes_agrees_with_playing_every_move(seed):
    """Random play with lives to spare, so that there are wrong flags, bad chords and mines hit."""
    random, level = Random(seed), engine.LEVELS["easy"]
    minefield = engine.deal(level, 0, random)
    position, moves, changed = Position.untouched(level.grid, level.mines), [], []
    while position.status == Status.PLAYING:
        move = random.choice([*Action, Action.CHORD]), random.randrange(level.grid.size)
        before, position = position, engine.play(position, minefield, *move, level.mines + 1)
        moves.append(move)
        changed.append(position != before)
    assert position.status == Status.WON
    assert list(engine.changes(minefield, moves)) == changed
