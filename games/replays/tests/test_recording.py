import gzip
import json

from games import engine
from games.replays.recording import changes
from games.replays.tests.recordings import SAMPLE


def test_the_sample_has_wins_and_losses():
    assert {list(game.steps())[-1].after.status for game in SAMPLE} == {"won", "lost"}


def test_each_change_brings_the_board_to_the_engines_position():
    for recording in SAMPLE:
        looks = list(recording.start.tiles)
        moves = json.loads(gzip.decompress(changes(recording)))
        for move, step in zip(moves, recording.steps(), strict=True):
            ms, action, played, mines_left, changed, new_looks = move
            for tile, look in zip(changed, new_looks, strict=True):
                assert looks[tile] != look
                looks[tile] = look
            is_last = step.number == len(recording.moves)
            shown = engine.disclose(step.after, recording.minefield) if is_last else step.after
            assert "".join(looks) == shown.tiles
            assert mines_left == step.after.mine_count - step.after.tiles.count("F")
            assert (action, played, ms) == recording.moves[step.number - 1]
